/* The flags that commands share, and which of them a command takes. */
#ifndef LUDEX_CLI_GROUPS_H
#define LUDEX_CLI_GROUPS_H

#include "ludex/cli/command.h"

extern const Option db_option, threads_option, wait_option, quiet_option, help_option,
    version_option;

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
