/* Tells the user, while a statement runs, that it reads one view again for each row.
 *
 * The plan says which view is read inside another loop. That is harmless when each reading finds a
 * few rows by an index, so the note also waits for SQLite's counts to show that it is not so. */
#ifndef LUDEX_QUERY_RESCAN_H
#define LUDEX_QUERY_RESCAN_H

#include "ludex/catalog/connection.h"

/* Start from {0}. */
typedef struct {
    Catalog *catalog;
    sqlite3_stmt *statement;
    Buffer view;
    double start;
    int64_t steps;
} RescanWatch;

/* Call the first before the statement's first step, and the second in any case. */
void rescan_watch(RescanWatch *watch, Catalog *catalog, sqlite3_stmt *statement);
void rescan_end(RescanWatch *watch);

#endif
