#include "ludex/catalog/dependents.h"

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

bool dependents_find_broken(Catalog *catalog, const char *name, Lexicon *broken, Error *error) {
    /* SQLite looks for the table that a foreign key refers to only while they are enforced. */
    int enforced = 0;
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, -1, &enforced);
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    Cursor *others =
        catalog_select(catalog, internal_sql("users_objects"), VALUES(cell_text(name)), error);
    bool ok = true;
    for (const Cell *row; ok && (row = cursor_next(others));) {
        const char *other = as_text(row[0]);
        const bool is_view = row[1].integer;
        Error cause;
        const bool works = is_view ? can_prepare(catalog, "SELECT * FROM ", other, "", &cause)
                                   : triggers_fit(catalog, other, &cause);
        if (works) continue;
        Buffer sentence = {0};
        buffer_printf(&sentence,
                      is_view ? "your view %s cannot be read now: %s"
                              : "your table %s keeps its rows, but cannot be changed now: %s",
                      other, cause.message);
        ok = buffer_check(&sentence, error) &&
             lexicon_add(broken, buffer_span(&sentence), error) >= 0;
        buffer_free(&sentence);
    }
    ok = cursor_finish(others, ok, error);
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, enforced, NULL);
    return ok;
}
