/* Rows that are ready to be stored in a table of the user's. */
#ifndef LUDEX_CATALOG_DELIVERY_H
#define LUDEX_CATALOG_DELIVERY_H

#include "ludex/rows/rows.h"

/* What a column turns its values into, by SQLite's rules for its declared type. */
typedef enum {
    AFFINITY_NONE,
    AFFINITY_INTEGER,
    AFFINITY_REAL,
    AFFINITY_TEXT,
    AFFINITY_NUMERIC, /* of a type such as DATE: numbers where the text is one */
} Affinity;

typedef struct Delivery Delivery;

struct Delivery {
    Column *columns; /* with distinct names */
    const Column
        *typed; /* the same as the user named them, which a table appended to may also do */
    size_t width;
    /* Adds the rows to a sink that has begun. `affinities` are those of the columns that they are
     * appended to; NULL for a new table. */
    bool (*pour)(Delivery *delivery, const Affinity *affinities, Sink *sink, Error *error);
};

#endif
