/* A die is a solid and a style of marks; a marking is a mark on each of its faces.
 *
 *     line, diagonal    0 or 1: the stroke runs to edge 0 or 1, or to corner 0 or 1
 *     arrow, corner     the edge pointed at; the corner with the dot
 *     numbers, standard the number
 *     pips              ten times the number, plus how it lies: a 2 or 3 like a diagonal, a 6
 *                       like a line
 *
 * solid.h numbers the faces, edges and corners. */
#ifndef LUDEX_DICE_DIE_H
#define LUDEX_DICE_DIE_H

#include "ludex/math/solid.h"

#define MARK_STYLE_NAMES "line|diagonal|arrow|corner|pips|numbers|standard"

typedef enum {
    STYLE_LINE,
    STYLE_DIAGONAL,
    STYLE_ARROW,
    STYLE_CORNER,
    STYLE_PIPS,
    STYLE_NUMBERS,
    STYLE_STANDARD,
    STYLE_COUNT,
} MarkStyle;

enum { MARK_LIMIT = 62 }; /* every mark is below this */

/* What a mark points at, and so how it turns with its face. */
typedef enum { AIM_NOTHING, AIM_EDGE, AIM_CORNER } Aim;

typedef struct {
    const char *name;
    const char *mark; /* in words */
    Aim aim;
    bool two_ended;     /* a stroke, which lies in only two ways on a square */
    int number_scale;   /* a mark is so many times its number, plus how it lies; 0 if it has none */
    bool opposites_sum; /* opposite faces add up to one more than the number of faces */
    const Aim *aims;    /* by number, where that decides the aim; or NULL */
} StyleRule;

extern const StyleRule style_rules[STYLE_COUNT];

typedef struct {
    const Solid *solid;
    MarkStyle style;
} Die;

typedef struct {
    uint8_t marks[MAX_FACES]; /* 0 past the solid's last face */
} Marking;

const char *style_name(MarkStyle style);

/* Fails, with the reason, for a style that the solid cannot carry. */
bool die_init(Die *die, SolidName solid, MarkStyle style, Error *error);

/* "d12:arrow" */
bool die_parse(Die *die, const char *text, Error *error);

static inline const StyleRule *die_rule(Die die) { return &style_rules[die.style]; }
static inline bool die_is_numbered(Die die) { return die_rule(die)->number_scale > 0; }
static inline int mark_number(Die die, int mark) {
    return die_is_numbered(die) ? mark / die_rule(die)->number_scale : mark;
}

/* The marks that a face can have, in rising order. Returns how many. */
int die_marks(Die die, uint8_t marks[MAX_FACES]);

/* What a mark on face from[face] becomes on `face`. */
uint8_t mark_moved(Die die, const Symmetry *symmetry, int face, int mark);

Marking marking_moved(Die die, const Symmetry *symmetry, const Marking *marking);

/* Compares the marking, once moved, with another, as memcmp would. */
int marking_compare_moved(Die die, const Symmetry *symmetry, const Marking *marking,
                          const Marking *other);

/* The least of its rotations. */
Marking marking_canonical(Die die, const Marking *marking);

/* Adds "die_d6_line_000101"; the marking is canonical. */
void marking_label(Die die, const Marking *marking, Buffer *out);

/* Adds "[0,0,0,1,0,1]". */
void marking_format(Die die, const Marking *marking, Buffer *out);

/* As users type them: a mark for each face, with commas or spaces, or as digits run together; and
 * a whole label. */
bool marking_parse(Die die, const char *text, Marking *marking, Error *error);
bool die_label_parse(const char *label, Die *die, Marking *marking, Error *error);

#endif
