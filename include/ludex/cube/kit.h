/* Kits: few cubes from which every puzzle of cube_puzzles can be built, after repainting.
 *
 * Only 56 of the 68 cubes are in any puzzle, so the searches hold a kit in the bits of a word. It
 * builds a puzzle if it has all the cubes of one of the puzzle's ways. */
#ifndef LUDEX_CUBE_KIT_H
#define LUDEX_CUBE_KIT_H

#include "ludex/base/context.h"
#include "ludex/cube/palette.h"

enum { KIT_BITS = 64, KIT_WAYS = 24 };

static inline uint64_t first_bits(int count) { return (UINT64_C(1) << count) - 1; }

typedef struct {
    Assembly assembly;
    uint64_t ways[KIT_WAYS]; /* each repainting, as a bit for each of its cubes */
} KitPuzzle;

typedef struct {
    KitPuzzle *puzzles;
    size_t count;
    int bits;
    Cube cubes[KIT_BITS]; /* the cube of each bit */

    /* A group of permutations of the bits, each of which takes the puzzles to the puzzles. */
    int symmetries;
    uint8_t image[KIT_WAYS][KIT_BITS];
} KitProblem;

/* The puzzles of cube_puzzles. The symmetries are the repaintings. */
bool kit_problem_init(KitProblem *problem, Error *error);
void kit_problem_free(KitProblem *problem);

/* None of it depends on the number of threads. */
typedef struct {
    int64_t kits, classes; /* the second up to the problem's symmetries */
    uint64_t example;      /* one of them, if there is one */
    int64_t nodes;         /* how many choices the search went into */
} KitCount;

/* Counts the kits of at most `most` cubes that build every puzzle. */
bool count_kits(Context *context, const KitProblem *problem, int most, KitCount *count,
                Error *error);

typedef struct {
    int count;
    Cube cubes[MAX_PALETTE];
    int needed_by[MAX_PALETTE]; /* how many puzzles could not be built without it */
    int puzzles;
    int64_t nodes; /* the size of the search that found no smaller kit */
} Kit;

/* A seeded search for a small kit, which is then checked. With `prove`, an exhaustive search makes
 * sure that there is none smaller. */
bool invent_kit(Context *context, uint64_t seed, bool prove, Kit *kit, Error *error);

#endif
