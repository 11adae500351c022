/* The program ludex: its own commands, and every family's tools as commands. */
#include "ludex/base/memory.h"
#include "ludex/catalog/families.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/console.h"
#include "ludex/query/host.h"

static const Command *const commands[] = {
    &generate_command,  &list_command,   &describe_command, &query_command,
    &export_command,    &sql_command,    &shell_command,    &show_command,
    &summarize_command, &verify_command, &import_command,   &drop_command,
    &draw_command,      &serve_command,  &manual_command,   &complete_command,
};

/* On a terminal a tool may draw a picture, which then stands for its rows. */
static bool run_tool(Call *call, Error *error) {
    Destination *destination = &call->destination;
    const bool watched = destination_is_for_reading(destination) &&
                         !option_given(&call->arguments, &format_option) &&
                         destination->output->terminal_width > 0;
    AUTO(buffer_free) Buffer screen = {0};
    ToolCall tool_call = catalog_tool_call(call->catalog, &call->arguments, destination->rows);
    tool_call.screen = watched ? &screen : NULL;
    if (!tool_run(call->command->tool, &tool_call, error)) return false;
    destination->pictured = screen.length > 0;
    if (destination->pictured)
        buffer_add(&destination->output->pending, screen.bytes, screen.length);
    return buffer_check(&screen, error);
}

Command *ludex_commands(size_t *count, Error *error) {
    size_t tools = 0;
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++) tools++;
    Command *all = allocate(COUNT_OF(commands) + tools, sizeof(Command), error);
    if (!all) return NULL;
    for (*count = 0; *count < COUNT_OF(commands); ++*count) all[*count] = *commands[*count];
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++)
            all[(*count)++] =
                (Command){(*tool)->usage, .rows = ROWS_TRIMMED, .tool = *tool, .run = run_tool};
    return all;
}

int ludex_main(const char *started_as, int count, char *const *words) {
    Error error;
    size_t listed = 0;
    AUTO(free_pointer) Command *all = ludex_commands(&listed, &error);
    if (!all) return STATUS_TROUBLE;
    return cli_main(&(Commands){started_as, .at = all, .count = listed}, count, words);
}
