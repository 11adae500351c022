/* Checks the stored cubes by other methods than those that made them.
 *
 * The verifier has cubes of its own, which use none of the generator's code. A cube's code is a
 * number with its colours as base-6 digits, and the rotations are made from the three quarter turns
 * as the definition gives them. */
#ifndef LUDEX_CUBE_VERIFY_H
#define LUDEX_CUBE_VERIFY_H

#include "ludex/family/family.h"

enum { SIDES = 6, LONG_SIDES = 4, TURNS = 24, CODES = 46656, NO_CODE = -1 };

typedef struct {
    int side[SIDES];
} Sides;

typedef struct {
    Sides turns[TURNS];
    int least[CODES];    /* the least code among a cube's rotations */
    int distance[CODES]; /* by the code of a rotation: one more than the quarter turns it needs */
} Turner;

/* The turner starts from {0}. */
void turner_init(Turner *turner);

Sides sides_of(int code);
int code_of(Sides sides);
Sides sides_turned(Sides sides, const Sides *turn);

/* A bit for each colour that it has. */
unsigned sides_colors(Sides sides);

/* Whether some turn of the cube shows four long sides that no other turn does. */
bool has_lone_view(const Turner *turner, Sides cube);

/* The least code of the cube's mirror image. */
int mirror_code(const Turner *turner, int code);

/* Six digits below `colors`, or NO_CODE. */
int code_parse(const char *digits, int colors);

/* The same after "cube_". */
int cube_label_parse(const char *label, int colors);

/* The code of the rotation that a spelling such as "Xy" makes, or NO_CODE. */
int code_of_spelling(const char *turns);

/* The part of cube_verify that is about assemblies. `sizes` has a bit for each number of cubes. */
bool verify_assemblies(Audit *audit, const Turner *turner, uint64_t sizes, Error *error);

bool cube_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
