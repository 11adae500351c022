/* Says so when a statement reads a view that the options of `generate` left empty. */
#ifndef LUDEX_QUERY_GAPS_H
#define LUDEX_QUERY_GAPS_H

#include "ludex/catalog/connection.h"
#include "ludex/catalog/families.h"

/* Start from {0}. */
typedef struct {
    uint64_t read[MAX_FAMILIES]; /* a bit for each of a family's gaps */
} GapWatch;

/* A Permit's `observe`, whose state is a GapWatch. */
void gaps_observe(void *state, const char *name, const char *view);

bool gaps_tell(Catalog *catalog, const GapWatch *watch, Error *error);

#endif
