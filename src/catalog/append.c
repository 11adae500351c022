#include "ludex/catalog/append.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/catalog/permit.h"
#include "ludex/catalog/statement.h"
#include "ludex/rows/table.h"

typedef struct {
    Sink sink;
    Catalog *catalog;
    const char *table;
    const Delivery *delivery;
    Affinity *affinities;
    Permit permit; /* for the triggers */
    sqlite3_stmt *insert;
    char (*texts)[NUMBER_SIZE];
    int64_t added;
    int64_t orphan; /* the row since which a foreign key has lacked its parent; 0 for none */
} Appender;

static bool mentions(const char *type, const char *part) {
    while (*type && !starts_with_any_case(type, part)) type++;
    return *type != '\0';
}

/* The rules in their order: https://www.sqlite.org/datatype3.html#determination_of_column_affinity
 */
static Affinity affinity_of(const char *type) {
    if (mentions(type, "INT")) return AFFINITY_INTEGER;
    if (mentions(type, "CHAR") || mentions(type, "CLOB") || mentions(type, "TEXT"))
        return AFFINITY_TEXT;
    if (mentions(type, "BLOB") || !*type) return AFFINITY_NONE;
    if (mentions(type, "REAL") || mentions(type, "FLOA") || mentions(type, "DOUB"))
        return AFFINITY_REAL;
    return AFFINITY_NUMERIC;
}

static bool match_columns(Appender *self, Delivery *delivery, Error *error) {
    static const CellType types[] = {[AFFINITY_INTEGER] = CELL_INTEGER,
                                     [AFFINITY_REAL] = CELL_REAL,
                                     [AFFINITY_TEXT] = CELL_TEXT,
                                     [AFFINITY_NUMERIC] = CELL_NULL};
    Table declared = table_new();
    Cursor *shape = catalog_select_named(self->catalog, "SELECT * FROM ", self->table, "", error);
    bool ok =
        shape &&
        cursor_pour(catalog_select(self->catalog,
                                   "SELECT type FROM pragma_table_xinfo(?1) WHERE hidden <> 1",
                                   VALUES(cell_text(self->table)), error),
                    &declared.sink, error);
    for (size_t i = 0; ok && i < delivery->width; i++) {
        Column *column = &delivery->columns[i];
        size_t index = i; /* most often they come in the same order */
        Error as_typed;
        if ((i >= shape->width || !same_name(shape->columns[i].name, column->name)) &&
            !columns_find(shape->columns, shape->width, span_of(column->name), &index, error)) {
            column->name = delivery->typed[i].name;
            ok = columns_find(shape->columns, shape->width, span_of(column->name), &index,
                              &as_typed) ||
                 FAIL_AT(error, "cannot append to %.80s", self->table);
        }
        if (!ok) break;
        self->affinities[i] = affinity_of(as_text(declared.cells[index]));
        column->type = types[self->affinities[i]];
    }
    table_free(&declared);
    return cursor_finish(shape, ok, error);
}

static bool prepare_insert(Appender *self, Error *error) {
    Catalog *catalog = self->catalog;
    Buffer sql = {0};
    buffer_add_text(&sql, "INSERT INTO ");
    sql_add_name(&sql, self->table);
    for (size_t i = 0; i < self->sink.width; i++) {
        buffer_add_text(&sql, i == 0 ? " (" : ", ");
        sql_add_name(&sql, self->delivery->columns[i].name);
    }
    for (size_t i = 0; i < self->sink.width; i++)
        buffer_add_text(&sql, i == 0 ? ") VALUES (?" : ", ?");
    buffer_add_char(&sql, ')');
    const bool ok =
        buffer_check(&sql, error) &&
        (sqlite3_prepare_v2(catalog->db, buffer_text(&sql), -1, &self->insert, NULL) == SQLITE_OK ||
         fail_in_sqlite(catalog, error));
    buffer_free(&sql);
    return ok;
}

/* Foreign keys are checked at the end, since a row may refer to one further down. SQLite cannot
 * check one that refers to a view, or to a column that is no key. */
static bool prepare_with_keys(Appender *self, Error *error) {
    Catalog *catalog = self->catalog;
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    if (!catalog_run(catalog, "PRAGMA defer_foreign_keys = ON", NO_VALUES, error)) return false;
    permit_begin(&self->permit);
    if (prepare_insert(self, error)) return true;
    if (self->permit.refused) {
        *error = self->permit.refusal;
        return false;
    }
    const Error cause = *error;
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, 0, NULL);
    if (cause.kind != ERROR_IN_SQL || !prepare_insert(self, error)) return false;
    context_note(catalog->context, "the foreign keys of %s cannot be checked: %s", self->table,
                 cause.message);
    return true;
}

/* SQLite would quietly make 7 of '007' in a column of numbers, and cut a real's digits in one of
 * text. */
static bool fit_cell(const Appender *self, size_t column, Cell *cell, Error *error) {
    const Affinity affinity = self->affinities[column];
    const char *name = self->delivery->columns[column].name;
    if (affinity == AFFINITY_TEXT && cell->type == CELL_REAL) {
        char *text = self->texts[column];
        *cell = cell_span((Span){text, real_format(cell->real, exact_digits(cell->real), text)});
    }
    if (affinity == AFFINITY_REAL && cell->type == CELL_INTEGER &&
        !integer_fits_real(cell->integer))
        return FAIL(
            error,
            "the column %.80s holds reals, and would round %s; store these rows in another table",
            name, with_commas(cell->integer).text);
    if (cell->type != CELL_TEXT || affinity == AFFINITY_TEXT || affinity == AFFINITY_NONE)
        return true;
    const Span bare = span_trim(cell->text);
    double number = 0;
    if (affinity == AFFINITY_NUMERIC && !real_parse(bare.start, bare.length, '.', &number))
        return true;
    return FAIL(error,
                "the column %.80s holds numbers, and '%.*s' is text; mend it, or store these rows "
                "in another table",
                name, SPAN_SHOWN(cell->text));
}

static bool fail_at_row(const Appender *self, int64_t row, Error *error) {
    return FAIL_AT(error, "nothing was added to %.80s, because of row %s", self->table,
                   with_commas(row).text);
}

static bool add_row(Sink *sink, const Cell *cells, Error *error) {
    Appender *self = (Appender *)sink;
    Catalog *catalog = self->catalog;
    int code = SQLITE_OK;
    for (size_t i = 0; code == SQLITE_OK && i < sink->width; i++) {
        Cell cell = cells[i];
        if (!fit_cell(self, i, &cell, error)) return fail_at_row(self, sink->rows + 1, error);
        code = statement_bind(self->insert, (int)i + 1, &cell);
    }
    const bool ok = (code == SQLITE_OK && sqlite3_step(self->insert) == SQLITE_DONE) ||
                    fail_in_sqlite(catalog, error);
    sqlite3_reset(self->insert);
    if (!ok) return error->kind == ERROR_IN_SQL && fail_at_row(self, sink->rows + 1, error);
    self->added += sqlite3_changes(catalog->db);
    int orphans = 0, unused = 0;
    sqlite3_db_status(catalog->db, SQLITE_DBSTATUS_DEFERRED_FKS, &orphans, &unused, 0);
    if (orphans == 0) self->orphan = 0;
    else if (self->orphan == 0) self->orphan = sink->rows + 1;
    return context_continue(catalog->context, error);
}

bool catalog_append(Catalog *catalog, const char *table, Delivery *delivery, Appended *count,
                    Error *error) {
    const size_t width = delivery->width;
    Appender self = {.sink = {.row = add_row, .width = width},
                     .catalog = catalog,
                     .table = table,
                     .delivery = delivery,
                     .permit = {.catalog = catalog, .may_write = true}};
    const int changes = sqlite3_total_changes(catalog->db);
    int64_t before = 0, after = 0;
    bool ok = catalog_count(catalog, table, &before, error) &&
              (self.affinities = allocate(width, sizeof(Affinity), error)) &&
              (self.texts = allocate(width, NUMBER_SIZE, error)) &&
              match_columns(&self, delivery, error) && prepare_with_keys(&self, error) &&
              delivery->pour(delivery, self.affinities, &self.sink, error) &&
              catalog_count(catalog, table, &after, error);
    if (ok && self.orphan > 0) {
        error_set(error, "a FOREIGN KEY there, or further on, refers to no row of its table");
        ok = fail_at_row(&self, self.orphan, error);
    }
    *count = (Appended){self.added, self.sink.rows - self.added, before + self.added - after,
                        sqlite3_total_changes(catalog->db) - changes - self.added};
    sqlite3_finalize(self.insert);
    permit_end(&self.permit);
    free(self.affinities);
    free(self.texts);
    return ok;
}
