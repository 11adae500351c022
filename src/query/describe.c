#include "ludex/query/describe.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/suggest.h"

static const Column list_columns[] = {
    {"view", CELL_TEXT, "The name to query"},
    {"family", CELL_TEXT, "The family that it belongs to; NULL for your own"},
    {"rows", CELL_INTEGER, "How many rows it has"},
    {"description", CELL_TEXT, "What it holds"},
};

static bool list_one(Catalog *catalog, const Cell *listed, Sink *rows, Error *error) {
    Cursor *count =
        catalog_select_named(catalog, "SELECT count(*) FROM ", as_text(listed[0]), "", error);
    const Cell *row = cursor_next(count);
    const Cell number = row ? row[0] : cell_null();
    if (cursor_close(count, error))
        return SINK_ROW(rows, error, listed[0], listed[1], number, listed[2]);
    /* One broken view must not hide the others. */
    Error cause = *error;
    error_place(&cause, "Cannot be read");
    return cause.kind == ERROR_IN_SQL &&
           SINK_ROW(rows, error, listed[0], listed[1], number, cell_text(cause.message));
}

bool catalog_list(Catalog *catalog, Sink *rows, Error *error) {
    Cursor *names = catalog_select(catalog, internal_sql("public_names"), NO_VALUES, error);
    bool ok = names && sink_begin(rows, list_columns, COUNT_OF(list_columns), error);
    for (const Cell *row; ok && (row = cursor_next(names));)
        ok = list_one(catalog, row, rows, error);
    return cursor_finish(names, ok, error);
}

static bool describe_column(Catalog *catalog, const char *view, Column column, Sink *rows,
                            Error *error) {
    Cursor *found = catalog_select(catalog, internal_sql("column_description"),
                                   VALUES(cell_text(view), cell_text(column.name)), error);
    const Cell *row = cursor_next(found);
    const bool ok = found && SINK_ROW(rows, error, cell_text(column.name),
                                      cell_text(column.type ? cell_type_name(column.type) : NULL),
                                      row ? row[0] : cell_null());
    return cursor_finish(found, ok, error);
}

static bool describe_view(Catalog *catalog, const char *view, Sink *rows, Error *error) {
    static const Column columns[] = {{"column", CELL_TEXT, "The column's name"},
                                     {"type", CELL_TEXT, "The type of its values"},
                                     {"description", CELL_TEXT, "What it means"}};
    Cursor *sample = catalog_select_named(catalog, "SELECT * FROM ", view, " LIMIT 1", error);
    const Cell *first = cursor_next(sample);
    bool ok = sample && sink_begin(rows, columns, COUNT_OF(columns), error);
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
    const Family *family = family_named(name);
    if (family) return describe_family(catalog, family, rows, error);
    if (catalog_require(catalog, name, error)) return describe_view(catalog, name, rows, error);
    Error as_family; /* a name without an underscore is more likely a family's */
    if (!strchr(name, '_') && !family_find(name, &as_family) &&
        strstr(as_family.message, "did you mean"))
        *error = as_family;
    return false;
}
