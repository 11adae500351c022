/* The cubes on a user's table, in the user's own colours and face order. */
#ifndef LUDEX_CUBE_SET_H
#define LUDEX_CUBE_SET_H

#include "ludex/cube/assembly.h"
#include "ludex/family/tool.h"

#define CUBES_DETAILS                                                                              \
    "CUBES are 2 to 10 cubes, a label, a known set such as 'Instant Insanity', or a file with a "  \
    "cube on each row. A cube is six letters or digits, six colour words with commas, or "         \
    "opposite pairs as in RY/RB/GY."

extern const Option faces_option, tower_option;
extern const char *const face_names[FACES];

/* Which face is written in each place. */
typedef struct {
    Face at[FACES];
    char letters[FACES + 1];
} FaceOrder;

bool face_order_parse(const char *letters, FaceOrder *order, Error *error);

enum { COLOR_SIZE = 40, TYPED_SIZE = FACES * COLOR_SIZE, COLORS_LISTED = MAX_CUBES * FACES };

typedef enum { CUBE_LETTERS, CUBE_WORDS, CUBE_PAIRS, CUBE_LABEL } CubeForm;

typedef struct {
    Cube cube;
    char typed[TYPED_SIZE];
} ListedCube;

/* Any number of cubes, which need make no puzzle. */
typedef struct {
    ListedCube *cubes; /* for free() */
    size_t count, capacity;
} CubeList;

typedef struct {
    FaceOrder order;
    bool tower;        /* they are stacked, with the first on top */
    CubeList *list;    /* if there is one, cubes go there and not into the next three fields */
    Assembly assembly; /* colours are numbered as they first appear */
    char typed[MAX_CUBES][TYPED_SIZE];
    CubeForm form[MAX_CUBES];
    char colors[COLORS_LISTED][COLOR_SIZE];
    int color_count;
    unsigned forms; /* a bit for each form that some cube was typed in */
} CubeSet;

static inline int set_count(const CubeSet *set) {
    return set->list ? (int)set->list->count : set->assembly.size;
}

/* The alphabetical order of two colours' names, ignoring case. */
int color_compare(Span a, Span b);

/* Adds cubes to a set that has its order: from text that may hold several, or from six words.
 * `alone` says that the text is all there is, so that six things in it are six cubes. */
bool set_add_text(CubeSet *set, Span text, bool alone, Error *error);
bool set_add_faces(CubeSet *set, const Span faces[FACES], Span typed, CubeForm form, Error *error);

/* The same typing, understood in another order. */
Assembly set_reread(const CubeSet *set, const FaceOrder *order);

/* Adds a cube in the colours, form and order in which the one at `position` was typed. */
void set_format(const CubeSet *set, int position, Cube cube, Buffer *out);

/* Sets that have been sold. */
typedef struct {
    const char *name, *cubes, *faces;
} NamedSet;

extern const NamedSet named_sets[]; /* ends with {0} */

/* Ignoring case; NULL if none has the name. */
const NamedSet *named_set_find(Span name);

Assembly named_set_assembly(const NamedSet *named);

/* Notes each face that would, if changed, make the set one that was sold, in any repainting. */
void note_likely_typos(Context *context, const CubeSet *set);

/* The cubes that a command's words give: typed, as labels, by a set's name, or in files. */

/* Reads the words, checks the set, and says which face order was used. */
bool set_read(ToolCall *call, CubeSet *set, Error *error);

/* The same for one cube or more, which go into a list that starts from {0}. */
bool set_read_list(ToolCall *call, CubeSet *set, CubeList *list, Error *error);

#endif
