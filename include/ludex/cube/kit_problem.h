/* The question that a kit answers, in bits: a kit builds a puzzle if it has all the cubes of one of
 * the puzzle's ways. Only 56 of the 68 cubes are in any puzzle, so a kit fits in a word. */
#ifndef LUDEX_CUBE_KIT_PROBLEM_H
#define LUDEX_CUBE_KIT_PROBLEM_H

#include "ludex/base/error.h"
#include "ludex/cube/assembly.h"

enum { KIT_BITS = 64, KIT_WAYS = 24 };

typedef struct {
    Assembly assembly;
    uint64_t ways[KIT_WAYS]; /* each repainting, as a bit for each of its cubes */
} KitPuzzle;

typedef struct {
    KitPuzzle *puzzles; /* for free() */
    size_t count;
    int bits;
    Cube cubes[KIT_BITS]; /* the cube of each bit */

    /* A group of permutations of the bits, each of which takes the puzzles to the puzzles. */
    int symmetries;
    uint8_t image[KIT_WAYS][KIT_BITS];
} KitProblem;

/* The four-cube puzzles with one solution. The symmetries are the repaintings. */
bool kit_problem_init(KitProblem *problem, Error *error);

#endif
