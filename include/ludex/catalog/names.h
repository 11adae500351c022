/* The names in a catalog, for a shell to complete. Each function gives rows of two columns, a name
 * and what it means, or NULL if that fails. */
#ifndef LUDEX_CATALOG_NAMES_H
#define LUDEX_CATALOG_NAMES_H

#include "ludex/catalog/catalog.h"
#include "ludex/rows/family.h"

/* Opens the catalog for reading. If there is none, or it is busy, a catalog in memory with every
 * view and no rows stands in. */
bool names_open(Catalog *catalog, Error *error);

Cursor *names_of_views(Catalog *catalog, bool only_the_users, Error *error);
Cursor *names_of_columns(Catalog *catalog, const char *view, Error *error);

/* The labels that go on from `start`, each cut after its next underscore. */
Cursor *names_of_labels(Catalog *catalog, const Mention *mention, const char *start, Error *error);

#endif
