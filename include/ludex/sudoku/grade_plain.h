/* The plain grader, which checks the ladder and uses none of its code. */
#ifndef LUDEX_SUDOKU_GRADE_PLAIN_H
#define LUDEX_SUDOKU_GRADE_PLAIN_H

#include "ludex/sudoku/grid.h"

typedef struct {
    int rank; /* from 1 to 15 */
    const char *name;
} PlainGrade;

/* The puzzle has exactly one solution. */
PlainGrade grade_plainly(const Grid *puzzle);

#endif
