/* The commands that read the catalog's rows. */
#include "ludex/catalog/open.h"
#include "ludex/catalog/user_table.h"
#include "ludex/cli/command.h"
#include "ludex/query/describe.h"
#include "ludex/query/look_up.h"
#include "ludex/query/query.h"
#include "ludex/query/saved.h"
#include "ludex/query/summary.h"

static const Option queries_option = {
    .name = "queries", .help = "list the saved queries instead, with their parameters"};

static const Option functions_option = {
    .name = "functions", .help = "list the SQL functions that ludex adds instead, with the tools"};

static bool run_list(Call *call, Error *error) {
    const bool functions = option_given(&call->arguments, &functions_option);
    const bool queries = option_given(&call->arguments, &queries_option);
    Sink *rows = call->destination.rows;
    if (functions && queries)
        return FAIL(error, "--functions and --queries are two lists; give one of them");
    if (functions) return functions_list(rows, error);
    if (queries) return saved_list(call->context, rows, error);
    return catalog_open(call->catalog, ACCESS_READ, error) &&
           catalog_list(call->catalog, rows, error);
}

const Command list_command = {
    .usage = {.name = "list",
              .words = "",
              .summary = "List the views, with row counts and a line on each.",
              .details = "Your own tables and views in the catalog come last.",
              .example.command = "list",
              .options = OPTIONS(&queries_option, &functions_option)},
    .rows = ROWS_TRIMMED,
    .run = run_list,
};

/* The SQL is printed as it is, to be copied, unless a flag asks for rows. */
static bool describe_saved(Call *call, const char *name, Error *error) {
    static const Column columns[] = {{"query", CELL_TEXT, "Its name"},
                                     {"sql", CELL_TEXT, "Its text"}};
    Destination *destination = &call->destination;
    AUTO(user_sql_free) UserSql sql = {0};
    if (!saved_load(&sql, call->context, name, error) || !buffer_check(&sql.text, error))
        return false;
    if (first_given(&call->arguments,
                    OPTIONS(&format_option, &output_option, &into_option, &columns_option)))
        return sink_begin(destination->rows, columns, COUNT_OF(columns), error) &&
               SINK_ROW(destination->rows, error, cell_text(name + 1), cell_buffer(&sql.text));
    output_add_lines(destination->output, buffer_text(&sql.text));
    return true;
}

static bool run_describe(Call *call, Error *error) {
    const char *name = call->arguments.words[0];
    if (name[0] == '@') return describe_saved(call, name, error);
    return catalog_describe(call->catalog, name, call->destination.rows, error);
}

const Command describe_command = {
    .usage = {.name = "describe",
              .words = "VIEW|FAMILY|FUNCTION|@SAVED",
              .least_words = 1,
              .most_words = 1,
              .summary = "Explain a view, a family or an SQL function, or print a saved query.",
              .example.command = "describe horse_boards"},
    .access = ACCESS_READ_IF_THERE,
    .rows = ROWS_TRIMMED,
    .run = run_describe,
};

static bool run_query(Call *call, Error *error) {
    const char *view = call->arguments.words[0];
    destination_set_title(&call->destination, view);
    return catalog_query(call->catalog, view, &call->arguments, call->destination.rows, error);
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
              .example.command =
                  "query horse_boards --where 'scratches = 4' --rank-by l2 --limit 5 "
                  "--columns label,l2",
              .options = OPTIONS(QUERY_OPTIONS)},
    .access = ACCESS_READ,
    .attaches = true,
    .rows = ROWS_WHOLE,
    .run = run_query,
};

static bool run_show(Call *call, Error *error) {
    Destination *destination = &call->destination;
    AUTO(dossier_free) Dossier dossier = {0};
    if (!catalog_look_up(call->catalog, call->arguments.words[0], &dossier, error)) return false;
    if (destination_is_for_reading(destination))
        return show_for_reading(&dossier, destination->output, destination->writer->style, error);
    return show_fields(&dossier, destination->rows, error);
}

const Command show_command = {
    .usage =
        {.name = "show",
         .words = "LABEL",
         .least_words = 1,
         .most_words = 1,
         .summary = "Show everything known of one object.",
         .details =
             "It gives every field of the rows about the label, and counts the rows of other views "
             "that mention it. The label may be in another form, such as a cube in any rotation.",
         .example.command = "show board_03_06_08_11_14_17"},
    .access = ACCESS_READ,
    .rows = ROWS_TRIMMED,
    .run = run_show,
};

static bool run_summarize(Call *call, Error *error) {
    return catalog_summarize(call->catalog, call->arguments.words[0], &call->arguments,
                             call->destination.rows, error);
}

const Command summarize_command = {
    .usage = {.name = "summarize",
              .words = "VIEW",
              .least_words = 1,
              .most_words = 1,
              .summary = "Give the range, middle and spread of each column of a view or table.",
              .details = "It gives a row for each column: its type, how many NULLs and different "
                         "values it has, and its min, median, max, mean and stddev. A column that "
                         "holds any text has no median, mean or stddev.",
              .example.command = "summarize horse_boards --where 'scratches = 4'",
              .options = OPTIONS(&where_option, &param_option)},
    .access = ACCESS_READ,
    .attaches = true,
    .rows = ROWS_TRIMMED,
    .run = run_summarize,
};
