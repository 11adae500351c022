/* generate_series(start, stop, step): the column `value`, and a hidden column for each input. */
#include "ludex/query/functions.h"

#include <stdlib.h>

enum { START, STOP, STEP, INPUTS };

static const char *const input_names[INPUTS] = {"start", "stop", "step"};

typedef struct {
    sqlite3_vtab_cursor base;
    int64_t inputs[INPUTS], value;
    bool ended;
} Series;

static int connect_table(sqlite3 *db, void *state, int count, const char *const *words,
                         sqlite3_vtab **made, char **message) {
    (void)state, (void)count, (void)words, (void)message;
    /* With a key of all four, SQLite tells apart the rows of the sides of an OR. */
    const int code = sqlite3_declare_vtab(
        db, "CREATE TABLE x (value INTEGER, start HIDDEN, stop HIDDEN, step HIDDEN,"
            " PRIMARY KEY (value, start, stop, step)) WITHOUT ROWID");
    if (code != SQLITE_OK) return code;
    *made = calloc(1, sizeof(sqlite3_vtab));
    return *made ? sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS) : SQLITE_NOMEM;
}

static int disconnect_table(sqlite3_vtab *table) {
    free(table);
    return SQLITE_OK;
}

/* The plan's number has a bit for each input given. */
static int choose_plan(sqlite3_vtab *table, sqlite3_index_info *info) {
    (void)table;
    int given = 0, arguments = 0;
    for (int input = 0; input < INPUTS; input++) {
        bool later = false;
        for (int i = 0; i < info->nConstraint && !(given >> input & 1); i++) {
            const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
            if (constraint->iColumn != 1 + input) continue;
            if (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ) continue;
            later = !constraint->usable;
            if (later) continue;
            given |= 1 << input;
            info->aConstraintUsage[i] = (struct sqlite3_index_constraint_usage){++arguments, 1};
        }
        if (later) return SQLITE_CONSTRAINT; /* it comes from a table that must be read first */
    }
    const bool bounded = (given >> START & 1) && (given >> STOP & 1);
    info->idxNum = given;
    info->estimatedRows = bounded ? 1000 : UINT32_MAX;
    info->estimatedCost = given >> START & 1 ? (double)info->estimatedRows : 1e30;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **made) {
    (void)table;
    Series *series = calloc(1, sizeof(Series));
    if (!series) return SQLITE_NOMEM;
    *made = &series->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    free(cursor);
    return SQLITE_OK;
}

static int fail_input(sqlite3_vtab *table, int input, const char *fault) {
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = sqlite3_mprintf("generate_series: %s %s", input_names[input], fault);
    return SQLITE_ERROR;
}

static bool is_whole(sqlite3_value *value) {
    const int type = sqlite3_value_numeric_type(value);
    if (type != SQLITE_FLOAT) return type == SQLITE_INTEGER;
    return sqlite3_value_double(value) == (double)sqlite3_value_int64(value);
}

static int start_series(sqlite3_vtab_cursor *cursor, int plan, const char *name, int count,
                        sqlite3_value **values) {
    (void)name, (void)count;
    Series *series = (Series *)cursor;
    *series = (Series){.base = *cursor, .inputs = {[STOP] = UINT32_MAX}, .ended = true};
    int64_t *inputs = series->inputs;
    if (!(plan >> START & 1))
        return fail_input(cursor->pVtab, START, "is missing; write generate_series(1, 10)");
    for (int input = 0; input < INPUTS; input++) {
        if (!(plan >> input & 1)) continue;
        sqlite3_value *value = *values++;
        if (sqlite3_value_type(value) == SQLITE_NULL) return SQLITE_OK;
        if (!is_whole(value))
            return fail_input(cursor->pVtab, input,
                              "must be a 64-bit integer; for fractions, divide the column value");
        inputs[input] = sqlite3_value_int64(value);
    }
    if (inputs[STEP] == 0) inputs[STEP] = 1;
    series->value = inputs[START];
    series->ended = inputs[STEP] > 0 ? inputs[START] > inputs[STOP] : inputs[START] < inputs[STOP];
    return SQLITE_OK;
}

/* Distances are unsigned, so that none overflows at the ends of the integers. */
static int step_cursor(sqlite3_vtab_cursor *cursor) {
    Series *series = (Series *)cursor;
    const uint64_t step = (uint64_t)series->inputs[STEP];
    const uint64_t left = (uint64_t)series->inputs[STOP] - (uint64_t)series->value;
    series->ended = series->inputs[STEP] > 0 ? left < step : -left < -step;
    if (!series->ended) series->value += series->inputs[STEP];
    return SQLITE_OK;
}

static int at_end(sqlite3_vtab_cursor *cursor) { return ((Series *)cursor)->ended; }

static int give_column(sqlite3_vtab_cursor *cursor, sqlite3_context *result, int column) {
    const Series *series = (Series *)cursor;
    sqlite3_result_int64(result, column == 0 ? series->value : series->inputs[column - 1]);
    return SQLITE_OK;
}

const sqlite3_module series_module = {
    .xConnect = connect_table,
    .xBestIndex = choose_plan,
    .xDisconnect = disconnect_table,
    .xOpen = open_cursor,
    .xClose = close_cursor,
    .xFilter = start_series,
    .xNext = step_cursor,
    .xEof = at_end,
    .xColumn = give_column,
};
