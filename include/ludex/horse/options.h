/* What the generator is asked for, and the verifier expects. */
#ifndef LUDEX_HORSE_OPTIONS_H
#define LUDEX_HORSE_OPTIONS_H

#include "ludex/base/options.h"
#include "ludex/horse/board.h"

extern const Option sweep_steps_option, sweeps_option;

/* What some options of `generate` ask for: one sweep for each number of scratches. */
typedef struct {
    int max_steps;
    int count;
    Rules rules[MAX_HORSES];
} Sweeps;

Sweeps sweeps_chosen(const Arguments *arguments);

#endif
