/* --help, from the same descriptions that the parser reads. */
#ifndef LUDEX_CLI_HELP_H
#define LUDEX_CLI_HELP_H

#include "ludex/cli/command.h"
#include "ludex/cli/page.h"

/* For the call's command, or else its family, or else ludex as a whole. */
bool print_help(const Call *call, Error *error);

/* An empty one, as wide as the terminal. */
HelpPage help_page(void);

/* The parts that the manual has too. */
extern const char help_introduction[], help_exit_statuses[];
void help_add_command(HelpPage *page, const Commands *commands, const Command *command);
void help_add_options(HelpPage *page, OptionList options);

#endif
