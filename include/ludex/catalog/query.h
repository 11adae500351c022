/* Running SQL that a user wrote, whole or in pieces. It can only read. */
#ifndef LUDEX_CATALOG_QUERY_H
#define LUDEX_CATALOG_QUERY_H

#include "ludex/base/options.h"
#include "ludex/catalog/catalog.h"

/* The flags of `query` and `export`, and of `sql`. */
extern const Option where_option, rank_by_option, order_by_option, columns_option, limit_option,
    count_option, param_option;

#define QUERY_OPTIONS                                                                              \
    &where_option, &rank_by_option, &order_by_option, &columns_option, &limit_option,              \
        &count_option, &param_option

/* A stretch of a statement that the user wrote, and what to call it in a message. */
typedef struct {
    const char *origin;
    size_t start, length;
} Piece;

/* Start from {0}. */
typedef struct {
    Buffer text;
    Piece *pieces;
    size_t count, capacity;
} UserSql;

void user_sql_add(UserSql *sql, const char *origin, Span text);
void user_sql_free(UserSql *sql);

/* A piece between two of ludex's own words; and FROM the view, WHERE each --where holds. */
void user_sql_add_expression(UserSql *sql, const char *before, const char *origin, const char *text,
                             const char *after);
void user_sql_add_source(UserSql *sql, const char *view, const Arguments *arguments);

/* The NAME of a --param NAME=VALUE. */
Span parameter_named_in(const char *setting);

/* Runs the one statement, with its parameters from --param. */
bool catalog_sql(Catalog *catalog, const UserSql *sql, const Arguments *arguments, Sink *rows,
                 Error *error);

/* Runs the query that the flags describe on a view or table. */
bool catalog_query(Catalog *catalog, const char *view, const Arguments *arguments, Sink *rows,
                   Error *error);

/* Puts the place of an offset into the statement before the message. Returns false. */
bool user_sql_place(const UserSql *sql, size_t offset, Error *error);

/* Turns SQLite's latest complaint about the statement into one with a place and a mend. */
bool user_sql_diagnose(Catalog *catalog, const UserSql *sql, Error *error);

/* Succeeds if there is such a view or table, and otherwise says what might have been meant. */
bool catalog_require(Catalog *catalog, const char *name, Error *error);

#endif
