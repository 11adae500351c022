/* A sweep is every symmetric board for two six-sided dice that never shortens towards lane 7,
 * rated and ranked under one set of rules. The catalog holds one for each set asked for. */
#ifndef LUDEX_HORSE_SWEEP_H
#define LUDEX_HORSE_SWEEP_H

#include "ludex/base/context.h"
#include "ludex/base/options.h"
#include "ludex/horse/board.h"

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

/* Why no sweep has the board, or NULL. */
const char *why_not_swept(const Dice *dice, const Board *board);

/* Fills in all but the ranks and the frontier, in order of label. */
bool sweep_rate(Context *context, const Rules *rules, int max_steps, RatedBoard *boards,
                Error *error);

/* Fills in the ranks and the frontier. Boards whose values are within TIE_WIDTH share a rank. */
bool sweep_rank(Context *context, RatedBoard *boards, size_t count, Error *error);

extern const Option sweep_steps_option, sweeps_option, sweep_rules_option;

/* What those options of `generate` ask for, and so what the verifier expects. */
typedef struct {
    int max_steps;
    int count;
    bool both_ways; /* each number of scratches has a sweep by dice, and then one by cards */
    Rules rules[2 * MAX_HORSES];
} Sweeps;

Sweeps sweeps_chosen(const Arguments *arguments);

#endif
