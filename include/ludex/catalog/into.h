/* --into: a command's rows as a table of the user's own. */
#ifndef LUDEX_CATALOG_INTO_H
#define LUDEX_CATALOG_INTO_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/rows/rows.h"

/* A sink that stores its rows as --into says when it is ended. */
Sink *into_open(Catalog *catalog, const Arguments *arguments, Error *error);

#endif
