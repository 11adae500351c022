/* Whether a text is the label of an object in the catalog, quickly enough to ask of every cell. */
#ifndef LUDEX_QUERY_LABELS_H
#define LUDEX_QUERY_LABELS_H

#include "ludex/catalog/connection.h"

enum { MAX_MENTIONS = 32 };

/* The caller sets the catalog, which need not be open, and frees this before closing that. */
typedef struct {
    Catalog *catalog;
    sqlite3_stmt
        *searches[MAX_MENTIONS]; /* for each of the families' mentions, once it is needed */
} LabelTest;

bool label_is_stored(LabelTest *test, const char *text);
void label_test_free(LabelTest *test);

#endif
