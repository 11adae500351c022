/* Checks the boards that people build and sell. */
#ifndef LUDEX_HORSE_VERIFY_NAMED_H
#define LUDEX_HORSE_VERIFY_NAMED_H

#include "ludex/family/family.h"
#include "ludex/horse/options.h"

bool verify_named_boards(Audit *audit, const Sweeps *sweeps, Error *error);

#endif
