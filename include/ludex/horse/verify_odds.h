/* Works out the chances and the length of the race again, for every board of a sweep. */
#ifndef LUDEX_HORSE_VERIFY_ODDS_H
#define LUDEX_HORSE_VERIFY_ODDS_H

#include "ludex/family/family.h"
#include "ludex/horse/sweep.h"

/* `boards` is the whole sweep, in order of label. */
bool verify_odds(Context *context, const Rules *rules, const RatedBoard *boards, size_t count,
                 Check *check, Error *error);

#endif
