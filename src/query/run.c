#include "ludex/query/run.h"

#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/query/definitions.h"
#include "ludex/query/diagnose.h"
#include "ludex/query/gaps.h"
#include "ludex/query/rescan.h"
#include "ludex/query/user_sql.h"

const char *sql_skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f;");
        const char *end = starts_with(at, "--") ? "\n" : starts_with(at, "/*") ? "*/" : NULL;
        if (!end) return at;
        const char *found = strstr(at + 2, end);
        at = found ? found + strlen(end) : at + strlen(at);
    }
}

/* Newer versions of sqlite3 write these in a dump, to make a table that SQLite makes by itself. */
static const char *skip_dump_idiom(const char *at) {
    static const char *const idioms[] = {
        "PRAGMA writable_schema=ON;\nCREATE TABLE IF NOT EXISTS sqlite_sequence(name,seq);",
        "PRAGMA writable_schema=OFF;"};
    for (size_t i = 0; i < COUNT_OF(idioms); i++)
        if (starts_with(at, idioms[i])) return sql_skip_blanks(at + strlen(idioms[i]));
    return at;
}

bool script_has_more(Script *script) {
    const char *text = buffer_text(&script->sql->text);
    script->at = (size_t)(skip_dump_idiom(sql_skip_blanks(text + script->at)) - text);
    return script->at < script->sql->text.length;
}

/* One statement on its way. */
typedef struct {
    Script *script;
    size_t start;
    sqlite3_stmt *statement;
    Permit permit;
    GapWatch gaps;
} Step;

/* Says which statement it was, if there are several. */
static bool fail_at_start(const Step *step, Error *error) {
    const char *text = buffer_text(&step->script->sql->text),
               *end = strchr(text + step->start, ';');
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
    if (sqlite3_prepare_v2(script->catalog->db, text + step->start, -1, &step->statement, &rest) !=
        SQLITE_OK)
        return step->permit.refused ? fail_refused(step, error)
                                    : user_sql_diagnose(script->catalog, sql, step->start, error);
    script->at = (size_t)(rest - text);
    if (!step->statement) return FAIL(error, "the SQL has no statement in it");
    if (script_has_more(script) && script->giving == GIVE_ONLY) {
        error_set(error, "a second statement, where there is room for one");
        return user_sql_place(sql, script->at, error);
    }
    /* SQLite does not call the authorizer for VACUUM, nor for an IF EXISTS that finds nothing to
     * do. */
    const bool reads = sqlite3_stmt_readonly(step->statement);
    const bool does_nothing = starts_with_any_case(text + step->start, "DROP") ||
                              starts_with_any_case(text + step->start, "CREATE");
    if (reads || step->permit.controls ||
        (script->giving != GIVE_ONLY && (step->permit.changes || does_nothing)))
        return true;
    error_set(error, "SQL cannot rewrite the catalog as a whole, and other files are read-only");
    return fail_at_start(step, error);
}

static bool execute(Step *step, Sink *rows, Error *error) {
    Script *script = step->script;
    const bool last = script->at == script->sql->text.length;
    parameters_list(step->statement, &script->wanted);
    if ((last && !script->lenient &&
         !parameters_check(script->arguments, &script->wanted, error)) ||
        !parameters_bind(step->statement, script->sql, script->arguments, error) ||
        !gaps_tell(script->catalog, &step->gaps, error))
        return false;
    const bool reads = sqlite3_stmt_readonly(step->statement);
    AUTO(rescan_end) RescanWatch rescans = {0};
    if (step->permit.reads) rescan_watch(&rescans, script->catalog, step->statement);
    Cursor *cursor = statement_cursor(script->catalog, step->statement, error);
    step->statement = NULL;
    const bool gives = cursor && cursor->width > 0 && (last || script->giving == GIVE_EACH);
    while (!gives && cursor_next(cursor)) continue;
    if (gives ? cursor_pour(cursor, rows, error) : cursor_close(cursor, error)) return true;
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
    if (!step->permit.drops || script->breakage.begun) return true;
    sqlite3_set_authorizer(catalog->db, NULL, NULL);
    const bool ok = breakage_begin(&script->breakage, catalog, "", error);
    permit_begin(&step->permit);
    return ok;
}

/* A definition can be checked only once it is made. If it fails then, so does its script, but the
 * user's transaction goes on: there it has to be taken back alone. */
static bool execute_and_check(Step *step, Sink *rows, Error *error) {
    const Catalog *catalog = step->script->catalog;
    const bool guarded = step->permit.defines && catalog->users_transaction;
    if (guarded && !run_own(step, "SAVEPOINT ludex_definition", error)) return false;
    const bool ok = execute(step, rows, error) &&
                    (definitions_check(&step->permit, error) || fail_at_start(step, error));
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
    AUTO(step_free) Step step = {.script = script, .start = script->at};
    step.permit = (Permit){.catalog = catalog,
                           .may_write = script->may_write,
                           .real_transactions = script->typed,
                           .observe = gaps_observe,
                           .state = &step.gaps};
    /* ANALYZE clears its figures before it asks whether it may run. */
    step.permit.defines =
        starts_with_any_case(buffer_text(&script->sql->text) + step.start, "ANALYZE");
    catalog->tool_calls = 0;
    sqlite3_db_config(catalog->db, SQLITE_DBCONFIG_ENABLE_FKEY, !catalog->foreign_keys_off, NULL);
    permit_begin(&step.permit);
    if (!prepare(&step, error) || !make_way(&step, error)) return false;
    if (!execute_and_check(&step, rows, error)) return false;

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
    if (!script->breakage.begun) return true;
    AUTO(buffer_free) Buffer lost = {0};
    if (!breakage_find(&script->breakage, script->catalog, "", &lost, error)) return false;
    tell_what_was_lost(script->catalog, &lost);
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
    Script script = {.catalog = catalog, .sql = sql, .arguments = arguments, .giving = GIVE_ONLY};
    const bool ok = script_run(&script, rows, error) &&
                    (rows->width > 0 || FAIL(error, "the SQL gives no columns; it takes a SELECT"));
    script_free(&script);
    return ok;
}
