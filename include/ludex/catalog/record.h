/* What the catalog records about a family, in the tables of schema/catalog.sql. */
#ifndef LUDEX_CATALOG_RECORD_H
#define LUDEX_CATALOG_RECORD_H

#include "ludex/catalog/connection.h"
#include "ludex/family/family.h"
#include "ludex/rows/digest.h"

/* Its options, objects, descriptions, links, counts, digest and seal. */
bool record_family(Catalog *catalog, const Family *family, const Arguments *arguments,
                   const char *completeness, uint64_t rows_digest, Error *error);

/* A family's digest covers the rows of its tables. Its seal covers the rest: what the catalog
 * records about it, and the SQL of its tables and views. */
bool seal_compute(Catalog *catalog, const char *family, DigestText *seal, int64_t *rows,
                  Error *error);

#endif
