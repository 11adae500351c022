/* Adding rows to a user's table under its own rules: its types, constraints, foreign keys and
 * triggers. */
#ifndef LUDEX_CATALOG_APPEND_H
#define LUDEX_CATALOG_APPEND_H

#include "ludex/catalog/connection.h"
#include "ludex/catalog/delivery.h"

typedef struct {
    int64_t added, ignored; /* the second by a trigger or an ON CONFLICT IGNORE */
    int64_t removed;        /* rows of the table that they took the place of */
    int64_t elsewhere;      /* rows that triggers and foreign keys changed besides */
} Appended;

/* The delivery's columns are given the names and types that they have in the table. */
bool catalog_append(Catalog *catalog, const char *table, Delivery *delivery, Appended *count,
                    Error *error);

#endif
