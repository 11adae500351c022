#include "ludex/query/describe.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/suggest.h"
#include "ludex/query/functions.h"

static const Column list_columns[] = {
    {"view", CELL_TEXT, "The name to query"},
    {"family", CELL_TEXT, "The family that it belongs to; NULL for your own"},
    {"rows", CELL_INTEGER, "How many rows it has"},
    {"description", CELL_TEXT, "What it holds"},
};

/* Counts are kept when the rows are stored; a catalog of ludex 1.0 has none. */
static bool read_counts(Catalog *catalog, Table *counts, Error *error) {
    bool there = false;
    if (!catalog_has(catalog, "catalog_count_rows", &there, error)) return false;
    return !there ||
           catalog_pour(catalog, internal_sql("recorded_counts"), NO_VALUES, &counts->sink, error);
}

static Cell recorded_count(const Table *counts, const char *view) {
    for (size_t i = 0; i < counts->height; i++)
        if (same_text(as_text(table_row(counts, i)[0]), view)) return table_row(counts, i)[1];
    return cell_null();
}

static bool list_view(Catalog *catalog, Row view, Cell count, bool counting, Sink *rows,
                      Error *error) {
    const char *name = row_text(view, "name");
    Cell description = row_cell(view, "description");
    Error fault; /* one broken view must not hide the others */
    if (counting && count.type == CELL_NULL) {
        int64_t counted = 0;
        if (catalog_count(catalog, name, &counted, error)) {
            count = cell_integer(counted);
        } else {
            if (error->kind != ERROR_IN_SQL) return false;
            error_set(&fault, "Cannot be read: %s", error->message);
            description = cell_text(fault.message);
        }
    }
    return SINK_ROW(rows, error, cell_text(name), row_cell(view, "family"), count, description);
}

static bool list_all(Catalog *catalog, bool counting, Sink *rows, Error *error) {
    AUTO(table_free) Table counts = table_new();
    if (!read_counts(catalog, &counts, error)) return false;
    const char *sql = internal_sql("public_names");
    AUTO(cursor_release) Cursor *views = catalog_select(catalog, sql, NO_VALUES, error);
    if (!views || !sink_begin(rows, list_columns, COUNT_OF(list_columns), error)) return false;
    for (Row view; cursor_row(views, &view);) {
        const Cell count = recorded_count(&counts, row_text(view, "name"));
        if (!list_view(catalog, view, count, counting, rows, error)) return false;
    }
    return cursor_check(views, error);
}

bool catalog_list(Catalog *catalog, Sink *rows, Error *error) {
    return list_all(catalog, true, rows, error);
}

bool catalog_list_uncounted(Catalog *catalog, Sink *rows, Error *error) {
    return list_all(catalog, false, rows, error);
}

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

/* Takes over the outline's buffers. */
static bool list_outline(Outline outline, Sink *rows, Error *error) {
    AUTO(buffer_free) Buffer name = outline.name, arguments = outline.arguments;
    if (!buffer_check(&name, error) || !buffer_check(&arguments, error)) return false;
    return SINK_ROW(rows, error, cell_buffer(&name), cell_text(outline.kind),
                    arguments.length ? cell_buffer(&arguments) : cell_null(),
                    cell_text(outline.summary));
}

bool functions_list(Sink *rows, Error *error) {
    static const Column columns[] = {
        {"function", CELL_TEXT, "Its name in SQL"},
        {"kind", CELL_TEXT, "aggregate, scalar, or table for one that goes after FROM"},
        {"arguments", CELL_TEXT, "What goes in its parentheses"},
        {"description", CELL_TEXT, "What it gives"}};
    if (!sink_begin(rows, columns, COUNT_OF(columns), error)) return false;
    for (const Function *function = functions; function->name; function++)
        if (!list_outline(outline_of_function(function), rows, error)) return false;
    for (size_t i = 0; tool_numbered(i); i++)
        if (!list_outline(outline_of_tool(tool_numbered(i)), rows, error)) return false;
    return true;
}

static bool begin_description(Sink *rows, Error *error) {
    static const Column columns[] = {{"column", CELL_TEXT, "The column's name"},
                                     {"type", CELL_TEXT, "The type of its values"},
                                     {"description", CELL_TEXT, "What it means"}};
    return sink_begin(rows, columns, COUNT_OF(columns), error);
}

static bool describe_column(Column column, Sink *rows, Error *error) {
    const char *type = column.type ? cell_type_name(column.type) : NULL;
    return SINK_ROW(rows, error, cell_text(column.name), cell_text(type),
                    cell_text(column.description));
}

/* Begins with a row for the call itself. Takes over the outline's buffers. */
static bool describe_call(Outline outline, Sink *rows, Error *error) {
    AUTO(buffer_free) Buffer call = outline.name, arguments = outline.arguments;
    buffer_printf(&call, "(%s)", buffer_text(&arguments));
    if (!buffer_check(&call, error) || !begin_description(rows, error)) return false;
    return describe_column((Column){buffer_text(&call), outline.type, outline.summary}, rows,
                           error);
}

static bool describe_input(const Tool *tool, int input, Sink *rows, Error *error) {
    const Option *option = tool_input_option(tool, input);
    AUTO(buffer_free) Buffer name = {0}, help = {0};
    tool_input_name(tool, input, &name);
    CellType type = CELL_TEXT;
    if (option) {
        const bool flag = option->kind == OPTION_FLAG;
        buffer_printf(&help, "Option, %s: %s", flag ? "0|1" : option->value, option->help);
        if (option->preset) buffer_printf(&help, " (default %s)", option->preset);
        if (flag || option->kind == OPTION_INTEGER) type = CELL_INTEGER;
        if (option->kind == OPTION_REAL) type = CELL_REAL;
    } else {
        buffer_printf(&help, "Input: as in 'ludex %s %s', but never a file", tool->usage.name,
                      tool->usage.words);
    }
    if (!buffer_check(&name, error) || !buffer_check(&help, error)) return false;
    return describe_column((Column){buffer_text(&name), type, buffer_text(&help)}, rows, error);
}

static bool describe_tool(const Tool *tool, Sink *rows, Error *error) {
    if (!describe_call(outline_of_tool(tool), rows, error)) return false;
    for (size_t i = 0; i < tool->width; i++)
        if (!describe_column(tool->columns[i], rows, error)) return false;
    for (int input = 0; input < (int)tool->sql_words || tool_input_option(tool, input); input++)
        if (!describe_input(tool, input, rows, error)) return false;
    for (size_t i = tool->width; i < tool->width + tool->extras; i++) {
        char name[64];
        Column extra = tool->columns[i];
        extra.name = sqlite3_snprintf(sizeof name, name, "extra_%s", extra.name);
        if (!describe_column(extra, rows, error)) return false;
    }
    return true;
}

static bool describe_function(const Function *function, Sink *rows, Error *error) {
    if (!describe_call(outline_of_function(function), rows, error)) return false;
    if (function->column && !describe_column(*function->column, rows, error)) return false;
    for (int i = 0; i < function_argument_count(function); i++)
        if (!describe_column(*function->arguments[i], rows, error)) return false;
    return true;
}

static void add_links(const Family *family, const char *view, const char *column, Buffer *out) {
    const char *before = "; joins ";
    for (const Link *link = family ? family->links : NULL; link && link->view; link++) {
        if (!same_name(link->view, view) || !same_text(link->column, column)) continue;
        buffer_printf(out, "%s%s.%s", before, link->target_view, link->target_column);
        before = " and ";
    }
}

static bool describe_view(Catalog *catalog, const char *view, Sink *rows, Error *error) {
    AUTO(cursor_release)
    Cursor *sample = catalog_select_named(catalog, "SELECT * FROM ", view, " LIMIT 1", error);
    const Cell *first = cursor_next(sample);
    if (!sample || !begin_description(rows, error)) return false;
    const Family *family = family_owning(view);
    for (size_t i = 0; i < sample->width; i++) {
        Column column = sample->columns[i];
        if (column.type == CELL_NULL && first) column.type = first[i].type; /* a computed column */
        AUTO(buffer_free) Buffer meaning = {0};
        const Values names = VALUES(cell_text(view), cell_text(column.name));
        if (!catalog_text(catalog, internal_sql("column_description"), names, &meaning, error))
            return false;
        const bool described = meaning.length > 0;
        add_links(family, view, column.name, &meaning);
        column.description = described ? buffer_text(&meaning) : NULL;
        if (!buffer_check(&meaning, error) || !describe_column(column, rows, error)) return false;
    }
    return cursor_check(sample, error);
}

static bool describe_family(Catalog *catalog, const Family *family, Sink *rows, Error *error) {
    static const Column columns[] = {{"property", CELL_TEXT, "What is said"},
                                     {"value", CELL_NULL, "Its value for this family"}};
    const Values name = VALUES(cell_text(family->name));
    AUTO(cursor_release)
    Cursor *found = catalog_select(catalog, internal_sql("family_facts"), name, error);
    const Cell *row = cursor_next(found);
    if (!row) return cursor_check(found, error) && fail_no_family(family, catalog->path, error);
    if (!sink_begin(rows, columns, COUNT_OF(columns), error)) return false;
    for (size_t i = 0; i < found->width; i++)
        if (!SINK_ROW(rows, error, cell_text(found->columns[i].name), row[i])) return false;
    return true;
}

bool catalog_describe(Catalog *catalog, const char *name, Sink *rows, Error *error) {
    bool is_table = false;
    if (!catalog_has(catalog, name, &is_table, error)) return false;
    const Tool *tool = tool_named_in_sql(name);
    const Function *function = function_named(name);
    if (tool && !is_table) return describe_tool(tool, rows, error);
    if (function && !is_table) return describe_function(function, rows, error);
    if (catalog->missing) return fail_no_catalog(catalog, error);
    const Family *family = family_named(name);
    if (family) return describe_family(catalog, family, rows, error);
    if (catalog_require(catalog, name, error)) return describe_view(catalog, name, rows, error);
    /* A name without an underscore is more likely a family's. */
    Nearest nearest = nearest_to(span_of(name));
    for (size_t i = 0; families[i]; i++) nearest_offer(&nearest, families[i]->name);
    if (!strchr(name, '_') && nearest.close) family_find(name, error);
    return false;
}
