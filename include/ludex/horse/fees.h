/* What the scratched horses cost. */
#ifndef LUDEX_HORSE_FEES_H
#define LUDEX_HORSE_FEES_H

#include "ludex/base/options.h"
#include "ludex/horse/board.h"

extern const Option fees_option;

/* Of the first horse to be scratched, the second and so on: --fees, or else 1, 2, 3, ... */
bool fees_read(const Arguments *arguments, const Rules *rules, double fees[MAX_HORSES],
               Error *error);

#endif
