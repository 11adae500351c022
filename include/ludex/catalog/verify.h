/* `ludex verify`. */
#ifndef LUDEX_CATALOG_VERIFY_H
#define LUDEX_CATALOG_VERIFY_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/rows/rows.h"

/* A row for each check on the families that the words name, or on everything. */
bool catalog_verify(Catalog *catalog, const Arguments *arguments, Sink *report, Error *error);

#endif
