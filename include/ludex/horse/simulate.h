/* The literal game, played with seeded dice: a third method, with no mathematics in it. */
#ifndef LUDEX_HORSE_SIMULATE_H
#define LUDEX_HORSE_SIMULATE_H

#include "ludex/base/context.h"
#include "ludex/horse/board.h"

typedef struct {
    int64_t wins[MAX_HORSES];
    int64_t rolls; /* of all the races together */
} Tally;

bool simulate_races(Context *context, const Rules *rules, const Board *board, int64_t games,
                    uint64_t seed, Tally *tally, Error *error);

#endif
