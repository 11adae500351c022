#include "ludex/catalog/statement.h"

#include "ludex/base/embedded.h"
#include "ludex/base/memory.h"
#include "ludex/catalog/connection.h"
#include "ludex/catalog/schema.h"

#include <stdio.h>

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
    char schema[NAME_SIZE];
    snprintf(schema, sizeof schema, "%.*s", (int)length, name);
    return catalog->attached && name[length] == '.' && sqlite3_db_readonly(catalog->db, schema) >= 0
               ? length
               : 0;
}

void sql_add_source(const Catalog *catalog, Buffer *sql, const char *name) {
    const size_t length = schema_length(catalog, name);
    if (length > 0) {
        buffer_add_quoted(sql, name, length, '"');
        buffer_add_char(sql, '.');
    }
    sql_add_name(sql, length > 0 ? name + length + 1 : name);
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

static Cell cell_of(sqlite3_value *value) {
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER) return cell_integer(sqlite3_value_int64(value));
    if (type == SQLITE_FLOAT) return cell_real(sqlite3_value_double(value));
    if (type == SQLITE_NULL) return cell_null();
    const char *bytes =
        type == SQLITE_TEXT ? (const char *)sqlite3_value_text(value) : sqlite3_value_blob(value);
    return (Cell){.type = type == SQLITE_TEXT ? CELL_TEXT : CELL_BLOB,
                  .text = {bytes ? bytes : "", bytes ? (size_t)sqlite3_value_bytes(value) : 0}};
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
        self->cells[i] = cell_of(sqlite3_column_value(self->statement, (int)i));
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
    Column *columns = allocate(width, sizeof(Column), error);
    if (!columns) return NULL;
    for (size_t i = 0; i < width; i++) {
        const char *name = sqlite3_column_name(statement, (int)i);
        columns[i] = (Column){.name = name ? name : "",
                              .type = declared_type(sqlite3_column_decltype(statement, (int)i))};
    }
    Column *copy = columns_copy(columns, width, false, error);
    free(columns);
    return copy;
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

Cursor *catalog_select_named(Catalog *catalog, const char *before, const char *name,
                             const char *after, Error *error) {
    Buffer sql = {0};
    buffer_add_text(&sql, before);
    sql_add_source(catalog, &sql, name);
    buffer_add_text(&sql, after);
    Cursor *cursor = buffer_check(&sql, error)
                         ? catalog_select(catalog, buffer_text(&sql), NO_VALUES, error)
                         : NULL;
    buffer_free(&sql);
    return cursor;
}

static bool run_to_end(Cursor *cursor, Error *error) {
    while (cursor_next(cursor)) continue;
    return cursor_close(cursor, error);
}

bool catalog_run(Catalog *catalog, const char *sql, Values values, Error *error) {
    return run_to_end(catalog_select(catalog, sql, values, error), error);
}

bool catalog_run_named(Catalog *catalog, const char *before, const char *name, const char *after,
                       Error *error) {
    return run_to_end(catalog_select_named(catalog, before, name, after, error), error);
}

bool catalog_integer(Catalog *catalog, const char *sql, Values values, int64_t *result,
                     Error *error) {
    Cursor *cursor = catalog_select(catalog, sql, values, error);
    const Cell *row = cursor_next(cursor);
    *result = row ? as_integer(row[0]) : 0;
    return cursor_close(cursor, error);
}

bool catalog_has(Catalog *catalog, const char *name, bool *there, Error *error) {
    int64_t found = 0;
    const size_t length = schema_length(catalog, name);
    const bool ok =
        length > 0
            ? catalog_integer(catalog, "SELECT 1 FROM pragma_table_info(?2, ?1)",
                              VALUES(cell_span((Span){name, length}), cell_text(name + length + 1)),
                              &found, error)
            : catalog_integer(catalog, internal_sql("has_rows_named"), VALUES(cell_text(name)),
                              &found, error);
    *there = found != 0;
    return ok;
}

bool catalog_count(Catalog *catalog, const char *name, int64_t *count, Error *error) {
    Cursor *found = catalog_select_named(catalog, "SELECT count(*) FROM ", name, UNORDERED, error);
    const Cell *row = cursor_next(found);
    *count = row ? as_integer(row[0]) : 0;
    return cursor_close(found, error);
}

Cursor *catalog_select_stored(Catalog *catalog, const char *table, Error *error) {
    Cursor *columns = catalog_select(catalog, "SELECT name FROM pragma_table_info(?1)",
                                     VALUES(cell_text(table)), error);
    Buffer head = {0};
    for (const Cell *column; (column = cursor_next(columns));) {
        buffer_add_text(&head, head.length == 0 ? "SELECT " : ", ");
        sql_add_name(&head, as_text(column[0]));
    }
    buffer_add_text(&head, head.length == 0 ? "SELECT * FROM "
                                            : " FROM "); /* the first fails, naming the table */
    Cursor *rows = cursor_close(columns, error) && buffer_check(&head, error)
                       ? catalog_select_named(catalog, buffer_text(&head), table, "", error)
                       : NULL;
    buffer_free(&head);
    return rows;
}
