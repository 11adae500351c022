/* `ludex sql`. */
#include "ludex/catalog/open.h"
#include "ludex/catalog/user_table.h"
#include "ludex/cli/command.h"
#include "ludex/query/attach.h"
#include "ludex/query/run.h"
#include "ludex/query/saved.h"

const Option write_option = {.name = "write",
                             .help = "let SQL change your own tables, views, indexes and triggers"};

static bool check_has_rows(const Call *call, const Sink *rows, Error *error) {
    const Option *asks = first_given(&call->arguments, OPTIONS(&output_option, &into_option));
    if (rows->width > 0 || !asks) return true;
    return FAIL(error, "the last statement gives no rows for --%s; end with a SELECT", asks->name);
}

/* The rows wait until the changes are kept, since a reader that leaves early must not undo them. */
static bool run_writing(Call *call, Script *script, Error *error) {
    if (option_given(&call->arguments, &into_option))
        return FAIL(
            error,
            "--into does not go with --write; end the script with CREATE TABLE ... AS or INSERT");
    Sink *out = call->destination.rows;
    AUTO(table_free) Table rows = table_new();
    if (!script_run(script, &rows.sink, error)) return false;
    if (!check_has_rows(call, &rows.sink, error)) return false;
    if (rows.sink.width > 0 && !sink_begin(out, rows.columns, rows.sink.width, error)) return false;
    call->committed = catalog_commit(call->catalog, error);
    return call->committed && table_pour_rows(&rows, out, error);
}

static bool run_reading(Call *call, Script *script, Error *error) {
    Sink *rows = call->destination.rows;
    return script_run(script, rows, error) && check_has_rows(call, rows, error);
}

/* The catalog is opened after the SQL is read, so that slow typing holds no lock. */
static bool run_sql(Call *call, Error *error) {
    const Arguments *arguments = &call->arguments;
    Catalog *catalog = call->catalog;
    const bool writes = option_given(arguments, &write_option);
    AUTO(user_sql_free) UserSql sql = {0};
    if (!user_sql_read(&sql, call->context, arguments->words[0], arguments, error)) return false;
    const Access access = writes ? ACCESS_CREATE : ACCESS_READ_IF_THERE;
    if (!catalog_open_with(catalog, access, arguments, error)) return false;
    AUTO(script_free) Script script = {catalog, &sql, arguments, writes, .giving = GIVE_LAST};
    if (!(writes ? run_writing : run_reading)(call, &script, error)) return false;
    if (!catalog->missing) return true;
    if (writes) context_note(call->context, "made a new catalog at %s", catalog->path);
    else if (option_given(arguments, &db_option))
        context_note(call->context, "there is no catalog at %s, so this ran without one",
                     catalog->path);
    return true;
}

const Command sql_command = {
    .usage = {.name = "sql",
              .words = "SQL|FILE|-|@SAVED",
              .least_words = 1,
              .most_words = 1,
              .summary = "Run SQL, and give the rows of its last statement.",
              .details =
                  "The SQL may be typed, in a file, on standard input, or one of those that 'ludex "
                  "list --queries' shows. "
                  "It may keep TEMP tables and views. With --write it may change what is yours in "
                  "the catalog, all or nothing.\n"
                  "Every tool is a function here, even with no catalog, and its options are "
                  "columns: SELECT * FROM horse_odds('3 6 8 11 14 17') WHERE arg_scratches = 0",
              .example.command =
                  "sql 'SELECT solutions, count(*) FROM cube_assemblies WHERE size = "
                  ":n GROUP BY 1' --param n=4",
              .options = OPTIONS(&param_option, &write_option)},
    .attaches = true,
    .rows = ROWS_TRIMMED,
    .run = run_sql,
};
