#include "ludex/query/run.h"

#include "ludex/base/number.h"
#include "ludex/catalog/open.h"
#include "ludex/query/watch.h"

bool script_has_more(Script *script) {
    const char *text = buffer_text(&script->sql->text);
    script->at = (size_t)(sql_skip_blanks(text + script->at) - text);
    return script->at < script->sql->text.length;
}

static int find_sequence_table(void *found, int action, const char *name, const char *second,
                               const char *schema, const char *view) {
    (void)second, (void)schema, (void)view;
    if (action == SQLITE_CREATE_TABLE) *(bool *)found = same_name(name, "sqlite_sequence");
    /* SQLite asks about the new row of its schema before it asks about the table. */
    return action == SQLITE_INSERT ? SQLITE_OK : SQLITE_IGNORE;
}

/* A newer dump turns writable_schema on to create sqlite_sequence, which SQLite has made by itself.
 * Without that setting the name is refused before the authorizer hears of it, so the statement is
 * shown to an empty database in memory, where it is not run. */
static bool skip_sequence_table(Script *script) {
    const char *text = buffer_text(&script->sql->text), *rest = NULL;
    sqlite3 *scratch = NULL;
    sqlite3_stmt *statement = NULL;
    bool found = false;
    if (sqlite3_open(":memory:", &scratch) == SQLITE_OK) {
        sqlite3_db_config(scratch, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
        sqlite3_set_authorizer(scratch, find_sequence_table, &found);
        if (sqlite3_prepare_v2(scratch, text + script->at, -1, &statement, &rest) != SQLITE_OK)
            found = false;
    }
    sqlite3_finalize(statement);
    sqlite3_close(scratch);
    if (found) script->at = (size_t)(rest - text);
    return found;
}

/* One statement on its way. */
typedef struct {
    Script *script;
    size_t start;
    sqlite3_stmt *statement;
    Permit permit;
    Watch watch;
} Step;

/* Says which statement it was, if there are several. */
static bool fail_at_start(const Step *step, Error *error) {
    const char *text = buffer_text(&step->script->sql->text);
    const char *end = strchr(text + step->start, ';');
    const bool alone = sql_skip_blanks(text) == text + step->start &&
                       (!end || !*sql_skip_blanks(end) || !text[step->script->at]);
    return !alone && user_sql_place(step->script->sql, step->start, error);
}

static bool fail_refused(const Step *step, Error *error) {
    *error = step->permit.refusal;
    return fail_at_start(step, error);
}

static bool prepare(Step *step, Error *error) {
    Script *script = step->script;
    const UserSql *sql = script->sql;
    const char *text = buffer_text(&sql->text), *rest = NULL;
    sqlite3 *db = script->catalog->db;
    if (sqlite3_prepare_v2(db, text + step->start, -1, &step->statement, &rest) != SQLITE_OK) {
        if (step->permit.refused) return fail_refused(step, error);
        return user_sql_diagnose(script->catalog, sql, step->start, error);
    }
    script->at = (size_t)(rest - text);
    if (!step->statement) return FAIL(error, "the SQL has no statement in it");
    if (script_has_more(script) && script->giving == GIVE_ONLY) {
        error_set(error, "a second statement, where there is room for one");
        return user_sql_place(sql, script->at, error);
    }
    if (sqlite3_stmt_readonly(step->statement) || step->permit.controls) return true;
    /* SQLite does not call the authorizer for VACUUM, nor for an IF EXISTS with nothing to do. */
    const bool does_nothing = starts_with_any_case(text + step->start, "DROP") ||
                              starts_with_any_case(text + step->start, "CREATE");
    if (script->giving != GIVE_ONLY && (step->permit.changes || does_nothing)) return true;
    error_set(error, "SQL cannot rewrite the catalog as a whole, and other files are read-only");
    return fail_at_start(step, error);
}

static bool execute(Step *step, Sink *rows, Error *error) {
    Script *script = step->script;
    const bool last = script->at == script->sql->text.length;
    parameters_list(step->statement, &script->wanted);
    if (last && !script->lenient && !parameters_check(script->arguments, &script->wanted, error))
        return false;
    if (!parameters_bind(step->statement, script->sql, script->arguments, error)) return false;
    const bool reads = sqlite3_stmt_readonly(step->statement);
    if (step->permit.reads) watch_rescans(&step->watch, step->statement);
    Cursor *cursor = statement_cursor(script->catalog, step->statement, error);
    step->statement = NULL;
    const bool gives = cursor && cursor->width > 0 && (last || script->giving == GIVE_EACH);
    while (!gives && cursor_next(cursor)) continue;
    const bool done =
        gives ? watch_pour(&step->watch, cursor, rows, error) : cursor_close(cursor, error);
    watch_end(&step->watch);
    if (script->sql->skips_rows) step->watch.found_nothing = false;
    if (done) watch_tell_gaps(&step->watch);
    if (done) return true;
    if (step->permit.refused || (step->permit.lacks_write && !reads))
        return fail_refused(step, error);
    return error->kind == ERROR_IN_SQL && fail_at_start(step, error);
}

/* Runs a statement of ludex's own, which the user's permit has no say in. */
static bool run_own(Step *step, const char *sql, Error *error) {
    Catalog *catalog = step->script->catalog;
    sqlite3_set_authorizer(catalog->db, NULL, NULL);
    const bool ok = catalog_run(catalog, sql, NO_VALUES, error);
    permit_begin(&step->permit);
    return ok;
}

/* What must be done between preparing a statement and running it. */
static bool make_way(Step *step, Error *error) {
    Script *script = step->script;
    Catalog *catalog = script->catalog;
    const bool own_is_open = catalog_in_transaction(catalog) && !catalog->users_transaction;
    if (script->typed && step->permit.controls && own_is_open) {
        if (!run_own(step, "COMMIT", error)) return false;
        catalog->changed = false;
    }
    if (!step->permit.drops || script->breakage.catalog) return true;
    sqlite3_set_authorizer(catalog->db, NULL, NULL);
    const bool ok = breakage_begin(&script->breakage, catalog, "", error);
    permit_begin(&step->permit);
    return ok;
}

/* SQLite empties a table before it drops it, which sets off ON DELETE in the keys to it. */
static void tell_of_cascade(const Catalog *catalog, int64_t changes_before) {
    const int64_t changes = sqlite3_total_changes64(catalog->db) - changes_before;
    const int64_t elsewhere = changes - sqlite3_changes64(catalog->db);
    if (changes > 0 && elsewhere > 0)
        context_note(catalog->context,
                     "by ON DELETE, that DROP deleted or changed %s row%s that referred to the "
                     "table; 'ludex drop' leaves such rows alone",
                     with_commas(elsewhere).text, plural(elsewhere));
}

/* A definition can be checked only once it is made. If it fails then, so does its script, but the
 * user's transaction goes on: there it has to be taken back alone. */
static bool execute_and_check(Step *step, Sink *rows, Error *error) {
    const Catalog *catalog = step->script->catalog;
    const bool guarded = step->permit.defines && catalog->users_transaction;
    if (guarded && !run_own(step, "SAVEPOINT ludex_definition", error)) return false;
    const int64_t changes_before = sqlite3_total_changes64(catalog->db);
    const bool ok = execute(step, rows, error) &&
                    (definitions_check(&step->permit, error) || fail_at_start(step, error));
    if (ok && step->permit.drops) tell_of_cascade(catalog, changes_before);
    if (!guarded) return ok;
    Error ended; /* SQLite may have rolled back the whole transaction */
    if (!ok) run_own(step, "ROLLBACK TO ludex_definition", &ended);
    return run_own(step, "RELEASE ludex_definition", ok ? error : &ended) && ok;
}

static void step_free(Step *step) {
    sqlite3_finalize(step->statement);
    permit_end(&step->permit);
}

bool script_step(Script *script, Sink *rows, Error *error) {
    Catalog *catalog = script->catalog;
    if (script->after_writable_schema && skip_sequence_table(script)) return true;
    AUTO(step_free) Step step = {.script = script, .start = script->at, .watch.catalog = catalog};
    step.permit = (Permit){.catalog = catalog,
                           .may_write = script->may_write,
                           .real_transactions = script->typed,
                           .observe = watch_observe,
                           .state = &step.watch};
    /* ANALYZE clears its figures before it asks whether it may run. */
    step.permit.defines =
        starts_with_any_case(buffer_text(&script->sql->text) + step.start, "ANALYZE");
    catalog->tool_calls = 0;
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, !catalog->foreign_keys_off, NULL);
    permit_begin(&step.permit);
    if (!prepare(&step, error) || !make_way(&step, error)) return false;
    if (!execute_and_check(&step, rows, error)) return false;

    script->after_writable_schema = step.permit.sets_writable_schema;
    if (script->typed && step.permit.controls)
        catalog->users_transaction = catalog_in_transaction(catalog);
    catalog->changed |= step.permit.changes && !catalog->users_transaction;
    if (step.permit.commits && !script->begun) {
        error_set(error, "COMMIT has no BEGIN");
        return fail_at_start(&step, error);
    }
    script->begun = step.permit.begins || (script->begun && !step.permit.commits);
    return true;
}

bool script_finish(Script *script, Error *error) {
    if (script->begun) return FAIL(error, "BEGIN has no COMMIT, so the catalog is unchanged");
    if (!script->breakage.catalog) return true;
    if (!breakage_find(&script->breakage, error)) return false;
    breakage_tell(&script->breakage);
    return true;
}

bool script_run(Script *script, Sink *rows, Error *error) {
    if (!buffer_check(&script->sql->text, error)) return false;
    const char *text = buffer_text(&script->sql->text);
    if (strlen(text) < script->sql->text.length) {
        error_set(error, "a NUL byte; save the SQL as UTF-8 text");
        return user_sql_place(script->sql, strlen(text), error);
    }
    if (!script_has_more(script)) return FAIL(error, "the SQL has no statement in it");
    while (script_has_more(script))
        if (!script_step(script, rows, error)) return false;
    return script_finish(script, error);
}

void script_free(Script *script) {
    buffer_free(&script->wanted);
    breakage_free(&script->breakage);
}

bool catalog_sql(Catalog *catalog, const UserSql *sql, const Arguments *arguments, Sink *rows,
                 Error *error) {
    AUTO(script_free) Script script = {catalog, sql, arguments, .giving = GIVE_ONLY};
    if (!script_run(&script, rows, error)) return false;
    return rows->width > 0 || FAIL(error, "the SQL gives no columns; it takes a SELECT");
}
