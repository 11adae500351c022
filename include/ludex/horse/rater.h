/* From boards to the rows of their ratings: on all cores, in order, and a batch at a time. It does
 * only the work that the call's sink wants. */
#ifndef LUDEX_HORSE_RATER_H
#define LUDEX_HORSE_RATER_H

#include "ludex/horse/design.h"
#include "ludex/horse/entry.h"

enum { RATING_WIDTH = 16 }; /* and one extra column, the name */

extern const Column rating_columns[RATING_WIDTH + 1];

/* A row for each board that the call's words give. */
bool rate_entries(ToolCall *call, Error *error);

bool rate_designs(ToolCall *call, const Rules *rules, const Designs *designs, Error *error);

#endif
