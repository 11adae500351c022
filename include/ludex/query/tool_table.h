/* A tool as a table-valued function. The tool FAMILY TOOL is the function FAMILY_TOOL, and its
 * options are the hidden columns arg_OPTION:
 *
 *     SELECT horse, win FROM horse_odds('3 6 8 11 14 17') WHERE arg_scratches = 0
 */
#ifndef LUDEX_QUERY_TOOL_TABLE_H
#define LUDEX_QUERY_TOOL_TABLE_H

#include "ludex/family/tool.h"
#include "ludex/query/function.h"

/* How tools are run on behalf of one connection. */
typedef struct {
    bool (*run)(void *state, sqlite3 *db, const Tool *tool, ToolCall *call, Error *error);
    void *state;
} Host;

/* Returns SQLite's code. */
int tool_table_register(sqlite3 *db, const Tool *tool, Host host);

#endif
