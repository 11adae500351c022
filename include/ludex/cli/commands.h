/* The commands of the program ludex. */
#ifndef LUDEX_CLI_COMMANDS_H
#define LUDEX_CLI_COMMANDS_H

#include "ludex/cli/command.h"

/* Every command, for free(); NULL on failure. */
Command *ludex_commands(size_t *count, Error *error);

/* Runs ludex with the words that follow its name, and returns the exit status. */
int ludex_main(const char *started_as, int count, char *const *words);

#endif
