/* Putting a family into the catalog, in place of what was there. */
#ifndef LUDEX_CATALOG_INSTALL_H
#define LUDEX_CATALOG_INSTALL_H

#include "ludex/catalog/connection.h"
#include "ludex/catalog/families.h"

/* How many batches of rows may wait to be stored. */
enum { STORING_BACKLOG = 64 };

/* Drops the tables and views of each chosen family, makes them again, runs its generator, and
 * records its options, descriptions and digest. A second thread does the storing, so the next
 * family is computed meanwhile. */
bool install_families(Catalog *catalog, const bool chosen[MAX_FAMILIES],
                      const Plan plans[MAX_FAMILIES], const Arguments *arguments, Error *error);

/* For a catalog that lacks the family: its tables and views, empty. */
bool install_without_rows(Catalog *catalog, const Family *family, Error *error);

/* Makes the catalog's own tables and views afresh, keeping their rows. It comes first, for the
 * families to be recorded in, and again last, since its seal covers theirs. */
bool install_self(Catalog *catalog, Error *error);

#endif
