/* The exact chance of each set of scratched horses, for the catalog. */
#ifndef LUDEX_HORSE_SCRATCH_SETS_H
#define LUDEX_HORSE_SCRATCH_SETS_H

#include "ludex/family/family.h"
#include "ludex/horse/board.h"

bool store_scratch_sets(const Rules *rules, Store *store, Error *error);

#endif
