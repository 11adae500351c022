/* A coloured cube, and the 24 ways to turn it.
 *
 * Faces are in the order bottom, front, top, back, left, right (DFUBLR). Cubes stand in a row
 * along the left-right axis, so the first four faces show. */
#ifndef LUDEX_CUBE_CUBE_H
#define LUDEX_CUBE_CUBE_H

#include "ludex/base/text.h"

typedef enum { BOTTOM, FRONT, TOP, BACK, LEFT, RIGHT, FACES } Face;

enum { ROTATIONS = 24, VISIBLE_FACES = 4, AXES = 3, MAX_TURNS = 3 };

typedef struct {
    uint8_t color[FACES];
} Cube;

typedef struct {
    uint8_t from[FACES];       /* turned[i] = cube[from[i]] */
    char turns[MAX_TURNS + 1]; /* a shortest spelling in X, Y, Z and their reverses x, y, z */
    int quarter_turns;
    bool keeps_solution; /* when done to every cube of a solved row */
} Rotation;

/* All 24, in order of `from`; the identity is first. */
const Rotation *cube_rotations(void);

/* The rotation that brings these two neighbouring faces to the bottom and the front. */
const Rotation *rotation_bringing(Face bottom, Face front);

/* Y, done to every cube, stands a row up as a tower, and y lays it down again. */
static inline const Rotation *row_to_tower(void) { return rotation_bringing(RIGHT, FRONT); }
static inline const Rotation *tower_to_row(void) { return rotation_bringing(LEFT, FRONT); }

/* The two faces of an axis: bottom and top, front and back, left and right. */
static inline Face axis_face(int axis, int end) {
    return (Face)(axis < 2 ? axis + 2 * end : LEFT + end);
}

static inline int cube_compare(Cube a, Cube b) { return memcmp(a.color, b.color, FACES); }
int compare_cubes(const void *a, const void *b); /* the same, for qsort */

Cube cube_turned(Cube cube, const Rotation *rotation);
Cube cube_mirrored(Cube cube);
Cube cube_repainted(Cube cube, const int *new_color);

/* The least of its 24 rotations. */
Cube cube_canonical(Cube cube);

/* How many different colours it shows. */
int cube_colors(Cube cube);

/* How many rotations leave it looking the same. */
int cube_symmetries(Cube cube);

/* Whether it can lie so that its four visible faces tell how it lies. A cube that cannot is in no
 * puzzle with one solution, since it could be turned by itself to give another. */
bool cube_is_fit(Cube cube);

/* "cube_" and its six digits. A label that is stored or shown is that of a canonical cube. */
typedef struct {
    char text[sizeof "cube_001231"];
} CubeLabel;
CubeLabel cube_label(Cube cube);

/* Steps through the colourings in up to `colors` colours, from {0}; false after the last. */
bool cube_next(Cube *cube, int colors);

/* Of each eight rotations that hide the same two faces, this is true of one. Turning a whole row in
 * those eight ways keeps it solved, so a count need try only these three for its first cube. */
static inline bool rotation_leads_its_eight(const Rotation *rotation) {
    const uint8_t *from = rotation->from;
    return from[BOTTOM] < from[FRONT] && from[BOTTOM] < from[TOP] && from[FRONT] < from[BACK];
}

#endif
