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

static void add_command(Page *page, const Command *command) {
    const Usage *usage = &command->usage;
    buffer_printf(&page->text, "usage: ludex %s%s%s [flags]\n", usage->name,
                  *usage->words ? " " : "", usage->words);
    add_paragraphs(page, usage->summary);
    if (usage->details) add_paragraphs(page, usage->details);
    buffer_printf(&page->text, "\nExample:\n  %s\n", usage->example);
    add_groups(page, command);
}

static void add_overview(Page *page) {
    buffer_add_text(&page->text, "usage: ludex COMMAND [flags]\n");
    add_paragraphs(
        page, "A catalog of the mathematics behind tabletop games, in one SQLite file. Start with "
              "'ludex generate', then 'ludex list'. Each command has its own --help.");
    buffer_add_text(&page->text, "\nCommands:\n");
    for (size_t i = 0; commands[i]; i++)
        add_entry(page, commands[i]->usage.name, commands[i]->usage.summary);
    add_groups(page, NULL);
    add_paragraphs(page,
                   "The exit status is 0 when done, 1 when the answer is no, and 2 for trouble.");
}

bool print_help(const Command *command, Error *error) {
    const size_t screen = terminal_width(STDOUT_FILENO);
    Page page = {.width = screen == 0 || screen > WIDEST ? WIDEST : screen};
    if (command) add_command(&page, command);
    else add_overview(&page);
    const bool ok = output_print(&page.text, error);
    buffer_free(&page.text);
    return ok;
}
