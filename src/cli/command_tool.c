#include "ludex/cli/command_tool.h"

#include "ludex/cli/command.h"
#include "ludex/query/host.h"

static bool run_tool(Call *call, Error *error) {
    Destination *destination = &call->destination;
    const bool watched = destination_is_for_reading(destination) &&
                         !option_given(&call->arguments, &format_option) &&
                         destination->output->terminal_width > 0;
    Buffer screen = {0};
    ToolCall tool_call = catalog_tool_call(call->catalog, &call->arguments, destination->rows);
    tool_call.screen = watched ? &screen : NULL;
    const bool ok =
        tool_run(call->command->tool, &tool_call, error) && buffer_check(&screen, error);
    destination->pictured = screen.length > 0;
    if (destination->pictured)
        buffer_add(&destination->output->pending, screen.bytes, screen.length);
    buffer_free(&screen);
    return ok;
}

Command tool_command(const Tool *tool) {
    return (Command){.usage = tool->usage, .rows = ROWS_TRIMMED, .tool = tool, .run = run_tool};
}
