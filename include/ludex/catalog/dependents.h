/* What depends on a table or view: its indexes and triggers, which SQLite drops with it, and the
 * other views, triggers and foreign keys that refer to it, which stay. */
#ifndef LUDEX_CATALOG_DEPENDENTS_H
#define LUDEX_CATALOG_DEPENDENTS_H

#include "ludex/base/lexicon.h"
#include "ludex/catalog/connection.h"
#include "ludex/catalog/schema.h"
#include "ludex/rows/table.h"

/* What a change costs the user, a sentence for each thing. Start from {0}. */
typedef struct {
    Catalog *catalog;    /* NULL until it is begun */
    const char *changed; /* the table or view that is passed over; may be "" */
    Lexicon faults;      /* first those that were there before the change, and then the new */
    int before;
} Breakage;

/* One comes before the change and one after. They find the user's views and tables that cannot be
 * read or changed, or whose foreign keys dangle. */
bool breakage_begin(Breakage *breakage, Catalog *catalog, const char *changed, Error *error);
bool breakage_find(Breakage *breakage, Error *error);

/* Gives a note for each new fault. */
void breakage_tell(const Breakage *breakage);
void breakage_free(Breakage *breakage);

/* Adds to `kept` the name, sql and type of each index and trigger, but for ludex's own in `schema`,
 * which may be NULL. */
bool dependents_save(Catalog *catalog, const char *owner, const Schema *schema, Table *kept,
                     Error *error);

/* Whether the triggers of a table can run: SQLite looks at their columns only when they would. */
bool triggers_fit(Catalog *catalog, const char *table, Error *error);

/* Makes them again on the table that was changed. One that no longer fits it becomes a fault. */
bool dependents_restore(Breakage *breakage, const Table *kept, bool try_triggers, Error *error);

/* Before the table is dropped: its keys, checks and defaults go with it, which is a fault. */
bool breakage_add_constraints(Breakage *breakage, Error *error);

#endif
