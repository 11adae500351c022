/* The plain solver, which checks the fast one and takes over the puzzles that it finds hard. */
#ifndef LUDEX_SUDOKU_SOLVE_PLAIN_H
#define LUDEX_SUDOKU_SOLVE_PLAIN_H

#include "ludex/base/context.h"
#include "ludex/sudoku/attempt.h"

/* Counts solutions up to `limit`. */
bool solve_plainly(Context *context, Attempt *attempt, int limit, Error *error);

/* The same, with each cell held to the digits of its `marks`, unless that is NULL. */
bool solve_within(Context *context, Attempt *attempt, const uint16_t *marks, int limit,
                  Error *error);

#endif
