/* The form that a puzzle has in common with all its disguises.
 *
 * There are 2 × 6^8 ways to arrange a grid: transposed or not, and with the bands, the stacks and
 * the lines within each in any order. In each the digits are renamed in order of first appearance.
 * The canonical form is the least of those, compared cell by cell with a blank first. */
#ifndef LUDEX_SUDOKU_CANONICAL_H
#define LUDEX_SUDOKU_CANONICAL_H

#include "ludex/sudoku/grid.h"

typedef struct {
    Grid grid;
    int symmetries; /* how many arrangements give it */
} Canonical;

Canonical grid_canonical(const Grid *puzzle);

#endif
