#include "ludex/catalog/dependents.h"

#include "ludex/base/number.h"
#include "ludex/catalog/statement.h"

bool dependents_save(Catalog *catalog, const char *owner, const Schema *schema, Table *kept,
                     Error *error) {
    const char *sql = internal_sql("dependents");
    AUTO(cursor_release)
    Cursor *rows = catalog_select(catalog, sql, VALUES(cell_text(owner)), error);
    if (!rows) return false;
    if (kept->sink.width == 0 && !sink_begin(&kept->sink, rows->columns, rows->width, error))
        return false;
    for (Row row; cursor_row(rows, &row);) {
        if (schema && schema_find(schema, row_text(row, "name"))) continue;
        if (!sink_row(&kept->sink, row.cells, row.width, error)) return false;
    }
    return cursor_check(rows, error);
}

static bool can_prepare(Catalog *catalog, const char *before, const char *table, const char *after,
                        Error *error) {
    return cursor_close(catalog_select_named(catalog, before, table, after, error), error);
}

bool triggers_fit(Catalog *catalog, const char *table, Error *error) {
    AUTO(buffer_free) Buffer update = {0};
    buffer_add_text(&update, " SET ");
    if (!sql_add_columns(catalog, &update, table, " = NULL", error)) return false;
    /* All three are tried, since a view may take just one. */
    const bool inserts = can_prepare(catalog, "INSERT INTO ", table, " DEFAULT VALUES", error);
    const bool updates = can_prepare(catalog, "UPDATE ", table, buffer_text(&update), error);
    return can_prepare(catalog, "DELETE FROM ", table, "", error) && inserts && updates;
}

static bool add_fault(Breakage *self, const Buffer *fault, Error *error) {
    return buffer_check(fault, error) && lexicon_add(&self->faults, buffer_span(fault), error) >= 0;
}

bool dependents_restore(Breakage *breakage, const Table *kept, bool try_triggers, Error *error) {
    Catalog *catalog = breakage->catalog;
    /* Else an index on a column "x" that is gone would index the text 'x'. */
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_DQS_DDL, 0, NULL);
    for (size_t i = 0; i < kept->height; i++) {
        const Row object = table_named_row(kept, i);
        const char *name = row_text(object, "name"), *sql = row_text(object, "sql");
        const char *type = row_text(object, "type");
        const bool tried = try_triggers && same_text(type, "trigger");
        const bool made = catalog_run(catalog, sql, NO_VALUES, error);
        if (made && (!tried || triggers_fit(catalog, breakage->changed, error))) continue;
        if (error->kind != ERROR_IN_SQL) return false;
        AUTO(buffer_free) Buffer fault = {0};
        buffer_printf(&fault, "the %s %s could not be kept (%s). It was: %s", type, name,
                      error->message, sql);
        if (!add_fault(breakage, &fault, error)) return false;
        if (made && !catalog_run_named(catalog, "DROP TRIGGER ", name, "", error)) return false;
    }
    return true;
}

bool breakage_add_constraints(Breakage *breakage, Error *error) {
    AUTO(buffer_free) Buffer sql = {0}, fault = {0};
    const Values table = VALUES(cell_text(breakage->changed));
    if (!catalog_text(breakage->catalog, internal_sql("constrained_table"), table, &sql, error))
        return false;
    if (sql.length == 0) return true;
    buffer_printf(&fault,
                  "the constraints of %s were not kept; emptying it and --append would keep "
                  "them. It was: %s",
                  breakage->changed, buffer_text(&sql));
    return add_fault(breakage, &fault, error);
}

static bool find_dangling_rows(Breakage *self, const char *table, Error *error) {
    AUTO(cursor_release)
    Cursor *parents = catalog_select(self->catalog, internal_sql("dangling_rows"),
                                     VALUES(cell_text(table)), error);
    for (const Cell *parent; (parent = cursor_next(parents));) {
        const int64_t rows = as_integer(parent[1]);
        AUTO(buffer_free) Buffer fault = {0};
        buffer_printf(&fault,
                      "your table %s keeps %s row%s whose foreign key finds nothing in %s now; "
                      "PRAGMA foreign_key_check lists such rows",
                      table, with_commas(rows).text, plural(rows), as_text(parent[0]));
        if (!add_fault(self, &fault, error)) return false;
    }
    return cursor_check(parents, error);
}

static bool find_fault(Breakage *self, const char *name, bool is_view, Error *error) {
    Error cause;
    const bool works = is_view ? can_prepare(self->catalog, "SELECT * FROM ", name, "", &cause)
                               : triggers_fit(self->catalog, name, &cause);
    if (works) return is_view || find_dangling_rows(self, name, error);
    AUTO(buffer_free) Buffer fault = {0};
    buffer_printf(&fault,
                  is_view ? "your view %s cannot be read now: %s"
                          : "your table %s cannot be changed now: %s",
                  name, cause.message);
    return add_fault(self, &fault, error);
}

static bool find_faults(Breakage *self, Error *error) {
    AUTO(cursor_release)
    Cursor *others = catalog_select(self->catalog, internal_sql("users_objects"),
                                    VALUES(cell_text(self->changed)), error);
    for (const Cell *row; (row = cursor_next(others));)
        if (!find_fault(self, as_text(row[0]), row[1].integer, error)) return false;
    return cursor_check(others, error);
}

bool breakage_find(Breakage *breakage, Error *error) {
    const Catalog *catalog = breakage->catalog;
    if (catalog->missing && catalog->access < ACCESS_WRITE) return true;
    /* SQLite looks for the table that a foreign key refers to only while they are enforced. */
    int enforced = 0;
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, -1, &enforced);
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    const bool ok = find_faults(breakage, error);
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, enforced, NULL);
    return ok;
}

bool breakage_begin(Breakage *breakage, Catalog *catalog, const char *changed, Error *error) {
    *breakage = (Breakage){.catalog = catalog, .changed = changed};
    if (!breakage_find(breakage, error)) return false;
    breakage->before = breakage->faults.count;
    return true;
}

void breakage_free(Breakage *breakage) { lexicon_free(&breakage->faults); }

void breakage_tell(const Breakage *breakage) {
    for (int i = breakage->before; i < breakage->faults.count; i++)
        context_note(breakage->catalog->context, "%s", lexicon_word(&breakage->faults, i).start);
}
