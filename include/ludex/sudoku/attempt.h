/* A puzzle and what is found out about it. Both solvers fill this in, and say the same. */
#ifndef LUDEX_SUDOKU_ATTEMPT_H
#define LUDEX_SUDOKU_ATTEMPT_H

#include "ludex/sudoku/grid.h"

typedef struct {
    Grid puzzle;
    Grid solution; /* the first found, if any */
    int solutions;
    int grade; /* left for the ladder */
} Attempt;

#endif
