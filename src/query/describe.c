#include "ludex/query/describe.h"

#include "ludex/catalog/families.h"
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
    return catalog_has(catalog, "catalog_count_rows", &there, error) &&
           (!there ||
            cursor_pour(catalog_select(catalog, internal_sql("recorded_counts"), NO_VALUES, error),
                        &counts->sink, error));
}

static bool list_one(Catalog *catalog, const Table *counts, const Cell *listed, bool counting,
                     Sink *rows, Error *error) {
    for (size_t i = 0; i < counts->height; i++)
        if (same_text(as_text(table_row(counts, i)[0]), as_text(listed[0])))
            return SINK_ROW(rows, error, listed[0], listed[1], table_row(counts, i)[1], listed[2]);
    if (!counting) return SINK_ROW(rows, error, listed[0], listed[1], cell_null(), listed[2]);
    int64_t count = 0;
    if (catalog_count(catalog, as_text(listed[0]), &count, error))
        return SINK_ROW(rows, error, listed[0], listed[1], cell_integer(count), listed[2]);
    /* One broken view must not hide the others. */
    Error cause = *error;
    error_place(&cause, "Cannot be read");
    return cause.kind == ERROR_IN_SQL &&
           SINK_ROW(rows, error, listed[0], listed[1], cell_null(), cell_text(cause.message));
}

static bool list_all(Catalog *catalog, bool counting, Sink *rows, Error *error) {
    Table counts = table_new();
    Cursor *names = read_counts(catalog, &counts, error)
                        ? catalog_select(catalog, internal_sql("public_names"), NO_VALUES, error)
                        : NULL;
    bool ok = names && sink_begin(rows, list_columns, COUNT_OF(list_columns), error);
    for (const Cell *row; ok && (row = cursor_next(names));)
        ok = list_one(catalog, &counts, row, counting, rows, error);
    table_free(&counts);
    return cursor_finish(names, ok, error);
}

bool catalog_list(Catalog *catalog, Sink *rows, Error *error) {
    return list_all(catalog, true, rows, error);
}

bool catalog_list_uncounted(Catalog *catalog, Sink *rows, Error *error) {
    return list_all(catalog, false, rows, error);
}

static void add_links(const char *view, const char *column, Buffer *description) {
    const Family *family = family_owning(view);
    const char *before = "; joins ";
    for (const Link *link = family ? family->links : NULL; link && link->view; link++) {
        if (!same_name(link->view, view) || !same_text(link->column, column)) continue;
        buffer_printf(description, "%s%s.%s", before, link->target_view, link->target_column);
        before = " and ";
    }
}

static bool describe_column(Catalog *catalog, const char *view, Column column, Sink *rows,
                            Error *error) {
    Cursor *found = catalog_select(catalog, internal_sql("column_description"),
                                   VALUES(cell_text(view), cell_text(column.name)), error);
    const Cell *row = cursor_next(found);
    Buffer description = {0};
    if (row) buffer_add_text(&description, as_text(row[0]));
    add_links(view, column.name, &description);
    const bool ok = found && buffer_check(&description, error) &&
                    SINK_ROW(rows, error, cell_text(column.name),
                             cell_text(column.type ? cell_type_name(column.type) : NULL),
                             row ? cell_buffer(&description) : cell_null());
    buffer_free(&description);
    return cursor_finish(found, ok, error);
}

static bool begin_description(Sink *rows, Error *error) {
    static const Column columns[] = {{"column", CELL_TEXT, "The column's name"},
                                     {"type", CELL_TEXT, "The type of its values"},
                                     {"description", CELL_TEXT, "What it means"}};
    return sink_begin(rows, columns, COUNT_OF(columns), error);
}

static bool describe_view(Catalog *catalog, const char *view, Sink *rows, Error *error) {
    Cursor *sample = catalog_select_named(catalog, "SELECT * FROM ", view, " LIMIT 1", error);
    const Cell *first = cursor_next(sample);
    bool ok = sample && begin_description(rows, error);
    for (size_t i = 0; ok && i < sample->width; i++) {
        Column column = sample->columns[i];
        if (column.type == CELL_NULL && first) column.type = first[i].type; /* a computed column */
        ok = describe_column(catalog, view, column, rows, error);
    }
    return cursor_finish(sample, ok, error);
}

static bool describe_family(Catalog *catalog, const Family *family, Sink *rows, Error *error) {
    static const Column columns[] = {{"property", CELL_TEXT, "What is said"},
                                     {"value", CELL_NULL, "Its value for this family"}};
    Cursor *found = catalog_select(catalog, internal_sql("family_facts"),
                                   VALUES(cell_text(family->name)), error);
    const Cell *row = cursor_next(found);
    bool ok = !row || sink_begin(rows, columns, COUNT_OF(columns), error);
    for (size_t i = 0; ok && row && i < found->width; i++)
        ok = SINK_ROW(rows, error, cell_text(found->columns[i].name), row[i]);
    return cursor_finish(found, ok, error) && (row || fail_no_family(family, catalog->path, error));
}

bool catalog_describe(Catalog *catalog, const char *name, Sink *rows, Error *error) {
    bool is_table = false;
    if (!catalog_has(catalog, name, &is_table, error)) return false;
    if (!is_table && is_ludex_function(name))
        return begin_description(rows, error) && function_describe(name, rows, error);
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
