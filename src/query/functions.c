#include "ludex/query/functions.h"

#include "ludex/catalog/families.h"
#include "ludex/query/statistics.h"

/* SQL cannot raise an error by itself, and a mistyped parameter would just give no rows. The saved
 * queries call this in LIMIT, the one place that is evaluated even when no row matches. */
static void require(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const char *message = (const char *)sqlite3_value_text(values[1]);
    if (sqlite3_value_int(values[0])) sqlite3_result_int(call, 1);
    else sqlite3_result_error(call, message ? message : "a requirement is not met", -1);
}

/* Another program has no place for notes. In ludex, host.c replaces this. */
static void drop_note(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count, (void)values;
    sqlite3_result_int(call, 1);
}

static const Column number = {"Y", CELL_REAL, "A number; NULL is passed over"};
static const Column paired = {"X", CELL_REAL, "A number; a row counts only if it has both"};
static const Column anything = {"Y", CELL_NULL, "A value of any type; NULL is passed over"};
static const Column percent = {"P", CELL_REAL, "From 0 to 100, and the same for every row"};
static const Column fraction = {"P", CELL_REAL, "From 0 to 1, and the same for every row"};
static const Column pattern = {"PATTERN", CELL_TEXT,
                               "In PCRE2's syntax; (?i) makes it ignore case"};
static const Column text = {"TEXT", CELL_TEXT, "What is searched; NULL gives NULL"};
static const Column condition = {"CONDITION", CELL_INTEGER, "What must be true"};
static const Column complaint = {"MESSAGE", CELL_TEXT, "The error if it is not"};
static const Column remark = {"MESSAGE", CELL_TEXT, "The note; NULL for none"};
static const Column start = {"start", CELL_INTEGER, "The first value"};
static const Column stop = {"stop", CELL_INTEGER, "No value goes past this (default 4294967295)"};
static const Column step = {"step", CELL_INTEGER,
                            "What is added each time; below 0 it counts down (default 1)"};
static const Column series_value = {"value", CELL_INTEGER, "An integer of the series"};

#define QUANTILE(which) .type = CELL_REAL, .aggregate = &quantile_aggregate, .variant = (which)
#define MOMENT(which) .type = CELL_REAL, .aggregate = &moment_aggregate, .variant = (which)

const Function functions[] = {
    {.name = "median",
     .summary = "The middle value, or the mean of the middle two.",
     .arguments = {&number},
     QUANTILE(QUANTILE_MEDIAN)},
    {.name = "percentile",
     .summary = "The value P percent of the way through the sorted values, interpolated.",
     .arguments = {&number, &percent},
     QUANTILE(QUANTILE_PERCENT)},
    {.name = "percentile_cont",
     .summary = "The value a fraction P of the way through the sorted values, interpolated.",
     .arguments = {&number, &fraction},
     QUANTILE(QUANTILE_CONTINUOUS)},
    {.name = "percentile_disc",
     .summary = "As percentile_cont, but between two values it takes the lower.",
     .arguments = {&number, &fraction},
     QUANTILE(QUANTILE_DISCRETE)},
    {.name = "stddev",
     .summary = "The standard deviation of a sample, dividing by n - 1.",
     .arguments = {&number},
     MOMENT(MOMENT_STDDEV)},
    {.name = "stddev_pop",
     .summary = "The standard deviation of a whole population, dividing by n.",
     .arguments = {&number},
     MOMENT(MOMENT_STDDEV_POP)},
    {.name = "variance",
     .summary = "The variance of a sample, dividing by n - 1.",
     .arguments = {&number},
     MOMENT(MOMENT_VARIANCE)},
    {.name = "var_pop",
     .summary = "The variance of a whole population, dividing by n.",
     .arguments = {&number},
     MOMENT(MOMENT_VAR_POP)},
    {.name = "corr",
     .summary = "Pearson's correlation, from -1 to 1; NULL if Y or X never varies.",
     .arguments = {&number, &paired},
     MOMENT(MOMENT_CORR)},
    {.name = "regr_slope",
     .summary = "The slope of the least-squares line that gives Y from X.",
     .arguments = {&number, &paired},
     MOMENT(MOMENT_SLOPE)},
    {.name = "regr_intercept",
     .summary = "The Y of the least-squares line where X is 0.",
     .arguments = {&number, &paired},
     MOMENT(MOMENT_INTERCEPT)},
    {.name = "mode",
     .summary = "The commonest value; of several, the least.",
     .arguments = {&anything},
     .aggregate = &mode_aggregate},
    {.name = "regexp",
     .summary = "1 if the pattern is found in the text, else 0; also TEXT REGEXP PATTERN.",
     .arguments = {&pattern, &text},
     .type = CELL_INTEGER,
     .scalar = regexp_call},
    {.name = "generate_series",
     .summary = "The integers from start to stop, a row each.",
     .arguments = {&start, &stop, &step},
     .table = &series_module,
     .column = &series_value},
    {.name = "ludex_require",
     .summary = "1 if the condition is true; otherwise the statement fails with the message.",
     .arguments = {&condition, &complaint},
     .type = CELL_INTEGER,
     .scalar = require},
    {.name = "ludex_note",
     .summary = "1; ludex also shows the message as a note, beside the rows.",
     .arguments = {&remark},
     .type = CELL_INTEGER,
     .scalar = drop_note},
    {0},
};

static int register_function(sqlite3 *db, const Function *function) {
    if (function->table) return sqlite3_create_module(db, function->name, function->table, NULL);
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    const int count = function_argument_count(function);
    const Aggregate *aggregate = function->aggregate;
    if (!aggregate)
        return sqlite3_create_function(db, function->name, count, flags, (void *)function,
                                       function->scalar, NULL, NULL);
    return sqlite3_create_window_function(db, function->name, count, flags, (void *)function,
                                          aggregate->enter, aggregate->finish, aggregate->value,
                                          aggregate->leave, NULL);
}

/* These pragmas read nothing from the database, which may be locked. */
static bool connection_has(sqlite3 *db, const Function *function) {
    const char *listing = function->table ? "PRAGMA module_list" : "PRAGMA function_list";
    sqlite3_stmt *names = NULL;
    sqlite3_prepare_v2(db, listing, -1, &names, NULL);
    bool found = false;
    while (names && !found && sqlite3_step(names) == SQLITE_ROW)
        found = sqlite3_stricmp((const char *)sqlite3_column_text(names, 0), function->name) == 0;
    sqlite3_finalize(names);
    return found;
}

int functions_register(sqlite3 *db, Host host) {
    int code = SQLITE_OK;
    for (const Function *function = functions; code == SQLITE_OK && function->name; function++)
        if (!host.is_foreign || !connection_has(db, function))
            code = register_function(db, function);
    for (size_t i = 0; code == SQLITE_OK && tool_numbered(i); i++)
        code = tool_table_register(db, tool_numbered(i), host);
    return code;
}

const Function *function_named(const char *name) {
    for (const Function *function = functions; function->name; function++)
        if (same_name(function->name, name)) return function;
    return NULL;
}

const Tool *tool_named_in_sql(const char *name) {
    AUTO(buffer_free) Buffer own = {0};
    for (size_t i = 0; tool_numbered(i); i++) {
        own.length = 0;
        tool_sql_name(tool_numbered(i), &own);
        if (same_name(buffer_text(&own), name)) return tool_numbered(i);
    }
    return NULL;
}

bool is_ludex_function(const char *name) { return function_named(name) || tool_named_in_sql(name); }
