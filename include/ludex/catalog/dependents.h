/* What depends on a table or view: its indexes and triggers, which SQLite drops with it, and the
 * other views, triggers and foreign keys that refer to it, which stay. */
#ifndef LUDEX_CATALOG_DEPENDENTS_H
#define LUDEX_CATALOG_DEPENDENTS_H

#include "ludex/base/lexicon.h"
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

/* Adds a sentence for each of the user's views and tables, other than `name`, that does not work.
 * Called before a change and again after it, it adds just what the change broke. */
bool dependents_find_broken(Catalog *catalog, const char *name, Lexicon *broken, Error *error);

#endif
