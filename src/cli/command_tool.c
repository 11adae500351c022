#include "ludex/cli/command_tool.h"

#include "ludex/base/number_format.h"
#include "ludex/catalog/open.h"
#include "ludex/cli/command.h"
#include "ludex/query/look_up.h"

static bool look_up(ToolCall *tool_call, const char *label, const char *column, Buffer *out,
                    Error *error) {
    Catalog *catalog = tool_call->host;
    Dossier dossier = {0};
    const Table *found = &dossier.findings[0].rows;
    size_t index = 0;
    const bool ok = (catalog->db || catalog_open(catalog, ACCESS_READ, error)) &&
                    catalog_look_up(catalog, label, &dossier, error) &&
                    columns_find(found->columns, found->sink.width, span_of(column), &index, error);
    if (ok) cell_format(found->cells[index], USUAL_DIGITS, out);
    dossier_free(&dossier);
    return ok;
}

ToolCall tool_call_of(Call *call) {
    return (ToolCall){.context = call->context,
                      .arguments = &call->arguments,
                      .rows = call->destination.rows,
                      .look_up = look_up,
                      .host = call->catalog};
}

static bool run_tool(Call *call, Error *error) {
    Destination *destination = &call->destination;
    const bool watched = destination_is_for_reading(destination) &&
                         !option_given(&call->arguments, &format_option) &&
                         destination->output->terminal_width > 0;
    Buffer screen = {0};
    ToolCall tool_call = tool_call_of(call);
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
