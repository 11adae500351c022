#include "ludex/cli/command.h"
#include "ludex/query/look_up.h"

static bool run_show(Call *call, Error *error) {
    Destination *destination = &call->destination;
    Dossier dossier = {0};
    const bool ok =
        catalog_look_up(call->catalog, call->arguments.words[0], &dossier, error) &&
        (destination_is_for_reading(destination)
             ? show_for_reading(&dossier, destination->output, destination->style, error)
             : show_fields(&dossier, destination->rows, error));
    dossier_free(&dossier);
    return ok;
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
         .example = "ludex show board_03_06_08_11_14_17"},
    .access = ACCESS_READ,
    .rows = ROWS_TRIMMED,
    .run = run_show,
};
