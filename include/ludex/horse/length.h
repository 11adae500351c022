/* How long a race takes, beyond its mean. */
#ifndef LUDEX_HORSE_LENGTH_H
#define LUDEX_HORSE_LENGTH_H

#include "ludex/base/context.h"
#include "ludex/horse/race.h"

/* The fewest rolls within which at least this share of the races is over. No horse is `out`. */
bool race_quantile(Context *context, const Race *race, const Board *board, double mean_rolls,
                   double share, int64_t *rolls, Error *error);

#endif
