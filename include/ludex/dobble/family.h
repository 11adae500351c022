/* Dobble: decks in which any two cards share exactly one symbol. */
#ifndef LUDEX_DOBBLE_FAMILY_H
#define LUDEX_DOBBLE_FAMILY_H

#include "ludex/family/family.h"

enum { LAST_LISTED_ORDER = 64, LAST_LISTED_PER_CARD = 10 }; /* of dobble_orders; of dobble_best */

extern const Family dobble_family;
extern const Tool *const dobble_tools[];
extern const Option max_order_option;

bool dobble_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
