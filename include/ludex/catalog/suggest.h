/* What a mistyped name in the catalog was probably meant to be. */
#ifndef LUDEX_CATALOG_SUGGEST_H
#define LUDEX_CATALOG_SUGGEST_H

#include "ludex/base/nearest.h"
#include "ludex/catalog/statement.h"

/* Succeeds if there is such a view or table, and otherwise says what might have been meant. */
bool catalog_require(Catalog *catalog, const char *name, Error *error);

/* Returns false, saying that there is no such view or table, and what might have been meant. */
bool fail_no_view(Catalog *catalog, const char *name, Error *error);

/* These offer the first column of a query's rows, and the SQL names of the tools. */
void nearest_offer_rows(Catalog *catalog, const char *sql, Values values, Nearest *nearest);
void nearest_offer_tools(Nearest *nearest);

#endif
