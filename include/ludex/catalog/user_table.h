/* The user's own tables in the catalog: --into, import and drop. Each change is one transaction,
 * begun only when all its rows are at hand. Unless they say otherwise, these take the catalog
 * closed, and leave it so. */
#ifndef LUDEX_CATALOG_USER_TABLE_H
#define LUDEX_CATALOG_USER_TABLE_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/rows/rows.h"

extern const Option into_option, replace_option, append_option;

#define INTO_OPTIONS &into_option, &replace_option, &append_option

/* Finds at once what would be refused at the end, so that no long work is done in vain. */
bool into_check(Catalog *catalog, const Arguments *arguments, Error *error);

/* A sink that stores its rows as --into says when it is ended. */
Sink *into_open(Catalog *catalog, const Arguments *arguments, Error *error);

bool catalog_drop(Catalog *catalog, const char *name, Error *error);

/* What a column turns its values into, by SQLite's rules for its declared type. */
typedef enum {
    AFFINITY_NONE,
    AFFINITY_INTEGER,
    AFFINITY_REAL,
    AFFINITY_TEXT,
    AFFINITY_NUMERIC, /* of a type such as DATE: numbers where the text is one */
} Affinity;

/* Rows that are ready to be stored. */
typedef struct {
    Column *columns;        /* with distinct names */
    const Column *original; /* as the user named them, which a table appended to may also do */
    size_t width;
    /* Adds the rows to a sink that has begun. `affinities` are those of the columns that they are
     * appended to; NULL for a new table. */
    bool (*pour)(void *source, const Affinity *affinities, Sink *sink, Error *error);
    void *source;
} Delivery;

bool into_deliver(Catalog *catalog, const Arguments *arguments, Delivery *delivery, Error *error);

/* Into a TEMP table of a catalog that is open. */
bool deliver_temporary(Catalog *catalog, const char *name, Delivery *delivery, Error *error);

typedef struct {
    int64_t added, ignored; /* the second by a trigger or an ON CONFLICT IGNORE */
    int64_t removed;        /* rows of the table that they took the place of */
    int64_t elsewhere;      /* rows that triggers and foreign keys changed besides */
} Appended;

/* Adds rows to a table of an open catalog, under the table's own types, constraints, foreign keys
 * and triggers. The delivery's columns are given the names and types that they have there. */
bool catalog_append(Catalog *catalog, const char *table, Delivery *delivery, Appended *count,
                    Error *error);

#endif
