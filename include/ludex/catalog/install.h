/* Putting a family into the catalog, in place of what was there. */
#ifndef LUDEX_CATALOG_INSTALL_H
#define LUDEX_CATALOG_INSTALL_H

#include "ludex/catalog/connection.h"
#include "ludex/family/family.h"

/* Drops the family's tables and views, makes them again, runs its generator, and records its
 * options, descriptions and digest. */
bool install_family(Catalog *catalog, const Family *family, const Arguments *arguments,
                    const char *completeness, Error *error);

/* Makes the catalog's own tables and views afresh, keeping their rows. It comes first, for the
 * families to be recorded in, and again last, since its seal covers theirs. */
bool install_self(Catalog *catalog, Error *error);

#endif
