/* Checks the stored rules, and the chance of each set of scratched horses. */
#ifndef LUDEX_HORSE_VERIFY_SCRATCHES_H
#define LUDEX_HORSE_VERIFY_SCRATCHES_H

#include "ludex/family/family.h"
#include "ludex/horse/options.h"

/* The chance that just these horses are scratched. `set` has a bit for each lane. */
double scratched_chance(const Rules *rules, unsigned set);

bool verify_scratches(Audit *audit, const Sweeps *sweeps, Error *error);

#endif
