/* What ludex adds to SQL, in `ludex sql` and in the loadable extension ludex.so alike.
 *
 * Each tool is a table-valued function (tool_table.h).
 *
 * ludex_require(condition, message) is 1 if the condition is true, and otherwise an error. The
 * saved queries call it in LIMIT, the one place that is evaluated even when no row matches. */
#ifndef LUDEX_QUERY_FUNCTIONS_H
#define LUDEX_QUERY_FUNCTIONS_H

#include "ludex/family/tool.h"

#include "ludex/query/tool_table.h"

/* Returns SQLite's code. */
int functions_register(sqlite3 *db, Host host);

#endif
