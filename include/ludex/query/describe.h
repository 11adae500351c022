/* What a catalog says about itself: `list` and `describe`. */
#ifndef LUDEX_QUERY_DESCRIBE_H
#define LUDEX_QUERY_DESCRIBE_H

#include "ludex/catalog/connection.h"
#include "ludex/rows/rows.h"

typedef enum { LISTED_NAME, LISTED_FAMILY, LISTED_ROWS, LISTED_DESCRIPTION } ListedColumn;

/* The public views, then the user's own tables and views, whose family is NULL. */
bool catalog_list(Catalog *catalog, Sink *rows, Error *error);

/* The same at once, however slow a view is: a count that was not recorded is NULL. */
bool catalog_list_uncounted(Catalog *catalog, Sink *rows, Error *error);

/* The columns of a view or table, the facts about a family, or what an SQL function takes and
 * gives. Only the last can do with a missing catalog. */
bool catalog_describe(Catalog *catalog, const char *name, Sink *rows, Error *error);

/* The SQL functions, and then the tools. This needs no catalog. */
bool functions_list(Sink *rows, Error *error);

#endif
