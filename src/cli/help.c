/* --help, from the same descriptions that the parser reads. */
#include "ludex/cli/command.h"

#include <unistd.h>

enum { TERM_COLUMN = 2, TEXT_COLUMN = 26, WIDEST = 100 };

typedef struct {
    Buffer text;
    size_t width;
} Page;

static void add_paragraphs(Page *page, const char *text) {
    for (Span rest = span_of(text), paragraph; span_next(&rest, "\n", &paragraph);) {
        buffer_add_char(&page->text, '\n');
        text_add_wrapped(&page->text, paragraph, 0, page->width);
        buffer_add_char(&page->text, '\n');
    }
}

static void add_entry(Page *page, const char *term, const char *meaning) {
    const size_t end = TERM_COLUMN + strlen(term);
    buffer_repeat(&page->text, ' ', TERM_COLUMN);
    buffer_add_text(&page->text, term);
    if (end + 2 > TEXT_COLUMN) buffer_add_char(&page->text, '\n');
    buffer_repeat(&page->text, ' ', end + 2 > TEXT_COLUMN ? TEXT_COLUMN : TEXT_COLUMN - end);
    text_add_wrapped(&page->text, span_of(meaning), TEXT_COLUMN, page->width);
    buffer_add_char(&page->text, '\n');
}

static void add_option(Page *page, const Option *option) {
    Buffer term = {0}, meaning = {0};
    if (option->letter) buffer_printf(&term, "-%c, ", option->letter);
    buffer_printf(&term, "--%s%s%s", option->name, option->value ? " " : "",
                  option->value ? option->value : "");
    buffer_add_text(&meaning, option->help);
    if (option->preset) buffer_printf(&meaning, " (default %s)", option->preset);
    add_entry(page, buffer_text(&term), buffer_text(&meaning));
    buffer_free(&term);
    buffer_free(&meaning);
}

static void add_groups(Page *page, const Command *command) {
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(command, groups);
    for (size_t group = 0; group < count; group++) {
        if (groups[group].title) buffer_printf(&page->text, "\n%s:\n", groups[group].title);
        for (OptionList list = groups[group].options; list && *list; list++)
            add_option(page, *list);
    }
}

static void add_tool(Page *page, const Tool *tool) {
    buffer_add_text(&page->text, "\nColumns; in SQL it is the function ");
    tool_sql_name(tool, &page->text);
    buffer_add_text(&page->text, ":\n");
    for (size_t i = 0; i < tool->width; i++)
        add_entry(page, tool->columns[i].name, tool->columns[i].description);
}

/* The commands whose names start with this one's, as 'draw deck' starts with 'draw'. */
static void add_kinds(Page *page, const char *name) {
    const char *heading = "\nOr, each with its own --help:\n";
    for (size_t i = 0; command_at(i); i++) {
        const Usage *usage = &command_at(i)->usage;
        if (!starts_with(usage->name, name) || usage->name[strlen(name)] != ' ') continue;
        buffer_add_text(&page->text, heading);
        heading = "";
        add_entry(page, usage->name, usage->summary);
    }
}

static void add_command(Page *page, const Command *command) {
    const Usage *usage = &command->usage;
    buffer_printf(&page->text, "usage: ludex %s%s%s [flags]\n", usage->name,
                  *usage->words ? " " : "", usage->words);
    add_paragraphs(page, usage->summary);
    if (usage->details) add_paragraphs(page, usage->details);
    buffer_printf(&page->text, "\nExample:\n  %s\n", usage->example);
    if (command->tool) add_tool(page, command->tool);
    add_kinds(page, usage->name);
    add_groups(page, command);
}

static void add_family(Page *page, const Family *family) {
    buffer_printf(&page->text, "usage: ludex %s TOOL [flags]\n", family->name);
    add_paragraphs(page, family->definition);
    buffer_add_text(&page->text, "\nTools, which need no catalog:\n");
    for (const Tool *const *tool = family->tools; tool && *tool; tool++)
        add_entry(page, (*tool)->usage.name, (*tool)->usage.summary);
}

static void add_overview(Page *page) {
    buffer_add_text(&page->text, "usage: ludex COMMAND [flags]\n");
    add_paragraphs(
        page, "A catalog of the mathematics behind tabletop games, in one SQLite file. Start with "
              "'ludex generate', then 'ludex list'. Each command has its own --help.");
    buffer_add_text(&page->text, "\nCommands:\n");
    for (size_t i = 0; command_at(i); i++) {
        if (command_at(i)->tool && !command_at(i - 1)->tool)
            buffer_add_text(&page->text, "\nTools, which need no catalog:\n");
        add_entry(page, command_at(i)->usage.name, command_at(i)->usage.summary);
    }
    add_groups(page, NULL);
    add_paragraphs(page,
                   "The exit status is 0 when done, 1 when the answer is no, and 2 for trouble.");
}

bool print_help(const Call *call, Error *error) {
    const size_t screen = terminal_width(STDOUT_FILENO);
    Page page = {.width = screen == 0 || screen > WIDEST ? WIDEST : screen};
    if (call->command) add_command(&page, call->command);
    else if (call->family) add_family(&page, call->family);
    else add_overview(&page);
    const bool ok = output_print(&page.text, error);
    buffer_free(&page.text);
    return ok;
}
