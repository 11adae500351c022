/* Makes the stored rows of the dobble family. */
#ifndef LUDEX_DOBBLE_GENERATE_H
#define LUDEX_DOBBLE_GENERATE_H

#include "ludex/family/family.h"

enum { LAST_LISTED_ORDER = 64, LAST_LISTED_PER_CARD = 10 }; /* of dobble_orders; of dobble_best */

extern const Option max_order_option;

bool plan_decks(const Arguments *arguments, Plan *plan, Error *error);
bool generate_decks(Context *context, const Arguments *arguments, Store *store, Error *error);

#endif
