/* The two solvers, which count a puzzle's solutions up to `limit` and keep the first. */
#ifndef LUDEX_SUDOKU_SOLVE_H
#define LUDEX_SUDOKU_SOLVE_H

#include "ludex/base/context.h"
#include "ludex/sudoku/grid.h"

typedef enum { VECTORS_NONE, VECTORS_AVX2, VECTORS_AVX512 } Vectors;

/* The widest that this processor has. */
Vectors vectors_available(void);

/* The fast one works on sixteen puzzles at once, so give it many, or a high limit. */
bool solve_many(Context *context, Vectors vectors, Attempt *attempts, size_t count, int limit,
                Error *error);

/* The plain one checks the fast one, and takes over the puzzles that it finds hard. Each cell is
 * held to the digits of its `marks`, unless that is NULL. */
bool solve_plainly(Context *context, Attempt *attempt, const uint16_t *marks, int limit,
                   Error *error);

#endif
