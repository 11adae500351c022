/* What ludex adds to SQL:
 *
 *     ludex_require(condition, message)    1 if the condition is true, and otherwise an error
 *
 * The saved queries call it in LIMIT, the one place that is evaluated even when no row matches.
 */
#ifndef LUDEX_CATALOG_FUNCTIONS_H
#define LUDEX_CATALOG_FUNCTIONS_H

#include "ludex/base/context.h"

typedef struct sqlite3 sqlite3;

/* Returns SQLite's code. */
int functions_register(sqlite3 *db);

#endif
