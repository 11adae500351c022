/* Putting a family into the catalog, in place of what was there, and recording it in the tables of
 * schema/catalog.sql. */
#ifndef LUDEX_CATALOG_INSTALL_H
#define LUDEX_CATALOG_INSTALL_H

#include "ludex/catalog/connection.h"
#include "ludex/catalog/families.h"
#include "ludex/rows/digest.h"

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

/* Records a family's options, objects, descriptions, links, counts, digest and seal. */
bool record_family(Catalog *catalog, const Family *family, const Arguments *arguments,
                   const char *completeness, uint64_t rows_digest, Error *error);

/* A family's digest covers the rows of its tables. Its seal covers the rest: what the catalog
 * records about it, and the SQL of its tables and views. */
bool seal_compute(Catalog *catalog, const char *family, DigestText *seal, int64_t *rows,
                  Error *error);

#endif
