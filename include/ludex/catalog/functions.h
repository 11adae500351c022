/* What ludex adds to SQL, in `ludex sql` and in the loadable extension ludex.so alike.
 *
 * Each tool FAMILY TOOL is the table-valued function FAMILY_TOOL, and its options are the hidden
 * columns arg_OPTION:
 *
 *     SELECT horse, win FROM horse_odds('3 6 8 11 14 17') WHERE arg_scratches = 0
 *
 * ludex_require(condition, message) is 1 if the condition is true, and otherwise an error. The
 * saved queries call it in LIMIT, the one place that is evaluated even when no row matches. */
#ifndef LUDEX_CATALOG_FUNCTIONS_H
#define LUDEX_CATALOG_FUNCTIONS_H

#include "ludex/rows/tool.h"

/* The extension calls the SQLite of whoever loads it, through a table of pointers. */
#ifdef LUDEX_EXTENSION
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

/* How tools are run on behalf of one connection. */
typedef struct {
    bool (*run)(void *state, sqlite3 *db, const Tool *tool, ToolCall *call, Error *error);
    void *state;
} Host;

/* Both return SQLite's code. */
int functions_register(sqlite3 *db, Host host);
int tool_table_register(sqlite3 *db, const Tool *tool, Host host);

#endif
