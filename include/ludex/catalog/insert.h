/* A sink that fills a table that ludex has just made. */
#ifndef LUDEX_CATALOG_INSERT_H
#define LUDEX_CATALOG_INSERT_H

#include "ludex/catalog/connection.h"
#include "ludex/rows/rows.h"

/* Each row has all the table's columns, in order, but for the first if `numbered`: that one gets
 * the row's number, from 1. If `digest` is not NULL, each row is added to it. Rows are stored in
 * batches, the last of them by sink_end. */
Sink *inserter_open(Catalog *catalog, const char *table, bool numbered, uint64_t *digest,
                    Error *error);

#endif
