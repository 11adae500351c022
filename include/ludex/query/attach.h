/* --attach: other files beside the catalog, read-only. An SQLite file is a schema, and any other a
 * table. */
#ifndef LUDEX_QUERY_ATTACH_H
#define LUDEX_QUERY_ATTACH_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"

extern const Option attach_option;

/* Opens the catalog, or wakes it from its rest, with the files that the arguments attach. With any
 * of those, there need be no catalog. */
bool catalog_open_with(Catalog *catalog, Access access, const Arguments *arguments, Error *error);

#endif
