/* What a mistyped name in the catalog was probably meant to be. */
#ifndef LUDEX_CATALOG_SUGGEST_H
#define LUDEX_CATALOG_SUGGEST_H

#include "ludex/base/nearest.h"
#include "ludex/catalog/statement.h"

/* Succeeds if there is such a view or table, and otherwise says what might have been meant. */
bool catalog_require(Catalog *catalog, const char *name, Error *error);

/* Returns false, saying that there is no such view or table, and what might have been meant. */
bool fail_no_view(Catalog *catalog, const char *name, Error *error);

/* Takes the names that a word may be mended or completed to. */
typedef struct {
    void (*take)(void *state, const char *name);
    void *state;
} Chooser;

Chooser chooser_of_nearest(Nearest *nearest);

/* These offer the first column of a query's rows; the columns of whatever a statement names; and
 * the SQL names of the tools. Anything that goes wrong only means fewer offers. */
void offer_rows(Catalog *catalog, const char *sql, Values values, Chooser chooser);
void offer_columns(Catalog *catalog, const char *statement, Chooser chooser);
void offer_tools(Nearest *nearest);

#endif
