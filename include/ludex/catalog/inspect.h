/* What a catalog says about itself and about one object: `list`, `describe` and `show`. */
#ifndef LUDEX_CATALOG_INSPECT_H
#define LUDEX_CATALOG_INSPECT_H

#include "ludex/catalog/catalog.h"
#include "ludex/rows/family.h"
#include "ludex/rows/table.h"

typedef enum { LISTED_NAME, LISTED_FAMILY, LISTED_ROWS, LISTED_DESCRIPTION } ListedColumn;

/* The public views, then the user's own tables and views, whose family is NULL. */
bool catalog_list(Catalog *catalog, Sink *rows, Error *error);

/* The columns of a view or table, or the facts about a family. */
bool catalog_describe(Catalog *catalog, const char *name, Sink *rows, Error *error);

/* One view's rows about a label; only their number, where they merely mention it. */
typedef struct {
    const Mention *mention;
    int64_t count;
    Table rows;
} Finding;

enum { MAX_FINDINGS = 16 };

typedef struct {
    Buffer label;
    Finding findings[MAX_FINDINGS];
    size_t count;
} Dossier;

/* Start from {0}. An unknown label is an error that names the nearest. */
bool catalog_look_up(Catalog *catalog, const char *label, Dossier *dossier, Error *error);
void dossier_free(Dossier *dossier);

#endif
