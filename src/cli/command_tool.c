/* Every family's tools, as commands. */
#include "ludex/cli/command.h"

static bool run_tool(Call *call, Error *error) {
    ToolCall tool_call = {
        .context = call->context, .arguments = &call->arguments, .rows = call->destination.rows};
    return tool_run(call->command->tool, &tool_call, error);
}

Command tool_command(const Tool *tool) {
    return (Command){.usage = tool->usage, .rows = ROWS_TRIMMED, .tool = tool, .run = run_tool};
}
