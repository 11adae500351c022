#include "ludex/catalog/statement.h"

#include "ludex/base/embedded.h"
#include "ludex/base/memory.h"
#include "ludex/catalog/schema.h"

#include <stdarg.h>

typedef struct {
    Cursor cursor;
    Catalog *catalog;
    sqlite3_stmt *statement;
    Column *columns;
    Cell *cells;
    bool ended;
} Statement;

const char *internal_sql(const char *name) { return embedded_sql("sql/internal", name); }

void sql_add_name(Buffer *sql, const char *name) {
    buffer_add_quoted(sql, name, strlen(name), '"');
}

void sql_add_readable_name(Buffer *sql, const char *name) {
    Span rest = span_of(name), word;
    const bool plain = span_next_name(&rest, &word) && word.length == strlen(name) &&
                       !is_digit(*name) && !sqlite3_keyword_check(name, (int)word.length);
    if (plain) buffer_add_text(sql, name);
    else sql_add_name(sql, name);
}

/* How long the name of an attached database is, if this name starts with one and a dot; else 0. */
static size_t schema_length(const Catalog *catalog, const char *name) {
    const size_t length = strcspn(name, ".");
    if (!catalog->attached || name[length] != '.' || length >= NAME_SIZE) return 0;
    char schema[NAME_SIZE] = "";
    memcpy(schema, name, length);
    return sqlite3_db_readonly(catalog->db, schema) >= 0 ? length : 0;
}

void sql_add_source(const Catalog *catalog, Buffer *sql, const char *name) {
    const size_t length = schema_length(catalog, name);
    if (length > 0) {
        buffer_add_quoted(sql, name, length, '"');
        buffer_add_char(sql, '.');
    }
    sql_add_name(sql, length > 0 ? name + length + 1 : name);
}

const char *sql_skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f;");
        if (!starts_with(at, "--") && !starts_with(at, "/*")) return at;
        const char *end = *at == '-' ? "\n" : "*/";
        const char *found = strstr(at + 2, end);
        at = found ? found + strlen(end) : at + strlen(at);
    }
}

bool statement_prepare(Catalog *catalog, const Buffer *sql, sqlite3_stmt **statement,
                       Error *error) {
    if (!buffer_check(sql, error)) return false;
    const int code = sqlite3_prepare_v2(catalog->db, buffer_text(sql), -1, statement, NULL);
    return code == SQLITE_OK || fail_in_sqlite(catalog, error);
}

int statement_bind(sqlite3_stmt *statement, int number, const Cell *cell) {
    switch (cell->type) {
    case CELL_INTEGER: return sqlite3_bind_int64(statement, number, cell->integer);
    case CELL_REAL: return sqlite3_bind_double(statement, number, cell->real);
    case CELL_TEXT:
        return sqlite3_bind_text64(statement, number, cell->text.start, cell->text.length,
                                   SQLITE_STATIC, SQLITE_UTF8);
    case CELL_BLOB:
        return sqlite3_bind_blob64(statement, number, cell->text.start, cell->text.length,
                                   SQLITE_STATIC);
    default: return sqlite3_bind_null(statement, number);
    }
}

static const Cell *next_row(Cursor *cursor) {
    Statement *self = (Statement *)cursor;
    if (self->ended) return NULL;
    const int code = sqlite3_step(self->statement);
    if (code != SQLITE_ROW) {
        self->ended = true;
        cursor->failed = code != SQLITE_DONE && !fail_in_sqlite(self->catalog, &cursor->error);
        return NULL;
    }
    /* The connection belongs to one thread, so a column's value may be read in place. */
    for (size_t i = 0; i < cursor->width; i++)
        self->cells[i] = cell_of_value(sqlite3_column_value(self->statement, (int)i));
    return self->cells;
}

static void free_statement(Cursor *cursor) {
    Statement *self = (Statement *)cursor;
    sqlite3_finalize(self->statement);
    free(self->columns);
    free(self->cells);
    free(self);
}

static CellType declared_type(const char *declared) {
    for (CellType type = CELL_INTEGER; declared && type <= CELL_BLOB; type++)
        if (same_name(declared, cell_type_name(type))) return type;
    return CELL_NULL;
}

/* The names are copied, since SQLite frees its own if it has to prepare the statement again. */
static Column *columns_of(sqlite3_stmt *statement, size_t width, Error *error) {
    AUTO(free_pointer) Column *columns = allocate(width, sizeof(Column), error);
    if (!columns) return NULL;
    for (size_t i = 0; i < width; i++) {
        const char *name = sqlite3_column_name(statement, (int)i);
        columns[i] = (Column){.name = name ? name : "",
                              .type = declared_type(sqlite3_column_decltype(statement, (int)i))};
    }
    return columns_copy(columns, width, false, error);
}

Cursor *statement_cursor(Catalog *catalog, sqlite3_stmt *statement, Error *error) {
    Statement *self = allocate(1, sizeof(Statement), error);
    if (!self) {
        sqlite3_finalize(statement);
        return NULL;
    }
    const size_t width = (size_t)sqlite3_column_count(statement);
    self->catalog = catalog;
    self->statement = statement;
    self->columns = columns_of(statement, width, error);
    self->cells = allocate(width, sizeof(Cell), error);
    self->cursor = (Cursor){
        .next = next_row, .free = free_statement, .columns = self->columns, .width = width};
    if (self->columns && self->cells) return &self->cursor;
    free_statement(&self->cursor);
    return NULL;
}

Cursor *catalog_select(Catalog *catalog, const char *sql, Values values, Error *error) {
    sqlite3_stmt *statement = NULL;
    int code = sqlite3_prepare_v2(catalog->db, sql, -1, &statement, NULL);
    for (size_t i = 0; code == SQLITE_OK && i < values.count; i++)
        code = statement_bind(statement, (int)i + 1, &values.cells[i]);
    if (code == SQLITE_OK) return statement_cursor(catalog, statement, error);
    fail_in_sqlite(catalog, error);
    sqlite3_finalize(statement);
    return NULL;
}

Cursor *catalog_selectf(Catalog *catalog, Values values, Error *error, const char *format, ...) {
    va_list parts;
    va_start(parts, format);
    char *sql = sqlite3_vmprintf(format, parts);
    va_end(parts);
    if (!sql) error_set(error, "out of memory");
    Cursor *cursor = sql ? catalog_select(catalog, sql, values, error) : NULL;
    sqlite3_free(sql);
    return cursor;
}

Cursor *catalog_select_named(Catalog *catalog, const char *before, const char *name,
                             const char *after, Error *error) {
    AUTO(buffer_free) Buffer source = {0};
    sql_add_source(catalog, &source, name);
    if (!buffer_check(&source, error)) return NULL;
    return catalog_selectf(catalog, NO_VALUES, error, "%s%s%s", before, buffer_text(&source),
                           after);
}

Cursor *catalog_select_all(Catalog *catalog, const char *name, Error *error) {
    return catalog_select_named(catalog, "SELECT * FROM ", name, "", error);
}

static bool run_to_end(Cursor *cursor, Error *error) {
    while (cursor_next(cursor)) continue;
    return cursor_close(cursor, error);
}

bool catalog_run(Catalog *catalog, const char *sql, Values values, Error *error) {
    return run_to_end(catalog_select(catalog, sql, values, error), error);
}

bool catalog_pour(Catalog *catalog, const char *sql, Values values, Sink *rows, Error *error) {
    return cursor_pour(catalog_select(catalog, sql, values, error), rows, error);
}

bool catalog_run_named(Catalog *catalog, const char *before, const char *name, const char *after,
                       Error *error) {
    return run_to_end(catalog_select_named(catalog, before, name, after, error), error);
}

static bool first_integer(Cursor *cursor, int64_t *result, Error *error) {
    const Cell *row = cursor_next(cursor);
    *result = row ? as_integer(row[0]) : 0;
    return cursor_close(cursor, error);
}

bool catalog_integer(Catalog *catalog, const char *sql, Values values, int64_t *result,
                     Error *error) {
    return first_integer(catalog_select(catalog, sql, values, error), result, error);
}

bool catalog_text(Catalog *catalog, const char *sql, Values values, Buffer *result, Error *error) {
    AUTO(cursor_release) Cursor *cursor = catalog_select(catalog, sql, values, error);
    const Cell *row = cursor_next(cursor);
    if (row) buffer_add_text(result, as_text(row[0]));
    return cursor_check(cursor, error) && buffer_check(result, error);
}

bool catalog_has(Catalog *catalog, const char *name, bool *there, Error *error) {
    const Span schema = {name, schema_length(catalog, name)};
    Cursor *found =
        schema.length > 0
            ? catalog_select(catalog, "SELECT 1 FROM pragma_table_info(?2, ?1)",
                             VALUES(cell_span(schema), cell_text(name + schema.length + 1)), error)
            : catalog_select(catalog, internal_sql("has_rows_named"), VALUES(cell_text(name)),
                             error);
    *there = cursor_next(found) != NULL;
    return cursor_close(found, error);
}

bool catalog_count(Catalog *catalog, const char *name, int64_t *count, Error *error) {
    Cursor *found = catalog_select_named(catalog, "SELECT count(*) FROM ", name, UNORDERED, error);
    return first_integer(found, count, error);
}

bool sql_add_columns(Catalog *catalog, Buffer *sql, const char *table, const char *after,
                     Error *error) {
    static const char names[] = "SELECT name FROM pragma_table_info(?1)";
    Cursor *columns = catalog_select(catalog, names, VALUES(cell_text(table)), error);
    const char *separator = "";
    for (const Cell *column; (column = cursor_next(columns)); separator = ", ") {
        buffer_add_text(sql, separator);
        sql_add_name(sql, as_text(column[0]));
        buffer_add_text(sql, after);
    }
    return cursor_close(columns, error) && buffer_check(sql, error);
}

Cursor *catalog_select_stored(Catalog *catalog, const char *table, Error *error) {
    AUTO(buffer_free) Buffer sql = {0};
    if (!sql_add_columns(catalog, &sql, table, "", error)) return NULL;
    if (sql.length == 0) return catalog_select_all(catalog, table, error); /* to say it is gone */
    buffer_add_text(&sql, " FROM ");
    sql_add_name(&sql, table);
    if (!buffer_check(&sql, error)) return NULL;
    return catalog_selectf(catalog, NO_VALUES, error, "SELECT %s", buffer_text(&sql));
}
