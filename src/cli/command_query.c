/* The commands that read the catalog's rows. */
#include "ludex/catalog/open.h"
#include "ludex/catalog/user_table.h"
#include "ludex/cli/command.h"
#include "ludex/query/describe.h"
#include "ludex/query/query.h"
#include "ludex/query/saved.h"

static const Option queries_option = {
    .name = "queries", .help = "list the saved queries instead, with their parameters"};

static const Option functions_option = {
    .name = "functions", .help = "list the SQL functions that ludex adds instead, with the tools"};

static bool run_list(Call *call, Error *error) {
    if (option_given(&call->arguments, &functions_option))
        return option_given(&call->arguments, &queries_option)
                   ? FAIL(error, "--functions and --queries are two lists; give one of them")
                   : functions_list(call->destination.rows, error);
    if (option_given(&call->arguments, &queries_option))
        return saved_list(call->context, call->destination.rows, error);
    return catalog_open(call->catalog, ACCESS_READ, error) &&
           catalog_list(call->catalog, call->destination.rows, error);
}

const Command list_command = {
    .usage = {.name = "list",
              .words = "",
              .summary = "List the views, with row counts and a line on each.",
              .details = "Your own tables and views in the catalog come last.",
              .example = "ludex list",
              .options = OPTIONS(&queries_option, &functions_option)},
    .rows = ROWS_TRIMMED,
    .run = run_list,
};

/* The SQL is printed as it is, to be copied, unless a flag asks for rows. */
static bool describe_saved(Call *call, const char *name, Error *error) {
    static const Column columns[] = {{"query", CELL_TEXT, "Its name"},
                                     {"sql", CELL_TEXT, "Its text"}};
    Destination *destination = &call->destination;
    UserSql sql = {0};
    bool ok = saved_load(&sql, call->context, name, error) && buffer_check(&sql.text, error);
    if (first_given(&call->arguments,
                    OPTIONS(&format_option, &output_option, &into_option, &columns_option))) {
        ok = ok && sink_begin(destination->rows, columns, COUNT_OF(columns), error) &&
             SINK_ROW(destination->rows, error, cell_text(name + 1), cell_buffer(&sql.text));
    } else {
        output_add_lines(destination->output, buffer_text(&sql.text));
    }
    user_sql_free(&sql);
    return ok;
}

static bool run_describe(Call *call, Error *error) {
    if (call->arguments.words[0][0] == '@')
        return describe_saved(call, call->arguments.words[0], error);
    return catalog_describe(call->catalog, call->arguments.words[0], call->destination.rows, error);
}

const Command describe_command = {
    .usage = {.name = "describe",
              .words = "VIEW|FAMILY|FUNCTION|@SAVED",
              .least_words = 1,
              .most_words = 1,
              .summary = "Explain a view, a family or an SQL function, or print a saved query.",
              .example = "ludex describe horse_boards"},
    .access = ACCESS_READ_IF_THERE,
    .rows = ROWS_TRIMMED,
    .run = run_describe,
};

static bool run_query(Call *call, Error *error) {
    if (call->destination.writer)
        writer_set_title(call->destination.writer, call->arguments.words[0]);
    return catalog_query(call->catalog, call->arguments.words[0], &call->arguments,
                         call->destination.rows, error);
}

const Command query_command = {
    .usage = {.name = "query",
              .words = "VIEW",
              .least_words = 1,
              .most_words = 1,
              .summary = "Filter, rank and sort the rows of a view or table.",
              .details = "Expressions are SQL, so text goes in single quotes. Ranking comes after "
                         "filtering, and "
                         "rows with no value rank last.",
              .example = "ludex query horse_boards --where 'scratches = 4' --rank-by l2 --limit 5 "
                         "--columns label,l2",
              .options = OPTIONS(QUERY_OPTIONS)},
    .access = ACCESS_READ,
    .attaches = true,
    .rows = ROWS_WHOLE,
    .run = run_query,
};
