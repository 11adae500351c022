#include "ludex/query/describe.h"

#include "ludex/catalog/families.h"
#include "ludex/query/functions.h"

static const Column list_columns[] = {
    {"function", CELL_TEXT, "Its name in SQL"},
    {"kind", CELL_TEXT, "aggregate, scalar, or table for one that goes after FROM"},
    {"arguments", CELL_TEXT, "What goes in its parentheses"},
    {"description", CELL_TEXT, "What it gives"},
};

/* What a function and a tool have in common. */
typedef struct {
    Buffer name, arguments;
    const char *kind, *summary;
    CellType type;
} Outline;

static Outline outline_of_function(const Function *function) {
    Outline outline = {.kind = "scalar", .summary = function->summary, .type = function->type};
    if (function->aggregate) outline.kind = "aggregate";
    if (function->table) outline.kind = "table";
    buffer_add_text(&outline.name, function->name);
    for (int i = 0; i < function_argument_count(function); i++) {
        buffer_separate(&outline.arguments, ", ");
        buffer_add_text(&outline.arguments, function->arguments[i]->name);
    }
    return outline;
}

static Outline outline_of_tool(const Tool *tool) {
    Outline outline = {.kind = "table", .summary = tool->usage.summary};
    tool_sql_name(tool, &outline.name);
    for (size_t i = 0; i < tool->sql_words; i++) {
        buffer_separate(&outline.arguments, ", ");
        tool_input_name(tool, (int)i, &outline.arguments);
    }
    return outline;
}

/* Frees the outline. */
static bool list_outline(Outline outline, Sink *rows, Error *error) {
    const bool ok =
        buffer_check(&outline.name, error) && buffer_check(&outline.arguments, error) &&
        SINK_ROW(rows, error, cell_buffer(&outline.name), cell_text(outline.kind),
                 outline.arguments.length ? cell_buffer(&outline.arguments) : cell_null(),
                 cell_text(outline.summary));
    buffer_free(&outline.name);
    buffer_free(&outline.arguments);
    return ok;
}

bool functions_list(Sink *rows, Error *error) {
    bool ok = sink_begin(rows, list_columns, COUNT_OF(list_columns), error);
    for (const Function *function = functions; ok && function->name; function++)
        ok = list_outline(outline_of_function(function), rows, error);
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; ok && tool && *tool; tool++)
            ok = list_outline(outline_of_tool(*tool), rows, error);
    return ok;
}

static bool describe_column(const Column *column, Sink *rows, Error *error) {
    return SINK_ROW(rows, error, cell_text(column->name),
                    cell_text(column->type ? cell_type_name(column->type) : NULL),
                    cell_text(column->description));
}

/* Frees both buffers. */
static bool describe_built(Buffer *name, CellType type, Buffer *description, Sink *rows,
                           Error *error) {
    const Column column = {buffer_text(name), type, buffer_text(description)};
    const bool ok = buffer_check(name, error) && buffer_check(description, error) &&
                    describe_column(&column, rows, error);
    buffer_free(name);
    buffer_free(description);
    return ok;
}

/* Frees the outline. */
static bool describe_call(Outline outline, Sink *rows, Error *error) {
    Buffer summary = {0};
    buffer_add_text(&summary, outline.summary);
    buffer_printf(&outline.name, "(%s)", buffer_text(&outline.arguments));
    buffer_free(&outline.arguments);
    return describe_built(&outline.name, outline.type, &summary, rows, error);
}

static bool describe_argument(const Tool *tool, int input, Sink *rows, Error *error) {
    Buffer name = {0}, description = {0};
    tool_input_name(tool, input, &name);
    buffer_printf(&description, "Input: as in 'ludex %s %s', but never a file", tool->usage.name,
                  tool->usage.words);
    return describe_built(&name, CELL_TEXT, &description, rows, error);
}

static bool describe_option(const Tool *tool, int input, Sink *rows, Error *error) {
    const Option *option = tool_input_option(tool, input);
    Buffer name = {0}, description = {0};
    tool_input_name(tool, input, &name);
    const bool flag = option->kind == OPTION_FLAG;
    buffer_printf(&description, "Option, %s: %s", flag ? "0|1" : option->value, option->help);
    if (option->preset) buffer_printf(&description, " (default %s)", option->preset);
    CellType type = CELL_TEXT;
    if (flag || option->kind == OPTION_INTEGER) type = CELL_INTEGER;
    if (option->kind == OPTION_REAL) type = CELL_REAL;
    return describe_built(&name, type, &description, rows, error);
}

static bool describe_tool(const Tool *tool, Sink *rows, Error *error) {
    bool ok = describe_call(outline_of_tool(tool), rows, error);
    for (size_t i = 0; ok && i < tool->width; i++)
        ok = describe_column(&tool->columns[i], rows, error);
    int input = 0;
    while (ok && input < (int)tool->sql_words) ok = describe_argument(tool, input++, rows, error);
    while (ok && tool_input_option(tool, input)) ok = describe_option(tool, input++, rows, error);
    return ok;
}

bool function_describe(const char *name, Sink *rows, Error *error) {
    const Tool *tool = tool_named_in_sql(name);
    if (tool) return describe_tool(tool, rows, error);
    const Function *function = function_named(name);
    if (!function) return FAIL(error, "no such function: %.80s", name);
    bool ok = describe_call(outline_of_function(function), rows, error);
    if (ok && function->column) ok = describe_column(function->column, rows, error);
    for (int i = 0; ok && i < function_argument_count(function); i++)
        ok = describe_column(function->arguments[i], rows, error);
    return ok;
}
