/* Checks the stored puzzles by other methods than those that made them. */
#ifndef LUDEX_SUDOKU_VERIFY_H
#define LUDEX_SUDOKU_VERIFY_H

#include "ludex/base/options.h"
#include "ludex/family/family.h"

bool sudoku_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
