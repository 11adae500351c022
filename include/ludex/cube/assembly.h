/* An assembly is a row of n cubes in n colours. It is solved when each of its four long sides
 * shows every colour. Its class is what stays the same when the cubes are turned, reordered and
 * repainted. */
#ifndef LUDEX_CUBE_ASSEMBLY_H
#define LUDEX_CUBE_ASSEMBLY_H

#include "ludex/cube/cube.h"

enum { MAX_CUBES = 10, MAX_LABELLED = 6 }; /* a label takes a pass over n! repaintings */

typedef struct {
    int size;
    Cube cubes[MAX_CUBES];
} Assembly;

int assembly_compare(const Assembly *a, const Assembly *b);

/* The fewest colours that one of its cubes shows. */
int fewest_colors(const Assembly *assembly);

/* With a repainting done, each cube canonical, and the cubes sorted. With `mirror_blind` each cube
 * is the lesser of itself and its mirror image. */
Assembly assembly_repainted(const Assembly *assembly, const int *new_color, bool mirror_blind);

/* The least of those over all repaintings: the class, or with `mirror_blind` the pairs class.
 * palette.h does the same faster, for the cubes that the catalog lists. */
Assembly assembly_canonical(const Assembly *assembly, bool mirror_blind);

/* "asm_000123_001203_002312_010323": of the cubes as they are; or of their canonical form. */
typedef struct {
    char text[sizeof "asm" + MAX_CUBES * (1 + FACES)];
} AssemblyLabel;
AssemblyLabel assembly_label(const Assembly *assembly);
AssemblyLabel class_label(const Assembly *assembly, bool mirror_blind);

/* Steps through the orders of `count` colours, from 0, 1, 2, ...; false after the last. */
void repainting_first(int *new_color, int count);
bool repainting_next(int *new_color, int count);

#endif
