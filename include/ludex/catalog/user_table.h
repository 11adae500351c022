/* The user's own tables in the catalog: --into, import and drop. Each change is one transaction,
 * begun only when all its rows are at hand. These take the catalog closed, and leave it so. */
#ifndef LUDEX_CATALOG_USER_TABLE_H
#define LUDEX_CATALOG_USER_TABLE_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/rows/rows.h"

extern const Option into_option, replace_option, append_option;

#define INTO_OPTIONS &into_option, &replace_option, &append_option

/* Finds at once what would be refused at the end, so that no long work is done in vain. */
bool into_check(Catalog *catalog, const Arguments *arguments, Error *error);

/* Rows that are ready to be stored. */
typedef struct Delivery Delivery;

struct Delivery {
    Column *columns; /* with distinct names */
    const Column
        *typed; /* the same as the user named them, which a table appended to may also do */
    size_t width;
    /* Adds the rows to a sink that has begun. `types` are those of the columns they go into. */
    bool (*pour)(Delivery *delivery, const CellType *types, Sink *sink, Error *error);
};

bool into_deliver(Catalog *catalog, const Arguments *arguments, Delivery *delivery, Error *error);

bool catalog_drop(Catalog *catalog, const char *name, Error *error);

#endif
