/* Every symmetric board for two six-sided dice that never shortens towards lane 7, rated and
 * ranked under one set of rules. */
#ifndef LUDEX_HORSE_SWEEP_H
#define LUDEX_HORSE_SWEEP_H

#include "ludex/base/context.h"
#include "ludex/horse/board.h"
#include "ludex/horse/fairness.h"

enum { HALF = 6, HORSES = 11 }; /* lanes 2 to 7; lanes 2 to 12 */

typedef struct {
    double win[HALF], unfairness[MEASURE_COUNT];
    double expected_moves, expected_rolls;
    int32_t rank[MEASURE_COUNT];
    uint8_t steps[HALF];
    bool on_frontier;
} RatedBoard;

/* How many such boards have lanes up to `max_steps`. */
size_t sweep_size(int max_steps);

/* Fills in all but the ranks and the frontier, in order of label. */
bool sweep_rate(Context *context, const Rules *rules, int max_steps, RatedBoard *boards,
                Error *error);

#endif
