/* Checks the best decks for when symbols are short. */
#ifndef LUDEX_DOBBLE_VERIFY_BEST_H
#define LUDEX_DOBBLE_VERIFY_BEST_H

#include "ludex/family/family.h"

bool verify_best(Audit *audit, Error *error);

#endif
