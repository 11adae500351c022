/* A board's rating as cells, for the rows that have one. */
#ifndef LUDEX_HORSE_RATING_H
#define LUDEX_HORSE_RATING_H

#include "ludex/horse/board.h"
#include "ludex/horse/fairness.h"
#include "ludex/rows/rows.h"
#include <math.h>

/* total_steps, min_win, max_win, l1, l2, kl, expected_moves, expected_rolls */
#define RATING_CELLS(dice, board, odds)                                                            \
    cell_integer(board_total_steps(dice, board)),                                                  \
        cell_real(extreme_win(fmin, (odds)->win, (dice)->horses)),                                 \
        cell_real(extreme_win(fmax, (odds)->win, (dice)->horses)),                                 \
        cell_real(unfairness(MEASURE_L1, (odds)->win, (dice)->horses)),                            \
        cell_real(unfairness(MEASURE_L2, (odds)->win, (dice)->horses)),                            \
        cell_real(unfairness(MEASURE_KL, (odds)->win, (dice)->horses)),                            \
        cell_real((odds)->expected_moves), cell_real((odds)->expected_rolls)

#endif
