/* A step in words. */
#ifndef LUDEX_SUDOKU_REASON_H
#define LUDEX_SUDOKU_REASON_H

#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/ladder.h"

/* Adds "r1c3=6" or "r4c2-7 r4c9-7". */
void step_action(const Step *step, Buffer *out);

/* Adds words that can be checked on the grid before the step. */
void hint_reason(const Pencil *pencil, const Hint *hint, Buffer *out);

#endif
