#include "ludex/cli/commands.h"

#include "ludex/base/memory.h"
#include "ludex/catalog/families.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/command.h"
#include "ludex/cli/command_tool.h"
#include "ludex/cli/console.h"

static const Command *const commands[] = {
    &generate_command,  &list_command,   &describe_command, &query_command,
    &export_command,    &sql_command,    &shell_command,    &show_command,
    &summarize_command, &verify_command, &import_command,   &drop_command,
    &draw_command,      &serve_command,  &manual_command,   &complete_command,
};

Command *ludex_commands(size_t *count, Error *error) {
    size_t tools = 0;
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++) tools++;
    Command *all = allocate(COUNT_OF(commands) + tools, sizeof(Command), error);
    if (!all) return NULL;
    for (*count = 0; *count < COUNT_OF(commands); ++*count) all[*count] = *commands[*count];
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++)
            all[(*count)++] = tool_command(*tool);
    return all;
}

int ludex_main(const char *started_as, int count, char *const *words) {
    Error error;
    size_t listed = 0;
    Command *all = ludex_commands(&listed, &error);
    if (!all) return STATUS_TROUBLE;
    const int status =
        cli_main(&(Commands){.started_as = started_as, .at = all, .count = listed}, count, words);
    free(all);
    return status;
}
