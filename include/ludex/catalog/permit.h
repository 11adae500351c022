/* What a user's SQL may do, triggers and all. SQLite asks about each thing as it prepares a
 * statement.
 *
 * It may read anything, and keep temporary tables. With `may_write` it may also change what is the
 * user's in the catalog. It never changes ludex's objects, the file's marks, or another file. */
#ifndef LUDEX_CATALOG_PERMIT_H
#define LUDEX_CATALOG_PERMIT_H

#include "ludex/catalog/connection.h"

/* The caller sets the first two fields, and perhaps the next three. */
typedef struct {
    Catalog *catalog;
    bool may_write;
    bool real_transactions; /* else BEGIN and COMMIT do nothing, and ROLLBACK is refused */
    /* Told of each table that is read and each function that is called, and of the view or trigger
     * that it is for, which may be NULL. */
    void (*observe)(void *state, const char *name, const char *view);
    void *state;

    bool refused;
    Error refusal;
    bool reads;   /* some table or view */
    bool changes; /* it was let change something */
    bool defines; /* what it changes is a schema, and SQLite's own tables with that */
    bool alters, drops;
    bool lacks_write; /* a change was left for the connection to refuse; `refusal` says why */
    bool sets_writable_schema; /* as a dump does; the PRAGMA is made to do nothing */
    bool begins, commits;
    bool controls; /* it is one of the statements for transactions and savepoints */
    Buffer new_view, new_trigger_table, defined_table; /* in the catalog */
} Permit;

void permit_begin(Permit *permit);
void permit_end(Permit *permit);

/* False if a name starts as ludex's or SQLite's do; the second then says so. */
bool is_users_name(const char *name);
bool check_name_is_users(const char *name, Error *error);

#endif
