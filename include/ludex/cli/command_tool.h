/* Every family's tools, as commands. */
#ifndef LUDEX_CLI_COMMAND_TOOL_H
#define LUDEX_CLI_COMMAND_TOOL_H

#include "ludex/cli/command.h"

Command tool_command(const Tool *tool);

#endif
