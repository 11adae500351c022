/* Running ludex's own SQL on an open catalog. */
#ifndef LUDEX_CATALOG_STATEMENT_H
#define LUDEX_CATALOG_STATEMENT_H

#include "ludex/catalog/connection.h"
#include "ludex/rows/rows.h"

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

/* All of a table but for its generated columns, which are neither stored nor digested. */
Cursor *catalog_select_stored(Catalog *catalog, const char *table, Error *error);

/* Follows a view that is only counted. SQLite leaves out a view's ORDER BY in a join alone. */
#define UNORDERED ", (SELECT 1)"

/* Whether there is a view or table of this name; how many rows it has. */
bool catalog_has(Catalog *catalog, const char *name, bool *there, Error *error);
bool catalog_count(Catalog *catalog, const char *name, int64_t *count, Error *error);

/* In quotes; the second only if it needs them, for SQL that a user will see. */
void sql_add_name(Buffer *sql, const char *name);
void sql_add_readable_name(Buffer *sql, const char *name);

/* The same for a view or table, which may be NAME.VIEW of a database that is attached as NAME. */
void sql_add_source(const Catalog *catalog, Buffer *sql, const char *name);

/* Takes over a prepared statement, also when it fails. */
Cursor *statement_cursor(Catalog *catalog, sqlite3_stmt *statement, Error *error);

/* The text is not copied. Returns SQLite's code. */
int statement_bind(sqlite3_stmt *statement, int number, const Cell *cell);

#endif
