/* Sudoku: a graded sample of puzzles. */
#ifndef LUDEX_SUDOKU_FAMILY_H
#define LUDEX_SUDOKU_FAMILY_H

#include "ludex/family/family.h"

#define WORKED_EXAMPLE                                                                             \
    ".2..........6....3.74.8.........3..2.8..4..1.6..5.........1.78.5....9..........4."

extern const Family sudoku_family;
extern const Guide sudoku_guide;
extern const Tool *const sudoku_tools[];

#endif
