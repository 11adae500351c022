#include "ludex/cli/help.h"

#include "ludex/cli/groups.h"
#include "ludex/write/file.h"

#include <unistd.h>

const char help_introduction[] =
    "A catalog of the mathematics behind tabletop games, in one SQLite file. Start with 'ludex "
    "generate', then 'ludex list'. Each command has its own --help.";
const char help_exit_statuses[] =
    "The exit status is 0 when done, 1 when the answer is no, and 2 for trouble.";
static const char tools_title[] = "Tools, which need no catalog";

void help_add_options(HelpPage *page, OptionList options) {
    Buffer term = {0}, meaning = {0};
    for (; options && *options; options++) {
        const Option *option = *options;
        term.length = meaning.length = 0;
        if (option->letter) buffer_printf(&term, "-%c, ", option->letter);
        buffer_printf(&term, "--%s%s%s", option->name, option->value ? " " : "",
                      option->value ? option->value : "");
        buffer_add_text(&meaning, option->help);
        if (option->preset) buffer_printf(&meaning, " (default %s)", option->preset);
        page_entry(page, buffer_text(&term), buffer_text(&meaning));
    }
    buffer_free(&term);
    buffer_free(&meaning);
}

/* The manual only names the groups that many commands share, and has them once at its end. */
static void add_groups(HelpPage *page, const Command *command) {
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(command, groups);
    Buffer elsewhere = {0};
    for (const OptionGroup *group = groups; group < groups + count; group++) {
        if (page->roff && group->shared) {
            buffer_add_text(&elsewhere, elsewhere.length ? "; " : "See also these FLAGS: ");
            buffer_add_text(&elsewhere, group->title);
            continue;
        }
        page_heading(page, group->title);
        help_add_options(page, group->options);
    }
    if (elsewhere.length) buffer_add_char(&elsewhere, '.');
    page_paragraphs(page, buffer_text(&elsewhere));
    buffer_free(&elsewhere);
}

static void add_columns(HelpPage *page, const Tool *tool) {
    Buffer title = {0};
    buffer_add_text(&title, "Columns; in SQL it is the function ");
    tool_sql_name(tool, &title);
    page_heading(page, buffer_text(&title));
    buffer_free(&title);
    for (size_t i = 0; i < tool->width; i++)
        page_entry(page, tool->columns[i].name, tool->columns[i].description);
}

/* The commands whose names start with this one's, as 'draw deck' starts with 'draw'. */
static void add_kinds(HelpPage *page, const Commands *commands, const char *name) {
    for (size_t i = 0, listed = 0; command_at(commands, i); i++) {
        const Usage *usage = &command_at(commands, i)->usage;
        if (!starts_with(usage->name, name) || usage->name[strlen(name)] != ' ') continue;
        if (listed++ == 0) page_heading(page, "Or, each with its own --help");
        page_entry(page, usage->name, usage->summary);
    }
}

void help_add_command(HelpPage *page, const Commands *commands, const Command *command) {
    const Usage *usage = &command->usage;
    page_usage(page, usage->name, usage->words);
    page_paragraphs(page, usage->summary);
    if (usage->details) page_paragraphs(page, usage->details);
    page_example(page, usage->example);
    if (command->tool) add_columns(page, command->tool);
    if (!page->roff) add_kinds(page, commands, usage->name);
    if (!command->hands_over) add_groups(page, command);
}

static void add_start(HelpPage *page, const Family *family, const Start *start) {
    const char *example = NULL;
    for (const Tool *const *tool = family->tools; *tool; tool++)
        if (same_text((*tool)->usage.name, start->command)) example = (*tool)->usage.example;
    buffer_printf(&page->text, "  %s:\n    %s%s\n", start->question, example ? "" : "ludex ",
                  example ? example : start->command);
}

static void add_family(HelpPage *page, const Family *family) {
    page_usage(page, family->name, "TOOL");
    page_paragraphs(page, family->definition);
    if (!family->tools) return;
    page_example(page, family->tools[0]->usage.example);
    page_heading(page, "Good places to start");
    for (const Start *start = family->starts; start && start->question; start++)
        add_start(page, family, start);
    page_heading(page, tools_title);
    for (const Tool *const *tool = family->tools; *tool; tool++)
        page_entry(page, (*tool)->usage.name, (*tool)->usage.summary);
}

static void add_overview(HelpPage *page, const Commands *commands) {
    page_usage(page, "COMMAND", "");
    page_paragraphs(page, help_introduction);
    page_example(page, query_command.usage.example);
    page_heading(page, "Commands");
    for (size_t i = 0; command_at(commands, i); i++) {
        const Command *command = command_at(commands, i);
        if (command->tool && !command_at(commands, i - 1)->tool) page_heading(page, tools_title);
        if (!command->unlisted) page_entry(page, command->usage.name, command->usage.summary);
    }
    add_groups(page, NULL);
    page_paragraphs(page, help_exit_statuses);
}

HelpPage help_page(void) {
    enum { WIDEST = 100 };
    const size_t screen = terminal_width(STDOUT_FILENO);
    return (HelpPage){.width = screen == 0 || screen > WIDEST ? WIDEST : screen};
}

bool print_help(const Call *call, Error *error) {
    HelpPage page = help_page();
    if (call->command) help_add_command(&page, call->commands, call->command);
    else if (call->family) add_family(&page, call->family);
    else add_overview(&page, call->commands);
    return page_print(&page, error);
}
