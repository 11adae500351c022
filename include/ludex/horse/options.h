/* What the generator is asked for, and the verifier expects. */
#ifndef LUDEX_HORSE_OPTIONS_H
#define LUDEX_HORSE_OPTIONS_H

#include "ludex/base/options.h"
#include "ludex/horse/board.h"

extern const Option sweep_steps_option, sweeps_option, sweep_rules_option;

/* What some options of `generate` ask for: a sweep of all the boards for each set of rules. */
typedef struct {
    int max_steps;
    int count;
    bool both_ways; /* each number of scratches has a sweep by dice, and then one by cards */
    Rules rules[2 * MAX_HORSES];
} Sweeps;

Sweeps sweeps_chosen(const Arguments *arguments);

#endif
