/* `ludex import`: a user's file as a table of their own. */
#ifndef LUDEX_CATALOG_IMPORT_H
#define LUDEX_CATALOG_IMPORT_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"

/* It takes the catalog closed, and leaves it so. */
bool catalog_import(Catalog *catalog, const char *path, const Arguments *arguments, Error *error);

#endif
