#include "ludex/catalog/dependents.h"

#include "ludex/base/number.h"
#include "ludex/catalog/statement.h"

bool dependents_save(Catalog *catalog, const char *owner, const Schema *schema, Table *kept,
                     Error *error) {
    Cursor *rows =
        catalog_select(catalog, internal_sql("dependents"), VALUES(cell_text(owner)), error);
    bool ok = rows &&
              (kept->sink.width > 0 || sink_begin(&kept->sink, rows->columns, rows->width, error));
    for (const Cell *row; ok && (row = cursor_next(rows));)
        ok = (schema && schema_find(schema, as_text(row[DEPENDENT_NAME]))) ||
             sink_row(&kept->sink, row, rows->width, error);
    return cursor_finish(rows, ok, error);
}

static bool can_prepare(Catalog *catalog, const char *before, const char *table, const char *after,
                        Error *error) {
    return cursor_close(catalog_select_named(catalog, before, table, after, error), error);
}

bool triggers_fit(Catalog *catalog, const char *table, Error *error) {
    Cursor *columns = catalog_select(catalog, "SELECT name FROM pragma_table_info(?1)",
                                     VALUES(cell_text(table)), error);
    Buffer update = {0};
    for (const Cell *row; (row = cursor_next(columns));) {
        buffer_add_text(&update, update.length == 0 ? " SET " : ", ");
        sql_add_name(&update, as_text(row[0]));
        buffer_add_text(&update, " = NULL");
    }
    bool ok = cursor_close(columns, error) && buffer_check(&update, error);
    if (ok) { /* all three are tried, since a view may take just one */
        ok &= can_prepare(catalog, "INSERT INTO ", table, " DEFAULT VALUES", error);
        ok &= can_prepare(catalog, "UPDATE ", table, buffer_text(&update), error);
        ok &= can_prepare(catalog, "DELETE FROM ", table, "", error);
    }
    buffer_free(&update);
    return ok;
}

bool dependents_restore(Catalog *catalog, const Table *kept, const char *table, bool try_triggers,
                        Buffer *lost, Error *error) {
    /* Else an index on a column "x" that is gone would index the text 'x'. */
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_DQS_DDL, 0, NULL);
    for (size_t i = 0; i < kept->height; i++) {
        const Cell *object = table_row(kept, i);
        const char *name = as_text(object[DEPENDENT_NAME]), *sql = as_text(object[DEPENDENT_SQL]);
        const bool trigger = same_text(as_text(object[DEPENDENT_TYPE]), "trigger");
        const bool made = catalog_run(catalog, sql, NO_VALUES, error);
        if (made && (!trigger || !try_triggers || triggers_fit(catalog, table, error))) continue;
        if (error->kind != ERROR_IN_SQL) return false;
        buffer_printf(lost, "the %s %s could not be kept (%s). It was: %s",
                      as_text(object[DEPENDENT_TYPE]), name, error->message, sql);
        buffer_add_char(lost, '\0');
        if (made && !catalog_run_named(catalog, "DROP TRIGGER ", name, "", error)) return false;
    }
    return buffer_check(lost, error);
}

static bool add_fault(Lexicon *faults, Buffer *sentence, Error *error) {
    return buffer_check(sentence, error) && lexicon_add(faults, buffer_span(sentence), error) >= 0;
}

static bool find_dangling_rows(Catalog *catalog, const char *table, Lexicon *faults, Error *error) {
    AUTO(cursor_release)
    Cursor *parents =
        catalog_select(catalog, internal_sql("dangling_rows"), VALUES(cell_text(table)), error);
    for (const Cell *parent; (parent = cursor_next(parents));) {
        const int64_t rows = as_integer(parent[1]);
        AUTO(buffer_free) Buffer sentence = {0};
        buffer_printf(&sentence,
                      "your table %s keeps %s row%s whose foreign key finds nothing in %s now; "
                      "PRAGMA foreign_key_check lists such rows",
                      table, with_commas(rows).text, plural(rows), as_text(parent[0]));
        if (!add_fault(faults, &sentence, error)) return false;
    }
    return cursor_check(parents, error);
}

static bool find_fault(Catalog *catalog, const char *name, bool is_view, Lexicon *faults,
                       Error *error) {
    Error cause;
    const bool works = is_view ? can_prepare(catalog, "SELECT * FROM ", name, "", &cause)
                               : triggers_fit(catalog, name, &cause);
    if (works) return is_view || find_dangling_rows(catalog, name, faults, error);
    AUTO(buffer_free) Buffer sentence = {0};
    buffer_printf(&sentence,
                  is_view ? "your view %s cannot be read now: %s"
                          : "your table %s keeps its rows, but cannot be changed now: %s",
                  name, cause.message);
    return add_fault(faults, &sentence, error);
}

static bool find_faults(Catalog *catalog, const char *name, Lexicon *faults, Error *error) {
    if (catalog->missing && catalog->access < ACCESS_WRITE) return true;
    /* SQLite looks for the table that a foreign key refers to only while they are enforced. */
    int enforced = 0;
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, -1, &enforced);
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    AUTO(cursor_release)
    Cursor *others =
        catalog_select(catalog, internal_sql("users_objects"), VALUES(cell_text(name)), error);
    bool ok = true;
    for (const Cell *row; ok && (row = cursor_next(others));)
        ok = find_fault(catalog, as_text(row[0]), row[1].integer, faults, error);
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, enforced, NULL);
    return ok && cursor_check(others, error);
}

bool breakage_begin(Breakage *breakage, Catalog *catalog, const char *name, Error *error) {
    if (!find_faults(catalog, name, &breakage->faults, error)) return false;
    breakage->before = breakage->faults.count;
    breakage->begun = true;
    return true;
}

bool breakage_find(Breakage *breakage, Catalog *catalog, const char *name, Buffer *lost,
                   Error *error) {
    if (!find_faults(catalog, name, &breakage->faults, error)) return false;
    for (int i = breakage->before; i < breakage->faults.count; i++) {
        const Span fault = lexicon_word(&breakage->faults, i);
        buffer_add(lost, fault.start, fault.length + 1);
    }
    return buffer_check(lost, error);
}

void breakage_free(Breakage *breakage) { lexicon_free(&breakage->faults); }

void tell_what_was_lost(const Catalog *catalog, const Buffer *lost) {
    for (size_t at = 0; at < lost->length; at += strlen(lost->bytes + at) + 1)
        context_note(catalog->context, "%s", lost->bytes + at);
}
