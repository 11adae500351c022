/* The commands that bring in and remove the user's own tables. */
#include "ludex/catalog/import.h"
#include "ludex/catalog/user_table.h"
#include "ludex/cli/command.h"
#include "ludex/read/sheet.h"

static bool run_import(Call *call, Error *error) {
    if (!option_given(&call->arguments, &into_option))
        return FAIL(error, "import needs a name for the table: add --into TABLE");
    return catalog_import(call->catalog, call->arguments.words[0], &call->arguments, error);
}

const Command import_command = {
    .usage =
        {.name = "import",
         .words = "FILE",
         .least_words = 1,
         .most_words = 1,
         .summary = "Store a CSV or JSON file as a table of your own.",
         .details =
             "The encoding, the delimiter, titles above the header and decimal commas are worked "
             "out; where "
             "the file leaves a doubt, the message names the flag that settles it. FILE may be -.\n"
             "A column becomes INTEGER or REAL only if every value converts without loss, so 007 "
             "stays "
             "text. Empty cells are NULL. It is all or nothing.",
         .example = "ludex import boards.csv --into my_boards",
         .options = OPTIONS(INTO_OPTIONS, SHEET_OPTIONS)},
    .run = run_import,
};

static bool run_drop(Call *call, Error *error) {
    return catalog_drop(call->catalog, call->arguments.words[0], error);
}

const Command drop_command = {
    .usage = {.name = "drop",
              .words = "TABLE",
              .least_words = 1,
              .most_words = 1,
              .summary = "Remove one of your own tables or views.",
              .example = "ludex drop my_boards"},
    .run = run_drop,
};
