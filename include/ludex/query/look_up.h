/* All that the catalog knows of one label. */
#ifndef LUDEX_QUERY_LOOK_UP_H
#define LUDEX_QUERY_LOOK_UP_H

#include "ludex/catalog/connection.h"
#include "ludex/family/family.h"

/* One view's rows about a label; only their number, where they merely mention it. */
typedef struct {
    const char *view, *column;
    bool many; /* the rows only refer to the object */
    int64_t count;
    Table rows;
} Finding;

enum { MAX_FINDINGS = 24 };

typedef struct {
    Buffer label;
    Finding findings[MAX_FINDINGS];
    size_t count;
} Dossier;

/* Start from {0}. A label in another form is made canonical, with a note. One that is not stored is
 * an error that says what would store it, and which tool answers for it. */
bool catalog_look_up(Catalog *catalog, const char *label, Dossier *dossier, Error *error);
void dossier_free(Dossier *dossier);

#endif
