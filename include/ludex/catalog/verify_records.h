/* Checks what ties a family's tables together, and what the catalog records beside them. Each
 * reports under `audit->family`, and reports nothing where the catalog predates what it checks. */
#ifndef LUDEX_CATALOG_VERIFY_RECORDS_H
#define LUDEX_CATALOG_VERIFY_RECORDS_H

#include "ludex/catalog/connection.h"
#include "ludex/family/family.h"

bool verify_foreign_keys(Catalog *catalog, Audit *audit, Error *error);

bool verify_counts(Catalog *catalog, Audit *audit, Error *error);
bool verify_links(Catalog *catalog, Audit *audit, const Link *links, Error *error);

#endif
