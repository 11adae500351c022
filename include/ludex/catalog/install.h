/* Putting a family into the catalog, in place of what was there. */
#ifndef LUDEX_CATALOG_INSTALL_H
#define LUDEX_CATALOG_INSTALL_H

#include "ludex/catalog/connection.h"
#include "ludex/family/family.h"
#include "ludex/rows/digest.h"

/* The catalog describes its own views as it does a family's, under this name. */
#define SELF_NAME "catalog"

/* Drops the family's tables and views, makes them again, runs its generator, and records its
 * options, descriptions and digest. */
bool install_family(Catalog *catalog, const Family *family, const Arguments *arguments,
                    const char *completeness, Error *error);

/* Makes the catalog's own tables if they are not there, and its views afresh. It comes last, since
 * its seal covers the families'. */
bool install_self(Catalog *catalog, Error *error);

/* A family's digest covers the rows of its tables. Its seal covers the rest: what the catalog
 * records about it, and the SQL of its tables and views. */
bool seal_compute(Catalog *catalog, const char *family, DigestText *seal, int64_t *rows,
                  Error *error);

#endif
