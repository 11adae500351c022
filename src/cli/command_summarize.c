#include "ludex/cli/command.h"
#include "ludex/query/query.h"
#include "ludex/query/summary.h"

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
              .example = "ludex summarize horse_boards --where 'scratches = 4'",
              .options = OPTIONS(&where_option, &param_option)},
    .access = ACCESS_READ,
    .attaches = true,
    .rows = ROWS_TRIMMED,
    .run = run_summarize,
};
