/* The order of a sweep's boards by each measure, and the frontier of fairness against length. */
#ifndef LUDEX_HORSE_RANK_H
#define LUDEX_HORSE_RANK_H

#include "ludex/horse/sweep.h"

/* Fills in the ranks and the frontier. Boards whose values are within TIE_WIDTH share a rank. */
bool sweep_rank(Context *context, RatedBoard *boards, size_t count, Error *error);

#endif
