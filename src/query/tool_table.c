/* A tool as an eponymous virtual table. Its columns are the tool's, then one hidden column for each
 * argument, then one for each option, which are its inputs; and last its extra columns, hidden too.
 *
 * A plan's text has a letter for each value that SQLite will pass: FIRST_COLUMN plus the column
 * that it must equal, or ROW_COUNT for a LIMIT or OFFSET. Its number has a bit for each of the
 * tool's columns that the statement uses, or is -1 - n when input n is wanted but unset. That is
 * reported only if the plan is run, since SQLite also asks about each side of an OR. */
#include "ludex/query/functions.h"

#include "ludex/rows/digest.h"
#include "ludex/rows/spool.h"

#include <stdlib.h>

enum { MAX_INPUTS = 24, ROW_COUNT = '#', FIRST_COLUMN = '0' };
enum { LIMIT_CONSTRAINT = 73, OFFSET_CONSTRAINT = 74 }; /* older headers lack their names */

typedef struct sqlite3_index_constraint Constraint;

typedef struct {
    const Tool *tool;
    Host host;
} Binding;

typedef struct {
    sqlite3_vtab base;
    sqlite3 *db;
    Binding binding;
    int inputs;
    uint64_t tested; /* a bit for each column that a plan since the last call had a condition on */
} ToolTable;

/* The rows of one call. */
typedef struct {
    Sink sink;
    Spool spool;
    int64_t first; /* earlier rows have been given already */
    int64_t limit; /* negative for none */
} Answer;

typedef struct {
    sqlite3_vtab_cursor base;
    Arguments arguments, presets;
    ToolCall call;
    Answer answer;
    const Cell *row; /* NULL at the end */
    int64_t row_number;
    uint64_t call_digest;
    bool reusable; /* the same call would give the same rows */
    sqlite3_value *inputs[MAX_INPUTS];
} ToolCursor;

/* The option that a condition on one of the tool's own columns presets, or NULL. */
static const Option *option_of_column(const Tool *tool, int column) {
    if (column < 0 || column >= (int)tool->width) return NULL;
    char name[32];
    sqlite3_snprintf(sizeof name, name, "%s", tool->columns[column].name);
    for (char *c = name; (c = strchr(c, '_'));) *c = '-';
    return option_find(tool->column_options, span_of(name));
}

static int connect_table(sqlite3 *db, void *state, int count, const char *const *words,
                         sqlite3_vtab **made, char **message) {
    (void)count, (void)words, (void)message;
    const Binding *binding = state;
    const Tool *tool = binding->tool;
    int inputs = (int)tool->sql_words;
    while (inputs < MAX_INPUTS && tool_input_option(tool, inputs)) inputs++;
    AUTO(buffer_free) Buffer sql = {0};
    for (size_t i = 0; i < tool->width; i++)
        buffer_printf(&sql, "%s\"%s\" %s", i ? ", " : "CREATE TABLE x (", tool->columns[i].name,
                      cell_type_name(tool->columns[i].type));
    for (int input = 0; input < inputs; input++) {
        buffer_add_text(&sql, ", ");
        tool_input_name(tool, input, &sql);
        buffer_add_text(&sql, " HIDDEN");
    }
    for (size_t i = tool->width; i < tool->width + tool->extras; i++)
        buffer_printf(&sql, ", extra_%s HIDDEN %s", tool->columns[i].name,
                      cell_type_name(tool->columns[i].type));
    buffer_add_char(&sql, ')');
    const int code = sql.failed ? SQLITE_NOMEM : sqlite3_declare_vtab(db, buffer_text(&sql));
    if (code != SQLITE_OK) return code;
    ToolTable *table = malloc(sizeof(ToolTable));
    if (!table) return SQLITE_NOMEM;
    *table = (ToolTable){.db = db, .binding = *binding, .inputs = inputs};
    *made = &table->base;
    return sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
}

static int disconnect_table(sqlite3_vtab *table) {
    free(table);
    return SQLITE_OK;
}

/* Whether the user's own words have this text, which a message may then be quoting. */
static bool was_given(const Arguments *given, const char *text) {
    for (size_t i = 0; i < given->word_count; i++)
        if (strstr(given->words[i], text)) return true;
    for (size_t i = 0; i < given->setting_count; i++)
        if (strstr(given->settings[i].text, text)) return true;
    return false;
}

/* The input whose flag `text` starts with, or -1. */
static int input_flagged(const ToolTable *table, const char *text, const Arguments *given) {
    if (!starts_with(text, "--")) return -1;
    char flag[64];
    sqlite3_snprintf(sizeof flag, flag, "%.*s", (int)strspn(text, "abcdefghijklmnopqrstuvwxyz-"),
                     text);
    for (int input = 0; !was_given(given, flag) && input < table->inputs; input++) {
        const Option *option = tool_input_option(table->binding.tool, input);
        if (option && same_text(option->name, flag + strlen("--"))) return input;
    }
    return -1;
}

/* The tool's own message, with the name of the function before it and each --flag as a column. */
static int fail_table(ToolTable *table, const Arguments *given, const Error *error) {
    const Tool *tool = table->binding.tool;
    AUTO(buffer_free) Buffer message = {0};
    tool_sql_name(tool, &message);
    buffer_add_text(&message, ": ");
    for (const char *at = error->message; *at;) {
        const int input = input_flagged(table, at, given);
        if (input < 0) {
            buffer_add_char(&message, *at++);
            continue;
        }
        tool_input_name(tool, input, &message);
        at += strlen("--") + strlen(tool_input_option(tool, input)->name);
    }
    sqlite3_free(table->base.zErrMsg);
    table->base.zErrMsg = sqlite3_mprintf("%s", buffer_text(&message));
    return error->kind == ERROR_CANCELLED ? SQLITE_INTERRUPT : SQLITE_ERROR;
}

static int fail_input(ToolTable *table, int input) {
    const Usage *usage = &table->binding.tool->usage;
    const Option *option = tool_input_option(table->binding.tool, input);
    Error error;
    if (option)
        error_set(&error,
                  "--%s is an input, so wherever it is used it must be set with = or IN, not "
                  "inside an OR (use UNION ALL) or after a LEFT JOIN (use ON)",
                  option->name);
    else error_set(&error, "give it %s in parentheses", usage->words);
    return fail_table(table, &(Arguments){0}, &error);
}

typedef struct {
    sqlite3_index_info *info;
    char letters[2 * MAX_INPUTS + 3];
    int count;
    int unset; /* an input that is wanted but has no value, or -1 */
} CallPlan;

static bool is_row_count(const Constraint *constraint) {
    return constraint->op == LIMIT_CONSTRAINT || constraint->op == OFFSET_CONSTRAINT;
}

static bool plan_has(const CallPlan *plan, int column) {
    return strchr(plan->letters, FIRST_COLUMN + column) != NULL;
}

static bool plan_gives(const CallPlan *plan, const ToolTable *table, const Option *option) {
    const Tool *tool = table->binding.tool;
    for (int input = 0; option && input < table->inputs; input++)
        if (tool_input_option(tool, input) == option)
            return plan_has(plan, (int)tool->width + input);
    return false;
}

/* Unless it is `settled`, SQLite still tests the condition on each row. */
static void plan_take(CallPlan *plan, int number, bool settled) {
    const Constraint *constraint = &plan->info->aConstraint[number];
    plan->letters[plan->count++] =
        (char)(is_row_count(constraint) ? ROW_COUNT : FIRST_COLUMN + constraint->iColumn);
    plan->info->aConstraintUsage[number] =
        (struct sqlite3_index_constraint_usage){plan->count, settled};
}

static int plan_input(CallPlan *plan, ToolTable *table, int input) {
    const Option *option = tool_input_option(table->binding.tool, input);
    const int column = (int)table->binding.tool->width + input;
    bool later = false; /* its value comes from a table that must be read first */
    for (int i = 0; i < plan->info->nConstraint; i++) {
        const Constraint *constraint = &plan->info->aConstraint[i];
        if (constraint->iColumn != column || is_row_count(constraint)) continue;
        if (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ && option) return fail_input(table, input);
        if (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ || plan_has(plan, column)) continue;
        later = !constraint->usable;
        if (!later) plan_take(plan, i, true);
    }
    /* A condition such as arg_x + 1 = 2 never comes here, and would test the default. */
    const bool wanted = !option || plan->info->colUsed >> column & 1;
    if (wanted && !plan_has(plan, column)) plan->unset = input;
    return later ? SQLITE_CONSTRAINT : SQLITE_OK;
}

/* Takes the conditions that preset options, and gives the plan's cost. A plan that comes too early
 * for one is dear, so that the table with the values is read first. It is not if other columns join
 * too, for then the tool's row is the key to look something up. */
static double plan_presets(CallPlan *plan, ToolTable *table) {
    const Tool *tool = table->binding.tool;
    const bool sampled = plan_gives(plan, table, tool->sample_option);
    bool too_early = false, is_key = false;
    for (int i = 0; !sampled && i < plan->info->nConstraint; i++) {
        const Constraint *constraint = &plan->info->aConstraint[i];
        if (is_row_count(constraint)) continue;
        const Option *option = option_of_column(tool, constraint->iColumn);
        const bool unset = option && !plan_gives(plan, table, option);
        if (unset) table->tested |= UINT64_C(1) << constraint->iColumn;
        const bool presets = unset && constraint->op == SQLITE_INDEX_CONSTRAINT_EQ;
        if (!presets) is_key |= !constraint->usable;
        else if (plan_has(plan, constraint->iColumn)) continue;
        else if (constraint->usable) plan_take(plan, i, false);
        else too_early = true;
    }
    const double usual = 1000, dearer = 1200, dearest = 1e12;
    if (!too_early) return usual;
    return is_key ? dearer : dearest;
}

/* A LIMIT counts the tool's own rows only if nothing is left to drop or sort them. SQLite does not
 * show every condition here, so step_cursor is ready to be asked for more. */
static void plan_limit(CallPlan *plan) {
    const sqlite3_index_info *info = plan->info;
    if (info->nOrderBy > 0) return;
    for (int i = 0; i < info->nConstraint; i++) {
        const Constraint *constraint = &info->aConstraint[i];
        if (is_row_count(constraint) ? !constraint->usable : !info->aConstraintUsage[i].omit)
            return;
    }
    for (int i = 0; i < info->nConstraint; i++)
        if (is_row_count(&info->aConstraint[i])) plan_take(plan, i, false);
}

/* Of SQLite's bits for the columns used, leaves out those of the inputs. */
static int columns_used(const ToolTable *table, uint64_t bits) {
    const size_t width = table->binding.tool->width;
    const uint64_t extras = bits >> (width + (size_t)table->inputs);
    return (int)((bits & ((UINT64_C(1) << width) - 1)) | extras << width);
}

static int choose_plan(sqlite3_vtab *base, sqlite3_index_info *info) {
    ToolTable *table = (ToolTable *)base;
    CallPlan plan = {.info = info, .unset = -1};
    for (int input = 0; input < table->inputs; input++) {
        const int code = plan_input(&plan, table, input);
        if (code != SQLITE_OK) return code;
    }
    const double cost = plan_presets(&plan, table);
    plan_limit(&plan);
    info->idxNum = plan.unset < 0 ? columns_used(table, info->colUsed) : -1 - plan.unset;
    info->idxStr = sqlite3_mprintf("%s", plan.letters);
    info->needToFreeIdxStr = true;
    info->estimatedCost = plan.unset < 0 ? cost : 1e30;
    info->estimatedRows = 10;
    return info->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **made) {
    (void)table;
    ToolCursor *cursor = calloc(1, sizeof(ToolCursor));
    if (!cursor) return SQLITE_NOMEM;
    *made = &cursor->base;
    return SQLITE_OK;
}

static void clear_cursor(ToolCursor *cursor) {
    for (int input = 0; input < MAX_INPUTS; input++) sqlite3_value_free(cursor->inputs[input]);
    spool_free(&cursor->answer.spool);
    arguments_free(&cursor->arguments);
    arguments_free(&cursor->presets);
    *cursor = (ToolCursor){.base = cursor->base};
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    clear_cursor((ToolCursor *)cursor);
    free(cursor);
    return SQLITE_OK;
}

static bool take_input(const Option *option, Span text, Arguments *arguments, Error *error) {
    if (strlen(text.start) != text.length) return FAIL(error, "an input has a zero byte in it");
    if (!option) return arguments_add_word(arguments, text, error);
    if (option->kind != OPTION_FLAG || span_is(text, "1"))
        return arguments_set(arguments, option, text, error);
    return span_is(text, "0") ||
           FAIL(error, "--%s is 0 or 1, not '%.*s'", option->name, SPAN_SHOWN(text));
}

static bool begin_answer(Sink *sink, const Column *columns, Error *error) {
    (void)columns, (void)error;
    sink->full = ((Answer *)sink)->limit == 0;
    return true;
}

static bool keep_row(Sink *sink, const Cell *cells, Error *error) {
    Answer *answer = (Answer *)sink;
    sink->full = sink->rows + 1 == answer->limit;
    return sink->rows < answer->first || spool_add(&answer->spool, cells, sink->width, error);
}

/* LIMIT and OFFSET together; negative for no limit. */
static int64_t rows_wanted(const char *letters, sqlite3_value **values) {
    int64_t sum = strchr(letters, ROW_COUNT) ? 0 : -1;
    for (size_t i = 0; letters[i]; i++) {
        const int64_t count = letters[i] == ROW_COUNT ? sqlite3_value_int64(values[i]) : 0;
        if (count < 0 || count > INT32_MAX) return -1;
        sum += count;
    }
    return sum;
}

static uint64_t digest_call(const char *letters, sqlite3_value **values) {
    uint64_t digest = 0;
    for (size_t i = 0; letters[i]; i++) {
        const Cell cell = cell_span(text_of_value(values[i]));
        digest += digest_row((uint64_t)letters[i], &cell, 1);
    }
    return digest;
}

static bool take_value(ToolCursor *cursor, int column, sqlite3_value *value, Error *error) {
    const Tool *tool = ((ToolTable *)cursor->base.pVtab)->binding.tool;
    const int input = column - (int)tool->width;
    const Span text = text_of_value(value);
    if (input >= 0) {
        cursor->inputs[input] = sqlite3_value_dup(value);
        return take_input(tool_input_option(tool, input), text, &cursor->arguments, error);
    }
    /* A value that the option refuses is no mistake: it just equals no row's. */
    if (take_input(option_of_column(tool, column), text, &cursor->presets, error))
        cursor->arguments.presets = &cursor->presets;
    return true;
}

/* Runs the tool for the rows after those that the cursor has given. */
static bool fetch_rows(ToolCursor *cursor, int64_t limit, Error *error) {
    const ToolTable *table = (ToolTable *)cursor->base.pVtab;
    Answer *answer = &cursor->answer;
    spool_free(&answer->spool);
    *answer = (Answer){.sink = {.begin = begin_answer,
                                .row = keep_row,
                                .unwanted = answer->sink.unwanted,
                                .takes_extras = true},
                       .first = cursor->row_number,
                       .limit = limit};
    const Host *host = &table->binding.host;
    return host->run(host->state, table->db, table->binding.tool, &cursor->call, error);
}

static bool next_row(ToolCursor *cursor, Error *error) {
    if (!spool_next(&cursor->answer.spool, &cursor->row, error)) return false;
    /* The tool stopped at the LIMIT, but SQLite has dropped some rows and wants more. */
    const bool stopped_early = !cursor->row && cursor->answer.limit == cursor->row_number;
    if (stopped_early) return fetch_rows(cursor, -1, error) && next_row(cursor, error);
    cursor->row_number++;
    return true;
}

static int step_cursor(sqlite3_vtab_cursor *base) {
    ToolCursor *cursor = (ToolCursor *)base;
    Error error;
    if (next_row(cursor, &error)) return SQLITE_OK;
    return fail_table((ToolTable *)base->pVtab, &cursor->arguments, &error);
}

/* A column that could have set its option, and whose condition could not; else NULL. */
static const char *column_only_filtered(ToolTable *table, const char *letters) {
    const Tool *tool = table->binding.tool;
    const uint64_t tested = table->tested;
    table->tested = 0;
    for (int column = 0; column < (int)tool->width; column++)
        if ((tested >> column & 1) && !strchr(letters, FIRST_COLUMN + column))
            return tool->columns[column].name;
    return NULL;
}

static int run_tool(sqlite3_vtab_cursor *base, int plan, const char *letters, int count,
                    sqlite3_value **values) {
    ToolCursor *cursor = (ToolCursor *)base;
    ToolTable *table = (ToolTable *)base->pVtab;
    cursor->row = NULL;
    cursor->row_number = 0;
    if (plan < 0) return fail_input(table, -1 - plan);
    for (int i = 0; i < count; i++)
        if (sqlite3_value_type(values[i]) == SQLITE_NULL) return SQLITE_OK;
    /* A join on an option's column repeats a few calls for many rows. */
    const uint64_t digest = digest_call(letters, values);
    const bool repeated = cursor->reusable && digest == cursor->call_digest;
    if (repeated) {
        spool_rewind(&cursor->answer.spool);
        return step_cursor(base);
    }
    clear_cursor(cursor);
    cursor->call_digest = digest;
    cursor->answer.sink.unwanted = ~plan & INT32_MAX;
    Error error;
    for (int i = 0; i < count; i++) {
        if (letters[i] == ROW_COUNT) continue;
        if (!take_value(cursor, letters[i] - FIRST_COLUMN, values[i], &error))
            return fail_table(table, &(Arguments){0}, &error);
    }
    cursor->call = (ToolCall){.arguments = &cursor->arguments,
                              .rows = &cursor->answer.sink,
                              .from_sql = true,
                              .only_filtered = column_only_filtered(table, letters)};
    const int64_t limit = rows_wanted(letters, values);
    if (!fetch_rows(cursor, limit, &error)) return fail_table(table, &cursor->arguments, &error);
    cursor->call.only_filtered = NULL; /* that has been told */
    cursor->reusable =
        cursor->arguments.presets && !table->binding.tool->sample_option && limit < 0;
    return step_cursor(base);
}

static int at_end(sqlite3_vtab_cursor *cursor) { return !((ToolCursor *)cursor)->row; }

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
    const ToolCursor *cursor = (ToolCursor *)base;
    const ToolTable *table = (ToolTable *)base->pVtab;
    const int input = column - (int)table->binding.tool->width;
    if (input < 0) function_give(result, cursor->row[column]);
    else if (input >= table->inputs) function_give(result, cursor->row[column - table->inputs]);
    else if (cursor->inputs[input]) sqlite3_result_value(result, cursor->inputs[input]);
    return SQLITE_OK;
}

/* SQLite tells the rows of the sides of an OR apart by this, so it must differ between calls. */
static int give_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
    const ToolCursor *cursor = (ToolCursor *)base;
    *rowid = (sqlite3_int64)(cursor->call_digest >> 2) + cursor->row_number;
    return SQLITE_OK;
}

int tool_table_register(sqlite3 *db, const Tool *tool, Host host) {
    static const sqlite3_module module = {
        .xConnect = connect_table,
        .xBestIndex = choose_plan,
        .xDisconnect = disconnect_table,
        .xOpen = open_cursor,
        .xClose = close_cursor,
        .xFilter = run_tool,
        .xNext = step_cursor,
        .xEof = at_end,
        .xColumn = give_column,
        .xRowid = give_rowid,
    };
    AUTO(buffer_free) Buffer name = {0};
    tool_sql_name(tool, &name);
    Binding *binding = name.failed ? NULL : malloc(sizeof(Binding));
    if (!binding) return SQLITE_NOMEM;
    *binding = (Binding){tool, host};
    return sqlite3_create_module_v2(db, buffer_text(&name), &module, binding, free);
}
