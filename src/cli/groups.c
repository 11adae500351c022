/* The flags that commands share, and which of them a command takes. */
#include "ludex/base/job.h"
#include "ludex/catalog/families.h"
#include "ludex/cli/command.h"
#include "ludex/query/attach.h"
#include "ludex/query/host.h"
#include "ludex/query/query.h"
#include "ludex/read/flags.h"
#include "ludex/read/sheet.h"

#include <stdlib.h>

const Option db_option = {
    .name = "db",
    .kind = OPTION_TEXT,
    .value = "FILE",
    .help = "the catalog; otherwise $LUDEX_DB, or else ludex.db in this folder",
};

const Option threads_option = {
    .name = "threads",
    .kind = OPTION_INTEGER,
    .value = "N",
    .least = 1,
    .most = MAX_THREADS,
    .help = "use this many cores, not all; the results are the same",
};

const Option wait_option = {
    .name = "wait",
    .kind = OPTION_REAL,
    .value = "SECONDS",
    .preset = "60",
    .most = 86400,
    .help = "how long to wait for another program that is using the catalog",
};

const Option quiet_option = {
    .name = "quiet", .letter = 'q', .help = "no notes and no progress, only errors"};
const Option help_option = {.name = "help", .letter = 'h', .help = "explain the command"};
const Option version_option = {.name = "version",
                               .help = "name the versions of ludex, SQLite and the catalog format"};

Catalog catalog_named_in(const Call *call) {
    const char *path = option_text(&call->arguments, &db_option);
    if (!path) path = getenv("LUDEX_DB");
    return catalog_with_functions(call->context, path && *path ? path : "ludex.db",
                                  option_real(&call->arguments, &wait_option));
}

static const OptionList common_options = OPTIONS(&db_option, &threads_option, &wait_option,
                                                 &quiet_option, &help_option, &version_option);
static const OptionList reader_options = OPTIONS(READER_OPTIONS);
static const OptionList attach_options = OPTIONS(&attach_option, SHEET_OPTIONS);
static const OptionList trim_options = OPTIONS(&columns_option, &limit_option);

size_t command_groups(const Command *command, OptionGroup groups[MAX_GROUPS]) {
    static const Command none;
    if (!command) command = &none;
    size_t count = 0;
    if (command->usage.options)
        groups[count++] = (OptionGroup){"Options", command->usage.options, false};
    for (size_t i = 0; command->takes_family_options && families[i]; i++)
        groups[count++] = (OptionGroup){families[i]->name, families[i]->options, false};
    if (command->picture_options)
        groups[count++] = (OptionGroup){"The picture's file", command->picture_options, false};
    if (command->picture_options || (command->tool && command->tool->reads_files))
        groups[count++] = (OptionGroup){"Reading a file", reader_options, true};
    if (command->attaches) groups[count++] = (OptionGroup){"Other files", attach_options, true};
    if (command->rows != ROWS_NONE) groups[count++] = (OptionGroup){"Output", output_options, true};
    if (command->rows == ROWS_TRIMMED)
        groups[count++] = (OptionGroup){"Part of the rows", trim_options, true};
    groups[count++] = (OptionGroup){"Everywhere", common_options, true};
    return count;
}
