/* --help and the manual page, from the same descriptions that the parser reads. */
#ifndef LUDEX_CLI_HELP_H
#define LUDEX_CLI_HELP_H

#include "ludex/cli/command.h"

/* For the call's command, or else its family, or else ludex as a whole. */
bool print_help(const Call *call, Error *error);

/* For .help, where the call's commands are those of the shell. */
bool print_shell_help(Call *call, Error *error);

#endif
