/* The commands. Each says what it needs, and cli_main sets that up before it runs. */
#ifndef LUDEX_CLI_COMMAND_H
#define LUDEX_CLI_COMMAND_H

#include "ludex/base/options.h"
#include "ludex/catalog/catalog.h"
#include "ludex/cli/destination.h"
#include "ludex/rows/family.h"

#define LUDEX_VERSION "1.0.0"

typedef struct Command Command;

/* One run of a command. */
typedef struct {
    const Command *command;
    int word_count; /* of the command line, as it came */
    char *const *words;
    const Family *family; /* if one was named as a command, with or without a tool */
    Context *context;
    Arguments arguments;
    Catalog catalog;
    Destination destination;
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
    bool hands_over; /* it leaves the whole command line to another program */
    bool unlisted;   /* it is for the build and for shells, so only the manual has it */
    OptionList more_options;
    const Tool *tool; /* if it is a family's tool */
    bool (*run)(Call *call, Error *error);
};

extern const Command generate_command, verify_command, list_command, describe_command,
    query_command, export_command, sql_command, show_command, import_command, drop_command,
    draw_command, manual_command, complete_command;

Command tool_command(const Tool *tool);

ToolCall tool_call_of(Call *call);

/* For ludex-draw, whose commands are "draw" and then "draw KIND". */
void commands_replace(const Command *others, size_t count);

/* The command that runs when none is named: in ludex-draw the first, and in ludex NULL. */
const Command *command_by_default(void);

/* The commands above and then the tools, by number; NULL after the last. */
const Command *command_at(size_t number);

extern const Option db_option, threads_option, wait_option, quiet_option, help_option,
    version_option;

typedef struct {
    const char *title;
    OptionList options;
    bool shared; /* by many commands */
} OptionGroup;

enum { MAX_GROUPS = 24 };

/* All the flags that a command takes; with NULL, those that need no command. Returns how many
 * groups. */
size_t command_groups(const Command *command, OptionGroup groups[MAX_GROUPS]);

/* What the command is called after the family's name, or with NULL at the top level; NULL if it is
 * not there. */
const char *command_name_under(const Command *command, const Family *family);

/* Not "-" (standard input), "-3" (a number) or "-- a comment in SQL". */
bool is_flag(const char *word);

/* The option that a word such as "-o" or "--limit=3" names, or NULL. */
const Option *command_flag(const Command *command, const char *word);
bool flag_takes_next_word(const Option *option, const char *word);

/* Finds the command and reads its arguments. The command stays NULL if none is named. */
bool call_parse(Call *call, int count, char *const *words, Error *error);

/* The catalog that --db or the environment names, not yet open. */
Catalog catalog_named_in(const Call *call);

/* Runs ludex with the words that follow its name, and returns the exit status. */
int cli_main(int count, char *const *words);

#endif
