/* The fast solver. */
#ifndef LUDEX_SUDOKU_SOLVE_FAST_H
#define LUDEX_SUDOKU_SOLVE_FAST_H

#include "ludex/base/context.h"
#include "ludex/sudoku/attempt.h"

typedef enum { VECTORS_NONE, VECTORS_AVX2, VECTORS_AVX512 } Vectors;

/* The widest that this processor has. */
Vectors vectors_available(void);

/* Counts solutions up to `limit`. It works on sixteen puzzles at once, so give it many, or a high
 * limit. */
bool solve_many(Context *context, Vectors vectors, Attempt *attempts, size_t count, int limit,
                Error *error);

#endif
