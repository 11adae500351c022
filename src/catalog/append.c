#include "ludex/catalog/user_table.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/catalog/permit.h"
#include "ludex/catalog/statement.h"
#include "ludex/rows/table.h"

typedef struct {
    Sink sink;
    Catalog *catalog;
    const char *table;
    Delivery *delivery;
    Affinity *affinities;
    Permit permit; /* for the triggers */
    sqlite3_stmt *insert;
    char (*texts)[NUMBER_SIZE];
    int64_t added;
    int64_t orphan; /* the row since which a foreign key has lacked its parent; 0 for none */
} Appender;

static void appender_free(Appender *self) {
    sqlite3_finalize(self->insert);
    permit_end(&self->permit);
    free(self->affinities);
    free(self->texts);
}

static bool mentions(const char *type, const char *part) {
    while (*type && !starts_with_any_case(type, part)) type++;
    return *type != '\0';
}

/* The rules, in their order, are those of https://www.sqlite.org/datatype3.html, section 3.1. */
static Affinity affinity_of(const char *type) {
    if (mentions(type, "INT")) return AFFINITY_INTEGER;
    if (mentions(type, "CHAR") || mentions(type, "CLOB") || mentions(type, "TEXT"))
        return AFFINITY_TEXT;
    if (mentions(type, "BLOB") || !*type) return AFFINITY_NONE;
    if (mentions(type, "REAL") || mentions(type, "FLOA") || mentions(type, "DOUB"))
        return AFFINITY_REAL;
    return AFFINITY_NUMERIC;
}

/* Finds the table's column for one of the delivery's, by its own name or else by its original. */
static bool find_column(const Cursor *shape, Delivery *delivery, size_t i, size_t *index,
                        Error *error) {
    Column *column = &delivery->columns[i];
    *index = i; /* most often they come in the same order */
    if (i < shape->width && same_name(shape->columns[i].name, column->name)) return true;
    if (columns_find(shape->columns, shape->width, span_of(column->name), index, error))
        return true;
    column->name = delivery->original[i].name;
    Error ignored;
    return columns_find(shape->columns, shape->width, span_of(column->name), index, &ignored);
}

static bool match_columns(Appender *self, Error *error) {
    static const CellType types[] = {[AFFINITY_INTEGER] = CELL_INTEGER,
                                     [AFFINITY_REAL] = CELL_REAL,
                                     [AFFINITY_TEXT] = CELL_TEXT,
                                     [AFFINITY_NUMERIC] = CELL_NULL};
    static const char sql[] = "SELECT type FROM pragma_table_xinfo(?1) WHERE hidden <> 1";
    AUTO(cursor_release) Cursor *shape = catalog_select_all(self->catalog, self->table, error);
    if (!shape) return false;
    AUTO(table_free) Table declared = table_new();
    if (!catalog_pour(self->catalog, sql, VALUES(cell_text(self->table)), &declared.sink, error))
        return false;
    for (size_t i = 0, index = 0; i < self->sink.width; i++) {
        if (!find_column(shape, self->delivery, i, &index, error))
            return FAIL_AT(error, "cannot append to %.80s", self->table);
        self->affinities[i] = affinity_of(as_text(declared.cells[index]));
        self->delivery->columns[i].type = types[self->affinities[i]];
    }
    return true;
}

static bool prepare_insert(Appender *self, Error *error) {
    AUTO(buffer_free) Buffer sql = {0};
    buffer_add_text(&sql, "INSERT INTO ");
    sql_add_name(&sql, self->table);
    for (size_t i = 0; i < self->sink.width; i++) {
        buffer_add_text(&sql, i == 0 ? " (" : ", ");
        sql_add_name(&sql, self->delivery->columns[i].name);
    }
    for (size_t i = 0; i < self->sink.width; i++)
        buffer_add_text(&sql, i == 0 ? ") VALUES (?" : ", ?");
    buffer_add_char(&sql, ')');
    return statement_prepare(self->catalog, &sql, &self->insert, error);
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
    AUTO(appender_free) Appender self = {.catalog = catalog, .table = table, .delivery = delivery};
    self.sink = (Sink){.row = add_row, .width = width};
    self.permit = (Permit){.catalog = catalog, .may_write = true};
    self.affinities = allocate(width, sizeof(Affinity), error);
    self.texts = allocate(width, NUMBER_SIZE, error);
    if (!self.affinities || !self.texts) return false;
    const int changes = sqlite3_total_changes(catalog->db);
    int64_t before = 0, after = 0;
    if (!catalog_count(catalog, table, &before, error)) return false;
    if (!match_columns(&self, error) || !prepare_with_keys(&self, error)) return false;
    if (!delivery->pour(delivery->source, self.affinities, &self.sink, error)) return false;
    if (!catalog_count(catalog, table, &after, error)) return false;
    if (self.orphan > 0) {
        error_set(error, "a FOREIGN KEY there, or further on, refers to no row of its table");
        return fail_at_row(&self, self.orphan, error);
    }
    *count = (Appended){.added = self.added,
                        .ignored = self.sink.rows - self.added,
                        .removed = before + self.added - after,
                        .elsewhere = sqlite3_total_changes(catalog->db) - changes - self.added};
    return true;
}
