/* The catalog file: opening it safely, and running ludex's own SQL on it.
 *
 * An open catalog is one transaction. A reader sees one state from open to close; a writer holds
 * the file alone, and what it did is kept only by catalog_commit. */
#ifndef LUDEX_CATALOG_CATALOG_H
#define LUDEX_CATALOG_CATALOG_H

#include "ludex/rows/audit.h"

#include <sqlite3.h>

enum {
    CATALOG_APPLICATION_ID = 0x4C756478, /* "Ludx" */
    CATALOG_FORMAT = 1,
};

typedef enum {
    ACCESS_NONE,
    ACCESS_READ,
    ACCESS_READ_IF_THERE, /* a missing catalog reads as an empty database */
    ACCESS_SCRATCH,       /* a new catalog in memory, whatever the path */
    ACCESS_WRITE,
    ACCESS_CREATE, /* write, making the file if there is none */
} Access;

/* The caller sets the first three fields, and may open and close it more than once. */
typedef struct {
    Context *context;
    const char *path;
    double patience; /* how many seconds to wait for another program's lock */

    sqlite3 *db;
    Access access;
    bool missing; /* there was no catalog when it was opened */
    bool made_file;
    double waiting_since;
    bool told_of_wait;
    int64_t tool_calls;
} Catalog;

bool catalog_open(Catalog *catalog, Access access, Error *error);
bool catalog_commit(Catalog *catalog, Error *error);
void catalog_close(Catalog *catalog);

/* Both return false: with SQLite's latest error in the user's terms; with how to make a catalog. */
bool catalog_fail(const Catalog *catalog, Error *error);
bool catalog_is_missing(const Catalog *catalog, Error *error);

/* Values for a statement's parameters ?1, ?2, ...; their text must outlive the statement. */
typedef struct {
    const Cell *cells;
    size_t count;
} Values;

#define VALUES(...) ((Values){(const Cell[]){__VA_ARGS__}, COUNT_OF(((const Cell[]){__VA_ARGS__}))})
#define NO_VALUES ((Values){NULL, 0})

/* The text of sql/internal/NAME.sql. */
const char *internal_sql(const char *name);

Cursor *catalog_select(Catalog *catalog, const char *sql, Values values, Error *error);

/* Runs one statement to its end; the second keeps the first cell, or 0 if there is none. */
bool catalog_run(Catalog *catalog, const char *sql, Values values, Error *error);
bool catalog_integer(Catalog *catalog, const char *sql, Values values, int64_t *result,
                     Error *error);

/* For SQL that has a name in it: "DROP TABLE ", the name in quotes, "". */
Cursor *catalog_select_named(Catalog *catalog, const char *before, const char *name,
                             const char *after, Error *error);
bool catalog_run_named(Catalog *catalog, const char *before, const char *name, const char *after,
                       Error *error);

void sql_add_name(Buffer *sql, const char *name);

/* Takes over a prepared statement, also when it fails. */
Cursor *statement_cursor(Catalog *catalog, sqlite3_stmt *statement, Error *error);

/* The text is not copied. Returns SQLite's code. */
int statement_bind(sqlite3_stmt *statement, int number, const Cell *cell);

#endif
