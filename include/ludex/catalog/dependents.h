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

/* Finds which of the user's views and tables a change breaks: those that cannot be read or changed
 * after it, or whose foreign keys it leaves dangling. Start from {0}. */
typedef struct {
    Lexicon faults; /* a sentence for each: first those before the change, and then the new */
    int before;
    bool begun;
} Breakage;

/* One comes before the change and one after. They pass over the table or view `name`, which may be
 * "". The second adds each new fault to `lost`, with a NUL after it. */
bool breakage_begin(Breakage *breakage, Catalog *catalog, const char *name, Error *error);
bool breakage_find(Breakage *breakage, Catalog *catalog, const char *name, Buffer *lost,
                   Error *error);
void breakage_free(Breakage *breakage);

/* Gives a note for each sentence of `lost`. */
void tell_what_was_lost(const Catalog *catalog, const Buffer *lost);

#endif
