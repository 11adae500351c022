/* SQL that a user wrote, whole or in pieces, and where each piece came from. */
#ifndef LUDEX_QUERY_USER_SQL_H
#define LUDEX_QUERY_USER_SQL_H

#include "ludex/base/options.h"
#include "ludex/base/text.h"
#include "ludex/catalog/connection.h"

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
    /* What its maker knows, for explaining a mistake. */
    bool adds_rank;         /* the column of --rank-by */
    bool has_decimal_comma; /* as in --where 'l2 < 0,05' */
    bool skips_rows;        /* so it may give none though some match, as with --limit 0 */
} UserSql;

void user_sql_add(UserSql *sql, const char *origin, Span text);
void user_sql_append(UserSql *sql, const UserSql *more);
void user_sql_free(UserSql *sql);

/* Up to the first comma that is outside quotes and brackets. */
Span sql_first_item(const char *list);

/* A piece between two of ludex's own words. */
void user_sql_add_expression(UserSql *sql, const char *before, const char *origin, const char *text,
                             const char *after);

/* Puts the place of an offset into the statement before the message. Returns false. */
bool user_sql_place(const UserSql *sql, size_t offset, Error *error);

/* Gives SQLite's latest complaint about the statement at `start` a place and a mend. */
bool user_sql_diagnose(Catalog *catalog, const UserSql *sql, size_t start, Error *error);

/* The values of a statement's :NAME, from --param or else from the comments that open its SQL:
 *
 *     -- Which boards are fairest among those that take at most so many rolls?
 *     -- :rolls{0.0..}  the most rolls that a race may take on average
 *     -- :scratches{0..10} = 4  how many horses are scratched
 *     -- :scratch_by{dice|cards} = dice  how they are chosen
 *
 * Braces hold the values allowed: choices, or a range, of whole numbers unless it has a point.
 */
extern const Option param_option;

typedef struct {
    Span name, allowed, preset, meaning; /* the preset's start is NULL if there is none */
} Parameter;

/* Takes the next that is described off the start of some SQL; false after the last. */
bool parameter_next(Span *rest, Parameter *parameter);

bool parameters_bind(sqlite3_stmt *statement, const UserSql *sql, const Arguments *arguments,
                     Error *error);

/* Adds the name of each parameter, with a NUL. */
void parameters_list(sqlite3_stmt *statement, Buffer *wanted);

/* Fails if a --param is malformed, or for none of the `wanted`. */
bool parameters_check(const Arguments *arguments, const Buffer *wanted, Error *error);

#endif
