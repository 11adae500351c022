/* The indexes and triggers on a table or view, which SQLite drops with it. */
#ifndef LUDEX_CATALOG_DEPENDENTS_H
#define LUDEX_CATALOG_DEPENDENTS_H

#include "ludex/catalog/connection.h"
#include "ludex/catalog/schema.h"
#include "ludex/rows/table.h"

typedef enum { DEPENDENT_NAME, DEPENDENT_SQL, DEPENDENT_TYPE } DependentColumn;

/* Adds a row for each to `kept`, but for ludex's own in `schema`, which may be NULL. */
bool dependents_save(Catalog *catalog, const char *owner, const Schema *schema, Table *kept,
                     Error *error);

/* Whether the triggers of a table can run: SQLite looks at their columns only when they would. */
bool triggers_fit(Catalog *catalog, const char *table, Error *error);

/* Makes them again on a new table. Those that no longer fit it are named in `lost`, with their SQL
 * and a NUL after each. */
bool dependents_restore(Catalog *catalog, const Table *kept, const char *table, bool try_triggers,
                        Buffer *lost, Error *error);

#endif
