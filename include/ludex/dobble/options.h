/* What the generator is asked for, and the verifier expects. */
#ifndef LUDEX_DOBBLE_OPTIONS_H
#define LUDEX_DOBBLE_OPTIONS_H

#include "ludex/base/options.h"

enum { LAST_LISTED_ORDER = 64, LAST_LISTED_PER_CARD = 10 }; /* of dobble_orders; of dobble_best */

extern const Option max_order_option;

#endif
