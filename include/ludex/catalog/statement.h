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

/* For SQL that is put together from other SQL. Values and names do not go through `format`. */
Cursor *catalog_selectf(Catalog *catalog, Values values, Error *error, const char *format, ...)
    PRINTF_LIKE(4);

/* Runs one statement to its end; the second gives its rows to a sink. */
bool catalog_run(Catalog *catalog, const char *sql, Values values, Error *error);
bool catalog_pour(Catalog *catalog, const char *sql, Values values, Sink *rows, Error *error);

/* These keep the first cell of a query. Without a row it is 0, or adds no text. */
bool catalog_integer(Catalog *catalog, const char *sql, Values values, int64_t *result,
                     Error *error);
bool catalog_text(Catalog *catalog, const char *sql, Values values, Buffer *result, Error *error);

/* For SQL that has a name in it: "DROP TABLE ", the name in quotes, "". */
Cursor *catalog_select_named(Catalog *catalog, const char *before, const char *name,
                             const char *after, Error *error);
bool catalog_run_named(Catalog *catalog, const char *before, const char *name, const char *after,
                       Error *error);

/* All of a view or table. The second leaves out generated columns, which are not stored. */
Cursor *catalog_select_all(Catalog *catalog, const char *name, Error *error);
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

/* Lists the names of a table's stored columns, with `after` after each. */
bool sql_add_columns(Catalog *catalog, Buffer *sql, const char *table, const char *after,
                     Error *error);

/* Past spaces, comments and semicolons. */
const char *sql_skip_blanks(const char *at);

bool statement_prepare(Catalog *catalog, const Buffer *sql, sqlite3_stmt **statement, Error *error);

/* Takes over a prepared statement, also when it fails. */
Cursor *statement_cursor(Catalog *catalog, sqlite3_stmt *statement, Error *error);

/* The text is not copied. Returns SQLite's code. */
int statement_bind(sqlite3_stmt *statement, int number, const Cell *cell);

/* The text stays SQLite's. This is inline so that in ludex.so it calls the host's SQLite. */
static inline Cell cell_of_value(sqlite3_value *value) {
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER) return cell_integer(sqlite3_value_int64(value));
    if (type == SQLITE_FLOAT) return cell_real(sqlite3_value_double(value));
    if (type == SQLITE_NULL) return cell_null();
    const char *bytes =
        type == SQLITE_TEXT ? (const char *)sqlite3_value_text(value) : sqlite3_value_blob(value);
    return (Cell){.type = type == SQLITE_TEXT ? CELL_TEXT : CELL_BLOB,
                  .text = {bytes ? bytes : "", bytes ? (size_t)sqlite3_value_bytes(value) : 0}};
}

/* A sink that fills a table that ludex has just made. Each row has all the table's columns, in
 * order, but for the first if `numbered`: that one gets the row's number, from 1. If `digest` is
 * not NULL, each row is added to it. Rows are stored in batches, the last of them by sink_end. */
Sink *inserter_open(Catalog *catalog, const char *table, bool numbered, uint64_t *digest,
                    Error *error);

#endif
