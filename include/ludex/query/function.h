/* The descriptor of an SQL function that is not a tool, and what the code of all such shares. */
#ifndef LUDEX_QUERY_FUNCTION_H
#define LUDEX_QUERY_FUNCTION_H

#include "ludex/rows/rows.h"

/* The extension calls the SQLite of whoever loads it, through a table of pointers. So a source that
 * calls SQLite through this header belongs in GUEST_SOURCES of scripts/build.mk. */
#ifdef LUDEX_EXTENSION
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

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

static inline const Function *function_called(sqlite3_context *call) {
    return sqlite3_user_data(call);
}

int function_argument_count(const Function *function);

/* Its text is SQLite's, and good until the call returns. */
Cell function_argument(sqlite3_value *value);

void function_give(sqlite3_context *call, Cell result);

/* Ends the statement with the error, after the function's name. */
void function_fail(sqlite3_context *call, Error *error);

/* The zeroed state of an aggregate's group. Without memory it fails the call, and gives NULL. */
void *function_state(sqlite3_context *call, size_t size);

#endif
