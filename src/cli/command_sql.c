#include "ludex/catalog/open.h"
#include "ludex/cli/command.h"
#include "ludex/cli/groups.h"
#include "ludex/query/saved.h"
#include "ludex/read/flags.h"
#include "ludex/read/input.h"

enum { MAX_SQL = 16 << 20 };

static bool read_sql(Call *call, UserSql *sql, Error *error) {
    const char *word = call->arguments.words[0];
    if (word[0] == '@' && !names_file(word)) return saved_load(word, sql, &call->arguments, error);
    /* A name like that with no file behind it is a mistyped name, not a statement. */
    const bool meant_as_file = ends_with_any_case(word, ".sql") && !strpbrk(word, " \n");
    if (!names_file(word) && !meant_as_file) {
        user_sql_add(sql, "the SQL", span_of(word));
        return true;
    }
    Input input;
    Buffer text = {0};
    const bool ok = input_open(&input, call->context, word,
                               option_text(&call->arguments, &encoding_option), error) &&
                    input_read_all(&input, MAX_SQL, &text, error);
    user_sql_add(sql, input.name, buffer_span(&text));
    input_close(&input);
    buffer_free(&text);
    return ok;
}

/* The catalog is opened after the SQL is read, so that slow typing holds no lock. */
static bool run_sql(Call *call, Error *error) {
    UserSql sql = {0};
    const bool ok =
        read_sql(call, &sql, error) && catalog_open(&call->catalog, ACCESS_READ_IF_THERE, error) &&
        catalog_sql(&call->catalog, &sql, &call->arguments, call->destination.rows, error);
    if (ok && call->catalog.missing && option_given(&call->arguments, &db_option))
        context_note(call->context, "there is no catalog at %s, so this ran without one",
                     call->catalog.path);
    user_sql_free(&sql);
    return ok;
}

const Command sql_command = {
    .usage = {.name = "sql",
              .words = "SQL|FILE|-|@SAVED",
              .least_words = 1,
              .most_words = 1,
              .summary = "Run one read-only SQL statement.",
              .details = "The statement may be typed, in a file, on standard input, or one of "
                         "those that 'ludex list --queries' shows. It can "
                         "write neither the "
                         "catalog nor any file.\nEvery tool is a function here, even with no "
                         "catalog, and its options are columns: SELECT * FROM horse_odds('3 6 8 11 "
                         "14 17') WHERE arg_scratches = 0",
              .example = "ludex sql 'SELECT solutions, count(*) FROM cube_assemblies WHERE size = "
                         ":n GROUP BY 1' --param n=4",
              .options = OPTIONS(&param_option, &encoding_option)},
    .rows = ROWS_TRIMMED,
    .run = run_sql,
};
