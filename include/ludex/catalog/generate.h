/* `ludex generate`. */
#ifndef LUDEX_CATALOG_GENERATE_H
#define LUDEX_CATALOG_GENERATE_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"

/* Replaces the families that the words name, all if none, in one transaction. `catalog` is closed
 * before and after. With `like`, options not given are taken from that catalog and added to
 * `arguments`, and "all" is the families that it has. */
bool catalog_generate(Catalog *catalog, Arguments *arguments, const char *like, Error *error);

#endif
