/* The commands, and the flags that they share. A command says what it needs, and cli.c sets that
 * up before it runs. */
#ifndef LUDEX_CLI_COMMAND_H
#define LUDEX_CLI_COMMAND_H

#include "ludex/base/options.h"
#include "ludex/catalog/connection.h"
#include "ludex/cli/destination.h"
#include "ludex/family/family.h"

#define LUDEX_VERSION "1.2.0"

typedef struct Command Command;
typedef struct Shell Shell;

/* All that one program can do. */
typedef struct {
    const char *started_as; /* argv[0] */
    const Command *at;
    size_t count;
    const Command *by_default; /* runs when none is named: in ludex-draw the first, in ludex NULL */
} Commands;

/* One run of a command. */
typedef struct {
    const Commands *commands;
    const Command *command;
    int word_count; /* of the command line, as it came */
    char *const *words;
    const Family *family; /* if one was named as a command, with or without a tool */
    Context *context;
    Arguments arguments;
    Catalog *catalog;
    Destination destination;
    Shell *shell;   /* if it runs in one */
    bool committed; /* its changes to the catalog stand, whatever fails next */
} Call;

typedef enum {
    ROWS_NONE,
    ROWS_TRIMMED, /* it writes to destination.rows, which sees to --columns and --limit */
    ROWS_WHOLE,   /* the same, but it sees to those itself */
    ROWS_OWN,     /* it opens destinations itself */
} RowsGiven;

struct Command {
    Usage usage;
    Access access; /* how the catalog is opened for it */
    RowsGiven rows;
    bool takes_family_options;
    bool attaches;              /* it takes --attach, and the flags for reading those files */
    bool hands_over;            /* it leaves the whole command line to another program */
    bool unlisted;              /* it is for the build and for shells, so only the manual has it */
    OptionList picture_options; /* of a picture, which takes the reader's too; else NULL */
    const Tool *tool;           /* if it is a family's tool */
    bool (*run)(Call *call, Error *error);
};

extern const Command generate_command, verify_command, list_command, describe_command,
    query_command, export_command, sql_command, shell_command, show_command, summarize_command,
    import_command, drop_command, draw_command, serve_command, manual_command, complete_command;

static inline bool command_gives_rows(const Command *command) {
    return command->rows == ROWS_TRIMMED || command->rows == ROWS_WHOLE;
}

/* NULL after the last. */
static inline const Command *command_at(const Commands *commands, size_t number) {
    return number < commands->count ? &commands->at[number] : NULL;
}

extern const Option db_option, threads_option, wait_option, quiet_option, help_option,
    version_option, write_option;

/* Those of `ludex serve`, which ludex-serve reads too. */
extern const Option port_option, open_option, workers_option, time_limit_option,
    memory_limit_option;

/* The catalog that --db or the environment names, not yet open. */
Catalog catalog_named_in(const Call *call);

typedef struct {
    const char *title;
    OptionList options;
    bool shared; /* by many commands */
} OptionGroup;

enum { MAX_GROUPS = 24 };

/* All the flags that a command takes; with NULL, those that need no command. Returns how many
 * groups. */
size_t command_groups(const Command *command, OptionGroup groups[MAX_GROUPS]);

#endif
