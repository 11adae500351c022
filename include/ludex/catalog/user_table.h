/* The user's own tables in the catalog: --into, import and drop. Each change is one transaction,
 * begun only when all its rows are at hand. These take the catalog closed, and leave it so. */
#ifndef LUDEX_CATALOG_USER_TABLE_H
#define LUDEX_CATALOG_USER_TABLE_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/catalog/delivery.h"
#include "ludex/rows/rows.h"

extern const Option into_option, replace_option, append_option;

#define INTO_OPTIONS &into_option, &replace_option, &append_option

/* Finds at once what would be refused at the end, so that no long work is done in vain. */
bool into_check(Catalog *catalog, const Arguments *arguments, Error *error);

bool into_deliver(Catalog *catalog, const Arguments *arguments, Delivery *delivery, Error *error);

/* Into a TEMP table of a catalog that is open. */
bool deliver_temporary(Catalog *catalog, const char *name, Delivery *delivery, Error *error);

bool catalog_drop(Catalog *catalog, const char *name, Error *error);

/* --into: a command's rows as a table of the user's own. */

/* A sink that stores its rows as --into says when it is ended. */
Sink *into_open(Catalog *catalog, const Arguments *arguments, Error *error);

#endif
