/* Two solvers that count solutions up to a limit, and say the same. */
#ifndef LUDEX_SUDOKU_SOLVE_H
#define LUDEX_SUDOKU_SOLVE_H

#include "ludex/base/context.h"
#include "ludex/sudoku/grid.h"

typedef struct {
    Grid puzzle;
    Grid solution; /* the first found, if any */
    int solutions;
    int grade; /* left for the ladder */
} Attempt;

typedef enum { VECTORS_NONE, VECTORS_AVX2, VECTORS_AVX512 } Vectors;

/* The widest that this processor has. */
Vectors vectors_available(void);

/* The fast one works on sixteen puzzles at once, so give it many. */
bool solve_many(Context *context, Vectors vectors, Attempt *attempts, size_t count, int limit,
                Error *error);

bool solve_plainly(Context *context, Attempt *attempt, int limit, Error *error);

#endif
