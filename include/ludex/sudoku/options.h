/* What the generator is asked for, and the verifier expects. */
#ifndef LUDEX_SUDOKU_OPTIONS_H
#define LUDEX_SUDOKU_OPTIONS_H

#include "ludex/base/options.h"

extern const Option sample_size_option, sample_seed_option;

/* How many puzzles of each grade a sample of this size is sure to have. */
int sample_quota(int size);

#endif
