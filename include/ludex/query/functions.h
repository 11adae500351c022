/* What ludex adds to SQL, in `ludex sql` and in the loadable extension ludex.so alike: the
 * functions of one table, and each tool as a table-valued function (tool_table.h).
 *
 * The saved queries call ludex_require in LIMIT, the one place that is evaluated even when no row
 * matches. */
#ifndef LUDEX_QUERY_FUNCTIONS_H
#define LUDEX_QUERY_FUNCTIONS_H

#include "ludex/family/tool.h"
#include "ludex/query/function.h"
#include "ludex/query/tool_table.h"

extern const Function functions[]; /* ends with one that has no name */

/* These return SQLite's code. A guest leaves alone the functions that the connection has. */
int functions_register(sqlite3 *db, Host host);
int functions_register_as_guest(sqlite3 *db, Host host);

/* By its name in SQL, ignoring case; NULL if there is none. */
const Function *function_named(const char *name);
const Tool *tool_named_in_sql(const char *name);

/* Whether it is either of those. */
bool is_ludex_function(const char *name);

#endif
