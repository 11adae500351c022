/* One process answers many requests, and none leaves anything behind for the next. */
#include "support.h"

#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/console.h"
#include "ludex/cli/parse.h"
#include "ludex/query/host.h"
#include "ludex/query/run.h"
#include "ludex/write/writer.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static char folder[] = "/tmp/ludex-test-XXXXXX";
static int notes;

static int request(const char *typed) {
    size_t count = 0;
    Command *all = ludex_commands(&count, &last_error);
    Line line;
    OK(all && line_split(typed, &line, &last_error));
    const int status = cli_request(&(Commands){.at = all, .count = count}, line.count, line.words);
    line_free(&line);
    free(all);
    return status;
}

static bool press_ctrl_c(Call *call, Error *error) {
    raise(SIGINT);
    return context_continue(call->context, error);
}

static void ctrl_c_stops_one_request_and_not_the_next(void **state) {
    const Command stopped = {.usage = {.name = "stopped"}, .run = press_ctrl_c};
    const Commands commands = {.at = &stopped, .count = 1, .by_default = &stopped};
    signal(SIGINT, SIG_DFL);
    for (int turn = 0; turn < 2; turn++) {
        assert_int_equal(cli_request(&commands, 0, NULL), STATUS_SIGNAL + SIGINT);
        assert_int_equal(request("horse odds 1,2,3,4,5,6 -o /dev/null"), STATUS_DONE);
    }
}

static int64_t count_decks(Catalog *catalog) {
    int64_t decks = 0;
    OK(catalog_open(catalog, ACCESS_READ, &last_error) &&
       catalog_integer(catalog, "SELECT count(*) FROM dobble_decks", NO_VALUES, &decks,
                       &last_error));
    return decks;
}

static void a_resting_reader_holds_no_lock_and_sees_the_new_catalog(void **state) {
    Catalog reader = catalog_with_functions(&quiet_context, "ludex.db", 0);
    assert_int_equal(request("generate dobble -q --max-order 2"), STATUS_DONE);
    assert_int_equal(count_decks(&reader), 1);
    OK(catalog_run(&reader, "CREATE TEMP TABLE kept (x)", NO_VALUES, &last_error));

    catalog_rest(&reader);
    assert_int_equal(request("generate dobble -q --max-order 3 --wait 0"), STATUS_DONE);
    assert_int_equal(count_decks(&reader), 2);
    OK(catalog_run(&reader, "SELECT x FROM kept", NO_VALUES, &last_error));

    catalog_rest(&reader);
    unlink("ludex.db");
    assert_int_equal(request("generate dobble -q --max-order 4"), STATUS_DONE);
    assert_int_equal(count_decks(&reader), 3);
    catalog_close(&reader);
    unlink("ludex.db");
}

static void count_note(Context *context, const char *sentence) { notes++; }

static void each_statement_gives_the_notes_of_its_first_tool_call(void **state) {
    Context context;
    context_init(&context);
    context.note = count_note;
    Catalog catalog = catalog_with_functions(&context, "none.db", 0);
    UserSql sql = {0};
    user_sql_add(&sql, "the SQL",
                 span_of("SELECT valid FROM (SELECT '[[1,2],[1,3]]' AS deck UNION "
                         "SELECT '[[1,2],[2,3]]') AS t, dobble_check(t.deck)"));
    OK(catalog_open(&catalog, ACCESS_READ_IF_THERE, &last_error));
    for (int statement = 1; statement <= 3; statement++) {
        Table rows = table_new();
        OK(catalog_sql(&catalog, &sql, &(Arguments){0}, &rows.sink, &last_error));
        assert_int_equal(notes, statement);
        table_free(&rows);
    }
    user_sql_free(&sql);
    catalog_close(&catalog);
}

static void an_output_with_no_file_keeps_all_its_bytes(void **state) {
    enum { ROWS = 100000 };
    Output memory = {.context = &quiet_context, .name = "memory"};
    Sink *csv = writer_open(&memory, (Style){.format = FORMAT_CSV}, &last_error);
    OK(csv && sink_begin(csv, &(Column){.name = "n"}, 1, &last_error));
    for (int row = 0; row < ROWS; row++) OK(SINK_ROW(csv, &last_error, cell_integer(7)));
    OK(sink_end(csv, &last_error) && output_finish(&memory, &last_error));
    assert_int_equal(memory.pending.length, 2 + 2 * ROWS);
    sink_free(csv);
    output_close(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctrl_c_stops_one_request_and_not_the_next),
        cmocka_unit_test(a_resting_reader_holds_no_lock_and_sees_the_new_catalog),
        cmocka_unit_test(each_statement_gives_the_notes_of_its_first_tool_call),
        cmocka_unit_test(an_output_with_no_file_keeps_all_its_bytes),
    };
    if (!mkdtemp(folder) || chdir(folder) != 0) return 1;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    rmdir(folder);
    return failed;
}
