/* Sudoku: a graded sample of puzzles. */
#ifndef LUDEX_SUDOKU_FAMILY_H
#define LUDEX_SUDOKU_FAMILY_H

#include "ludex/family/family.h"

#define WORKED_EXAMPLE                                                                             \
    ".2..........6....3.74.8.........3..2.8..4..1.6..5.........1.78.5....9..........4."

extern const Family sudoku_family;
extern const Tool *const sudoku_tools[];
extern const Option sample_size_option;

/* How many puzzles of each grade a sample of this size is sure to have. */
int sample_quota(int size);

bool sudoku_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
