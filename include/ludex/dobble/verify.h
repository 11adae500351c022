/* Checks the stored decks by other methods than those that made them. */
#ifndef LUDEX_DOBBLE_VERIFY_H
#define LUDEX_DOBBLE_VERIFY_H

#include "ludex/family/family.h"

bool dobble_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
