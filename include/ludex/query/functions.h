/* What ludex adds to SQL, in `ludex sql` and in the loadable extension ludex.so alike: the
 * functions of one table, and each tool as a table-valued function.
 *
 * The extension calls the SQLite of whoever loads it, through a table of pointers. So a source that
 * calls SQLite through this header belongs in GUEST_SOURCES of scripts/build.mk. */
#ifndef LUDEX_QUERY_FUNCTIONS_H
#define LUDEX_QUERY_FUNCTIONS_H

/* This comes first, for the inline functions of the other headers. */
#ifdef LUDEX_EXTENSION
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#endif

#include "ludex/catalog/statement.h"
#include "ludex/family/tool.h"

typedef void (*FunctionCall)(sqlite3_context *call, int count, sqlite3_value **values);

/* With `leave` and `value`, SQLite can also slide it along a window. */
typedef struct {
    FunctionCall enter, leave;
    void (*value)(sqlite3_context *call);
    void (*finish)(sqlite3_context *call);
} Aggregate;

enum { MAX_FUNCTION_ARGUMENTS = 3 };

typedef struct {
    const char *name;
    const char *summary;
    CellType type; /* of its result; CELL_NULL if that varies */
    const Column *arguments[MAX_FUNCTION_ARGUMENTS];

    /* One of these three. */
    FunctionCall scalar;
    const Aggregate *aggregate;
    const sqlite3_module *table;

    int variant;          /* tells apart the functions that share an Aggregate */
    const Column *column; /* the one that a table gives */
} Function;

extern const Function functions[]; /* ends with one that has no name */

int function_argument_count(const Function *function);

/* By its name in SQL, ignoring case; NULL if there is none. */
const Function *function_named(const char *name);
const Tool *tool_named_in_sql(const char *name);

/* Whether it is either of those. */
bool is_ludex_function(const char *name);

/* How tools are run on behalf of one connection. */
typedef struct {
    bool (*run)(void *state, sqlite3 *db, const Tool *tool, ToolCall *call, Error *error);
    void *state;
    bool is_foreign; /* it is another program's, whose own functions are left alone */
} Host;

/* These return SQLite's code. The tool FAMILY TOOL becomes the function FAMILY_TOOL, and its
 * options the hidden columns arg_OPTION:
 *
 *     SELECT horse, win FROM horse_odds('3 6 8 11 14 17') WHERE arg_scratches = 0 */
int functions_register(sqlite3 *db, Host host);
int tool_table_register(sqlite3 *db, const Tool *tool, Host host);

/* The code behind the table of functions. The aggregates of numbers pass over NULL, and refuse
 * text, blobs and infinity. */
extern const Aggregate moment_aggregate; /* its variant is a Moment */
extern const Aggregate quantile_aggregate;
enum { QUANTILE_MEDIAN, QUANTILE_PERCENT, QUANTILE_CONTINUOUS, QUANTILE_DISCRETE };
extern const Aggregate mode_aggregate;
extern const sqlite3_module series_module;
void regexp_call(sqlite3_context *call, int count, sqlite3_value **values);

/* What that code shares. */

static inline const Function *function_called(sqlite3_context *call) {
    return sqlite3_user_data(call);
}

/* Any value as text, which stays SQLite's. */
Span text_of_value(sqlite3_value *value);

void function_give(sqlite3_context *call, Cell result);

/* Ends the statement with the error, after the function's name. */
void function_fail(sqlite3_context *call, Error *error);

/* The zeroed state of an aggregate's group. Without memory it fails the call, and gives NULL. */
void *function_state(sqlite3_context *call, size_t size);

#endif
