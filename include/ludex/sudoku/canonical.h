/* The form that a puzzle has in common with all its disguises.
 *
 * There are 2 × 6^8 ways to arrange a grid: transposed or not, and with the bands, the stacks and
 * the lines within each in any order. In each the digits are renamed in order of first appearance.
 * The canonical form is the least of those, compared cell by cell with a blank first. */
#ifndef LUDEX_SUDOKU_CANONICAL_H
#define LUDEX_SUDOKU_CANONICAL_H

#include "ludex/base/lexicon.h"
#include "ludex/sudoku/grid.h"

typedef struct {
    Grid grid;
    int symmetries; /* how many arrangements give it */
} Canonical;

Canonical grid_canonical(const Grid *puzzle);

/* The forms of the puzzles met so far. Start from {0}. */
typedef struct {
    int64_t puzzles;
    Lexicon forms;   /* two cells to a byte */
    int64_t *firsts; /* the number of the first puzzle of each */
    size_t capacity;
} Repeats;

/* `same_as` is the number, from 1, of the first earlier puzzle with that form; or else 0. */
bool repeats_add(Repeats *repeats, const Canonical *canonical, int64_t *same_as, Error *error);
void repeats_free(Repeats *repeats);

#endif
