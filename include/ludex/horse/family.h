/* The horse race: boards rated for fairness. */
#ifndef LUDEX_HORSE_FAMILY_H
#define LUDEX_HORSE_FAMILY_H

#include "ludex/family/family.h"
#include "ludex/horse/board.h"
#include "ludex/horse/fairness.h"

extern const Family horse_family;
extern const Tool *const horse_tools[];

/* total_steps, min_win, max_win, l1, l2, kl, expected_moves, expected_rolls */
#define RATING_CELLS(dice, board, odds)                                                            \
    cell_integer(board_total_steps(dice, board)),                                                  \
        cell_real(extreme_win(fmin, (odds)->win, (dice)->horses)),                                 \
        cell_real(extreme_win(fmax, (odds)->win, (dice)->horses)),                                 \
        cell_real(unfairness(MEASURE_L1, (odds)->win, (dice)->horses)),                            \
        cell_real(unfairness(MEASURE_L2, (odds)->win, (dice)->horses)),                            \
        cell_real(unfairness(MEASURE_KL, (odds)->win, (dice)->horses)),                            \
        cell_real((odds)->expected_moves), cell_real((odds)->expected_rolls)

/* What some options of `generate` ask for: one sweep for each number of scratches. */
typedef struct {
    int max_steps;
    int count;
    Rules rules[MAX_HORSES];
} Sweeps;

Sweeps sweeps_chosen(const Arguments *arguments);

bool horse_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
