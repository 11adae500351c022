/* What is looked at around a user's statement, for what SQLite itself would not say. */
#ifndef LUDEX_QUERY_WATCH_H
#define LUDEX_QUERY_WATCH_H

#include "ludex/catalog/families.h"
#include "ludex/catalog/permit.h"

/* The caller sets the catalog. */
typedef struct {
    Catalog *catalog;
    uint64_t gaps_read[MAX_FAMILIES]; /* a bit for each of a family's gaps */
    sqlite3_stmt *statement;
    Buffer repeated_view;
    double start;
    int64_t steps;
} Watch;

/* A Permit's `observe`, whose state is a Watch. */
void watch_observe(void *state, const char *name, const char *view);

/* Says so if the statement reads a view that the options of `generate` left empty. */
bool watch_tell_gaps(const Watch *watch, Error *error);

/* From now until watch_end, says so if it is slow because it reads a view again for each row. */
void watch_rescans(Watch *watch, sqlite3_stmt *statement);
void watch_end(Watch *watch);

/* Looks at what a statement has defined, for what SQLite could not ask about beforehand. The permit
 * is the one that the statement ran under, and is still in force. */
bool definitions_check(Permit *permit, Error *error);

#endif
