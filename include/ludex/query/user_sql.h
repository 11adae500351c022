/* SQL that a user wrote, whole or in pieces, and where each piece came from. */
#ifndef LUDEX_QUERY_USER_SQL_H
#define LUDEX_QUERY_USER_SQL_H

#include "ludex/base/text.h"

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

/* A piece between two of ludex's own words. */
void user_sql_add_expression(UserSql *sql, const char *before, const char *origin, const char *text,
                             const char *after);

/* Puts the place of an offset into the statement before the message. Returns false. */
bool user_sql_place(const UserSql *sql, size_t offset, Error *error);

#endif
