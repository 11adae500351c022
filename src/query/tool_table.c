/* A tool as an eponymous virtual table. Its columns are the tool's, then one hidden column for each
 * argument, then one for each option. The hidden ones are the inputs. */
#include "ludex/query/tool_table.h"

#include "ludex/rows/digest.h"
#include "ludex/rows/table.h"

#include <stdlib.h>

enum { MAX_INPUTS = 24 };

typedef struct {
    const Tool *tool;
    Host host;
} Binding;

typedef struct {
    sqlite3_vtab base;
    sqlite3 *db;
    Binding binding;
    int inputs;
} ToolTable;

typedef struct {
    sqlite3_vtab_cursor base;
    Table rows;
    size_t row;
    uint64_t call_digest;
    sqlite3_value *inputs[MAX_INPUTS];
} ToolCursor;

/* NULL for an argument, and after the last option. */
static const Option *option_of(const Tool *tool, int input) {
    int own = 0;
    while (tool->usage.options && tool->usage.options[own]) own++;
    const int number = input - (int)tool->sql_words;
    if (number < 0 || number > own) return NULL;
    return number < own ? tool->usage.options[number] : tool->sql_option;
}

static void add_input_name(const Tool *tool, int input, Buffer *out) {
    const Option *option = option_of(tool, input);
    buffer_add_text(out, option ? "arg_" : "argument");
    if (!option && input > 0) buffer_printf(out, "_%d", input + 1);
    for (const char *c = option ? option->name : ""; *c; c++)
        buffer_add(out, *c == '-' ? "_" : c, 1);
}

static int connect_table(sqlite3 *db, void *state, int count, const char *const *words,
                         sqlite3_vtab **made, char **message) {
    (void)count, (void)words, (void)message;
    const Binding *binding = state;
    const Tool *tool = binding->tool;
    int inputs = (int)tool->sql_words;
    while (inputs < MAX_INPUTS && option_of(tool, inputs)) inputs++;
    Buffer sql = {0};
    for (size_t i = 0; i < tool->width; i++)
        buffer_printf(&sql, "%s\"%s\" %s", i ? ", " : "CREATE TABLE x (", tool->columns[i].name,
                      cell_type_name(tool->columns[i].type));
    for (int input = 0; input < inputs; input++) {
        buffer_add_text(&sql, ", ");
        add_input_name(tool, input, &sql);
        buffer_add_text(&sql, " HIDDEN");
    }
    buffer_add_char(&sql, ')');
    const int code = sql.failed ? SQLITE_NOMEM : sqlite3_declare_vtab(db, buffer_text(&sql));
    buffer_free(&sql);
    ToolTable *table = code == SQLITE_OK ? malloc(sizeof(ToolTable)) : NULL;
    if (!table) return code == SQLITE_OK ? SQLITE_NOMEM : code;
    *table = (ToolTable){.db = db, .binding = *binding, .inputs = inputs};
    *made = &table->base;
    return sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
}

static int disconnect_table(sqlite3_vtab *table) {
    free(table);
    return SQLITE_OK;
}

/* The tool's own message, with the name of the function before it and each --flag as a column. */
static int fail_table(ToolTable *table, const Error *error) {
    const Tool *tool = table->binding.tool;
    Buffer message = {0};
    tool_sql_name(tool, &message);
    buffer_add_text(&message, ": ");
    for (const char *at = error->message; *at;) {
        const size_t length =
            starts_with(at, "--") ? strspn(at + 2, "abcdefghijklmnopqrstuvwxyz-") : 0;
        const Option *option =
            length ? option_find(tool->usage.options, (Span){at + 2, length}) : NULL;
        for (int input = 0; option && input < table->inputs; input++)
            if (option_of(tool, input) == option) add_input_name(tool, input, &message);
        if (option) at += 2 + length;
        else buffer_add_char(&message, *at++);
    }
    sqlite3_free(table->base.zErrMsg);
    table->base.zErrMsg = sqlite3_mprintf("%s", buffer_text(&message));
    buffer_free(&message);
    return error->kind == ERROR_CANCELLED ? SQLITE_INTERRUPT : SQLITE_ERROR;
}

static int fail_input(ToolTable *table, int input) {
    const Usage *usage = &table->binding.tool->usage;
    const Option *option = option_of(table->binding.tool, input);
    Error error;
    if (option)
        error_set(&error,
                  "--%s is an input, so wherever it is used it must be set with = or IN, not "
                  "inside an OR (use UNION ALL) or after a LEFT JOIN (use ON)",
                  option->name);
    else error_set(&error, "give it %s in parentheses", usage->words);
    return fail_table(table, &error);
}

/* The plan's number has a bit for each input given, or is -1 - n when input n is wanted but unset.
 * That is reported only if the plan is run, since SQLite also asks about each side of an OR. */
static int choose_plan(sqlite3_vtab *base, sqlite3_index_info *info) {
    enum { LIMIT_CONSTRAINT = 73, OFFSET_CONSTRAINT = 74 }; /* older headers lack their names */
    ToolTable *table = (ToolTable *)base;
    const Tool *tool = table->binding.tool;
    int given = 0, arguments = 0, unset = -1;
    for (int input = 0; input < table->inputs; input++) {
        const int column = (int)tool->width + input;
        bool later = false;
        for (int i = 0; i < info->nConstraint; i++) {
            const struct sqlite3_index_constraint *constraint = &info->aConstraint[i];
            if (constraint->iColumn != column || constraint->op == LIMIT_CONSTRAINT ||
                constraint->op == OFFSET_CONSTRAINT)
                continue;
            if (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ && option_of(tool, input))
                return fail_input(table, input);
            if (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ || given >> input & 1) continue;
            later = !constraint->usable;
            if (later) continue;
            given |= 1 << input;
            info->aConstraintUsage[i] = (struct sqlite3_index_constraint_usage){++arguments, 1};
        }
        if (later)
            return SQLITE_CONSTRAINT; /* its value comes from a table that must be read first */
        /* A condition such as arg_x + 1 = 2 never comes here, and would test the default. */
        if (!(given >> input & 1) && (!option_of(tool, input) || info->colUsed >> column & 1))
            unset = input;
    }
    info->idxNum = unset < 0 ? given : -1 - unset;
    info->estimatedCost = unset < 0 ? 1000 : 1e30;
    info->estimatedRows = 10;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **made) {
    (void)table;
    ToolCursor *cursor = malloc(sizeof(ToolCursor));
    if (!cursor) return SQLITE_NOMEM;
    *cursor = (ToolCursor){.rows = table_new()};
    *made = &cursor->base;
    return SQLITE_OK;
}

static void clear_cursor(ToolCursor *cursor) {
    for (int input = 0; input < MAX_INPUTS; input++) sqlite3_value_free(cursor->inputs[input]);
    table_free(&cursor->rows);
    *cursor = (ToolCursor){.base = cursor->base, .rows = table_new()};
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

static int run_tool(sqlite3_vtab_cursor *base, int plan, const char *name, int count,
                    sqlite3_value **values) {
    (void)name;
    ToolCursor *cursor = (ToolCursor *)base;
    ToolTable *table = (ToolTable *)base->pVtab;
    const Binding *binding = &table->binding;
    clear_cursor(cursor);
    if (plan < 0) return fail_input(table, -1 - plan);
    for (int i = 0; i < count; i++)
        if (sqlite3_value_type(values[i]) == SQLITE_NULL) return SQLITE_OK;
    Arguments arguments = {0};
    Error error;
    bool ok = true;
    for (int input = 0; ok && input < table->inputs; input++) {
        if (!(plan >> input & 1)) continue;
        sqlite3_value *value = *values++;
        cursor->inputs[input] = sqlite3_value_dup(value);
        const char *text = (const char *)sqlite3_value_text(value);
        const Cell cell =
            cell_span((Span){text ? text : "", text ? (size_t)sqlite3_value_bytes(value) : 0});
        cursor->call_digest += digest_row((uint64_t)input, &cell, 1);
        ok = take_input(option_of(binding->tool, input), cell.text, &arguments, &error);
    }
    ToolCall call = {.arguments = &arguments, .rows = &cursor->rows.sink, .from_sql = true};
    ok = ok && binding->host.run(binding->host.state, table->db, binding->tool, &call, &error);
    arguments_free(&arguments);
    return ok ? SQLITE_OK : fail_table(table, &error);
}

static int step_cursor(sqlite3_vtab_cursor *cursor) {
    ((ToolCursor *)cursor)->row++;
    return SQLITE_OK;
}

static int at_end(sqlite3_vtab_cursor *base) {
    const ToolCursor *cursor = (ToolCursor *)base;
    return cursor->row >= cursor->rows.height;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
    const ToolCursor *cursor = (ToolCursor *)base;
    const int input = column - (int)cursor->rows.sink.width;
    const Cell cell = input < 0 ? table_row(&cursor->rows, cursor->row)[column] : cell_null();
    if (input >= 0 && cursor->inputs[input]) sqlite3_result_value(result, cursor->inputs[input]);
    if (cell.type == CELL_INTEGER) sqlite3_result_int64(result, cell.integer);
    if (cell.type == CELL_REAL) sqlite3_result_double(result, cell.real);
    if (cell.type == CELL_TEXT)
        // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast
        sqlite3_result_text64(result, cell.text.start, cell.text.length, SQLITE_TRANSIENT,
                              SQLITE_UTF8);
    return SQLITE_OK;
}

/* SQLite tells the rows of the sides of an OR apart by this, so it must differ between calls. */
static int give_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
    const ToolCursor *cursor = (ToolCursor *)base;
    *rowid = (sqlite3_int64)(cursor->call_digest >> 2) + (sqlite3_int64)cursor->row;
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
    Buffer name = {0};
    tool_sql_name(tool, &name);
    Binding *binding = name.failed ? NULL : malloc(sizeof(Binding));
    if (binding) *binding = (Binding){tool, host};
    const int code = binding
                         ? sqlite3_create_module_v2(db, buffer_text(&name), &module, binding, free)
                         : SQLITE_NOMEM;
    buffer_free(&name);
    return code;
}
