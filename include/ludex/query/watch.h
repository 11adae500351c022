/* What is looked at around a user's statement, for what SQLite itself would not say. */
#ifndef LUDEX_QUERY_WATCH_H
#define LUDEX_QUERY_WATCH_H

#include "ludex/catalog/families.h"
#include "ludex/catalog/permit.h"

/* The caller sets the catalog. */
typedef struct {
    Catalog *catalog;
    uint64_t gaps_read[MAX_FAMILIES]; /* a bit for each of a family's gaps */
    bool counts, aggregates;          /* it calls count(); it calls that or another aggregate */
    bool found_nothing;
    sqlite3_stmt *statement;
    Buffer repeated_view;
    double start;
    int64_t steps;
} Watch;

/* A Permit's `observe`, whose state is a Watch. */
void watch_observe(void *state, const char *name, const char *view);

/* As cursor_pour, and sets `found_nothing` if there are no rows, or only aggregates of none. */
bool watch_pour(Watch *watch, Cursor *cursor, Sink *sink, Error *error);

/* Says so if the statement read a view that the options of `generate` left empty, or found nothing
 * in one that holds only a part of what exists. */
void watch_tell_gaps(const Watch *watch);

/* From now until watch_end, says so if it is slow because it reads a view again for each row. */
void watch_rescans(Watch *watch, sqlite3_stmt *statement);
void watch_end(Watch *watch);

/* Looks at what a statement has defined, for what SQLite could not ask about beforehand. The permit
 * is the one that the statement ran under, and is still in force. */
bool definitions_check(Permit *permit, Error *error);

#endif
