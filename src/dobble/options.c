#include "ludex/dobble/options.h"

#include "ludex/math/field.h"

const Option max_order_option = {
    .name = "max-order",
    .kind = OPTION_INTEGER,
    .value = "Q",
    .preset = "32",
    .least = 2,
    .most = MAX_FIELD,
    .help = "make a deck for every prime power up to this",
};
