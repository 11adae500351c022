/* The commands that make the catalog and check it, and that add and remove the user's tables. */
#include "ludex/catalog/generate.h"
#include "ludex/catalog/import.h"
#include "ludex/catalog/user_table.h"
#include "ludex/catalog/verify.h"
#include "ludex/cli/command.h"
#include "ludex/read/sheet.h"

static const Option like_option = {
    .name = "like",
    .kind = OPTION_TEXT,
    .value = "FILE",
    .help = "take the families and options recorded in a catalog, which may be this one; flags "
            "given here win",
};

static bool run_generate(Call *call, Error *error) {
    return catalog_generate(call->catalog, &call->arguments,
                            option_text(&call->arguments, &like_option), error);
}

const Command generate_command = {
    .usage =
        {.name = "generate",
         .words = "[FAMILY...]",
         .most_words = SIZE_MAX,
         .summary = "Build or rebuild the catalog.",
         .details =
             "Each family named, or all if none is, is replaced with exactly what the options say. "
             "Other families and your own tables stay. It is all or nothing: after a failure the "
             "catalog is as it was.",
         .example.command = "generate dobble --max-order 9",
         .options = OPTIONS(&like_option)},
    .takes_family_options = true,
    .run = run_generate,
};

static bool run_verify(Call *call, Error *error) {
    if (!catalog_verify(call->catalog, &call->arguments, call->destination.rows, error))
        return false;
    if (call->context->answer_is_no)
        context_note(call->context, "%s failed a check", call->catalog->path);
    return true;
}

const Command verify_command = {
    .usage = {.name = "verify",
              .words = "[FAMILY...]",
              .most_words = SIZE_MAX,
              .summary = "Check the stored rows by independent methods.",
              .details = "It gives a row for each check, and exits 1 if any failed. It also "
                         "compares the digest "
                         "stored at generation, so it notices any row that has been changed since.",
              .example.command = "verify dice"},
    .access = ACCESS_READ,
    .rows = ROWS_TRIMMED,
    .run = run_verify,
};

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
         .example.command = "import boards.csv --into my_boards",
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
              .example.command = "drop my_boards"},
    .run = run_drop,
};
