/* The five Platonic solids and the d10, and their symmetries, derived from the directions of their
 * faces.
 *
 * Faces count from 0. A d6 has the order bottom, front, top, back, left, right. On the others face
 * 0 is any face, and each face in turn gives the next numbers to its neighbours that have none.
 * The edges of a face count anticlockwise, seen from outside, from the edge that it shares with
 * its lowest-numbered neighbour. Corner c lies between edges c and c + 1. */
#ifndef LUDEX_MATH_SOLID_H
#define LUDEX_MATH_SOLID_H

#include "ludex/base/buffer.h"

#define SOLID_NAMES "d4|d6|d8|d10|d12|d20"

typedef enum {
    SOLID_D4,
    SOLID_D6,
    SOLID_D8,
    SOLID_D10,
    SOLID_D12,
    SOLID_D20,
    SOLID_COUNT
} SolidName;

enum {
    MAX_FACES = 20,
    MAX_SIDES = 5,
    MAX_ROTATIONS = 60,
    MAX_CORNERS = 20,
    MAX_KINDS = 5,
    NO_FACE = -1
};

typedef struct {
    double x, y, z;
} Vector;

/* Face i receives what was on face from[i]. That face's edge e becomes edge shift[i] + e, or
 * shift[i] - e if the symmetry reflects. */
typedef struct {
    uint8_t from[MAX_FACES], shift[MAX_FACES];
    bool reflects;
    int kind; /* of a rotation: its place in the solid's `kinds` */
} Symmetry;

/* Rotations through the same angle about the same sort of axis. */
typedef struct {
    char name[48]; /* "quarter turn about a face" */
    int rotations;
    int example; /* the first of them */
} RotationKind;

typedef struct {
    const char *name;
    int faces, sides;
    bool regular; /* the d10 is not: its faces are kites, and its corners of two kinds */
    Vector normal[MAX_FACES];
    int neighbour[MAX_FACES][MAX_SIDES];     /* the face across each edge */
    int opposite[MAX_FACES];                 /* NO_FACE on a d4 */
    double edge_angle[MAX_FACES][MAX_SIDES]; /* towards each edge, anticlockwise from edge 0 */
    int corner_count;
    uint32_t corners[MAX_CORNERS];     /* a bit for each face that meets there */
    int order;                         /* how many rotations there are; as many reflect */
    Symmetry rotations[MAX_ROTATIONS]; /* in order of `from`, so the identity is first */
    Symmetry reflections[MAX_ROTATIONS];
    int kind_count;
    RotationKind kinds[MAX_KINDS];
} Solid;

const Solid *solid_get(SolidName name);

/* Where an edge or a corner of face from[face] lands on `face`. */
int symmetry_edge(const Solid *solid, const Symmetry *symmetry, int face, int edge);
int symmetry_corner(const Solid *solid, const Symmetry *symmetry, int face, int corner);

/* Adds "rot_042531" for a d6, "rot_d8_01234567" for another solid: the list `from`. */
void rotation_label(const Solid *solid, const Symmetry *rotation, Buffer *out);

/* Adds the path of each face, as in "(0)(1 5 3 4)(2)": 1 moves to 5, 5 to 3, and so on. */
void symmetry_cycles(const Solid *solid, const Symmetry *symmetry, Buffer *out);

/* Adds a number for each face at a fixed width: "042531", or "01_12_03" if `wide`. */
void faces_format(const uint8_t *values, int faces, bool wide, Buffer *out);

static inline double vector_dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline Vector vector_cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* a + scale * b */
static inline Vector vector_add(Vector a, double scale, Vector b) {
    return (Vector){a.x + scale * b.x, a.y + scale * b.y, a.z + scale * b.z};
}

Vector vector_unit(Vector a);

#endif
