/* Checks that a puzzle has no clue to spare. */
#ifndef LUDEX_SUDOKU_VERIFY_MINIMAL_H
#define LUDEX_SUDOKU_VERIFY_MINIMAL_H

#include "ludex/base/context.h"
#include "ludex/sudoku/grid.h"

/* The puzzle has exactly one solution. `spare` gets the cell of a clue that it can do without, or
 * -1. */
bool find_spare_clue(Context *context, const Grid *puzzle, int *spare, Error *error);

#endif
