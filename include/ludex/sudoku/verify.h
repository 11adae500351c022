/* Checks the stored puzzles by other methods than those that made them. */
#ifndef LUDEX_SUDOKU_VERIFY_H
#define LUDEX_SUDOKU_VERIFY_H

#include "ludex/family/family.h"
#include "ludex/sudoku/grid.h"

/* The sample should have `size` puzzles, and at least `quota` of each grade. */
bool verify_sample(Audit *audit, int size, int quota, Error *error);

typedef struct {
    int rank; /* from 1 to 15 */
    const char *name, *level;
} PlainGrade;

/* Grades a puzzle that has exactly one solution, with none of the ladder's code. */
PlainGrade grade_plainly(const Grid *puzzle);

#endif
