#include "ludex/cli/help.h"

#include "ludex/catalog/families.h"
#include "ludex/write/file.h"

#include <unistd.h>

/* Text about the commands, laid out for a terminal or, as roff, for man. */
typedef struct {
    Buffer text;
    bool roff;
    size_t width; /* of the terminal */
} HelpPage;

enum { TERM_COLUMN = 2, TEXT_COLUMN = 26, LEAST_GAP = 2, WIDEST = 100 };

/* roff would turn hyphens and quotes into others that a shell does not know. */
static void add_roff(HelpPage *page, const char *before, Span text, const char *after) {
    static const char special[] = "\\-'\"`^~";
    static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(dq",
                                          "\\(ga", "\\(ha", "\\(ti"};
    buffer_add_text(&page->text, before);
    if (text.length > 0 && text.start[0] == '.') buffer_add_text(&page->text, "\\&");
    for (size_t i = 0; i < text.length; i++) {
        const char *found = strchr(special, text.start[i]);
        if (found) buffer_add_text(&page->text, escapes[found - special]);
        else buffer_add_char(&page->text, text.start[i]);
        if (text.start[i] == '|') buffer_add_text(&page->text, "\\:"); /* a list may break here */
    }
    buffer_add_text(&page->text, after);
}

/* Sections are for roff alone. */
static void page_section(HelpPage *page, const char *title) {
    add_roff(page, ".SH ", span_of(title), "\n");
}

static void page_subsection(HelpPage *page, const char *title) {
    add_roff(page, ".SS ", span_of(title), "\n");
}

static void page_usage(HelpPage *page, const char *name, const char *words) {
    if (page->roff) {
        add_roff(page, "\\fBludex ", span_of(name), "\\fR");
        add_roff(page, *words ? " " : "", span_of(words), " [flags]\n");
    } else {
        buffer_printf(&page->text, "usage: ludex %s%s%s [flags]\n", name, *words ? " " : "", words);
    }
}

static void page_heading(HelpPage *page, const char *title) {
    if (page->roff) add_roff(page, ".PP\n", span_of(title), ":\n");
    else buffer_printf(&page->text, "\n%s:\n", title);
}

/* Each line of the text is a paragraph. */
static void page_paragraphs(HelpPage *page, const char *text) {
    for (Span rest = span_of(text), paragraph; span_next(&rest, "\n", &paragraph);) {
        if (page->roff) {
            add_roff(page, ".PP\n", paragraph, "\n");
            continue;
        }
        buffer_add_char(&page->text, '\n');
        text_add_wrapped(&page->text, paragraph, 0, page->width);
        buffer_add_char(&page->text, '\n');
    }
}

static void page_entry(HelpPage *page, const char *term, const char *meaning) {
    if (page->roff) {
        add_roff(page, ".TP\n\\fB", span_of(term), "\\fR\n");
        add_roff(page, "", span_of(meaning), "\n");
        return;
    }
    const int room = TEXT_COLUMN - TERM_COLUMN;
    buffer_repeat(&page->text, ' ', TERM_COLUMN);
    if ((int)strlen(term) + LEAST_GAP <= room) buffer_printf(&page->text, "%-*s", room, term);
    else buffer_printf(&page->text, "%s\n%*s", term, TEXT_COLUMN, "");
    text_add_wrapped(&page->text, span_of(meaning), TEXT_COLUMN, page->width);
    buffer_add_char(&page->text, '\n');
}

static void page_example(HelpPage *page, const Example *example) {
    AUTO(buffer_free) Buffer line = {0};
    example_format(example, &line);
    page_heading(page, "Example");
    if (page->roff) add_roff(page, ".IP\n.EX\n", buffer_span(&line), "\n.EE\n");
    else buffer_printf(&page->text, "  %s\n", buffer_text(&line));
}

/* Writes it to standard output, and frees it. */
static bool page_print(HelpPage *page, Error *error) {
    const bool ok = print_text(&page->text, error);
    buffer_free(&page->text);
    return ok;
}

static const char introduction[] =
    "A catalog of the mathematics behind tabletop games, in one SQLite file. Start with 'ludex "
    "generate', then 'ludex list'. Each command has its own --help.";
static const char exit_statuses[] =
    "The exit status is 0 when done, 1 when the answer is no, and 2 for trouble.";
static const char tools_title[] = "Tools, which need no catalog";

static void add_option(HelpPage *page, const Option *option) {
    AUTO(buffer_free) Buffer term = {0}, meaning = {0};
    if (option->letter) buffer_printf(&term, "-%c, ", option->letter);
    buffer_printf(&term, "--%s", option->name);
    if (option->value) buffer_printf(&term, " %s", option->value);
    buffer_add_text(&meaning, option->help);
    if (option->preset) buffer_printf(&meaning, " (default %s)", option->preset);
    page_entry(page, buffer_text(&term), buffer_text(&meaning));
}

static void add_names(HelpPage *page, const OptionGroup *group) {
    AUTO(buffer_free) Buffer names = {0};
    for (OptionList option = group->options; *option; option++) {
        buffer_separate(&names, " ");
        if ((*option)->letter) buffer_printf(&names, "-%c ", (*option)->letter);
        buffer_printf(&names, "--%s", (*option)->name);
    }
    page_entry(page, group->title, buffer_text(&names));
}

/* A command's own flags in full, and then by name those that many commands share. */
static void add_groups(HelpPage *page, const Command *command) {
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(command, groups);
    size_t at = 0;
    for (; !groups[at].shared; at++) {
        page_heading(page, groups[at].title);
        for (OptionList option = groups[at].options; option && *option; option++)
            add_option(page, *option);
    }
    page_heading(page, page->roff ? "Common flags, which are under FLAGS"
                                  : "Common flags, which 'ludex --help' explains");
    for (; at < count; at++) add_names(page, &groups[at]);
}

/* The flags of a command that has every shared group. The second group repeats the first. */
static void add_common_flags(HelpPage *page) {
    static const Tool reader = {.reads_files = true};
    static const Command any = {.tool = &reader, .attaches = true, .rows = ROWS_TRIMMED};
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(&any, groups);
    for (size_t at = 0; at < count; at++) {
        page_heading(page, groups[at].title);
        for (OptionList option = groups[at].options; *option; option++)
            if (at == 0 || !option_find(groups[0].options, span_of((*option)->name)))
                add_option(page, *option);
    }
}

static void add_columns(HelpPage *page, const Tool *tool) {
    AUTO(buffer_free) Buffer title = {0};
    buffer_add_text(&title, "Columns; in SQL it is the function ");
    tool_sql_name(tool, &title);
    page_heading(page, buffer_text(&title));
    for (size_t i = 0; i < tool->width + tool->extras; i++) {
        if (i == tool->width)
            page_heading(page,
                         "Extra columns, given by --columns '*,NAME', or in SQL as extra_NAME");
        page_entry(page, tool->columns[i].name, tool->columns[i].description);
    }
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

static void add_command(HelpPage *page, const Commands *commands, const Command *command) {
    const Usage *usage = &command->usage;
    page_usage(page, usage->name, usage->words);
    page_paragraphs(page, usage->summary);
    if (usage->details) page_paragraphs(page, usage->details);
    AUTO(buffer_free) Buffer status = {0};
    if (usage->is_no) buffer_printf(&status, "It exits 1 if %s.", usage->is_no);
    page_paragraphs(page, buffer_text(&status));
    page_example(page, &usage->example);
    if (command->tool) add_columns(page, command->tool);
    if (!page->roff) add_kinds(page, commands, usage->name);
    if (!command->hands_over) add_groups(page, command);
}

static void add_start(HelpPage *page, const Family *family, const Start *start) {
    const Example *answer = &start->answer;
    for (const Tool *const *tool = family->tools; !answer->given && *tool; tool++)
        if (same_text((*tool)->usage.name, answer->command)) answer = &(*tool)->usage.example;
    buffer_printf(&page->text, "  %s:\n    ", start->question);
    example_format(answer, &page->text);
    buffer_add_char(&page->text, '\n');
}

static void add_family(HelpPage *page, const Family *family) {
    page_usage(page, family->name, "TOOL");
    page_paragraphs(page, family->definition);
    if (!family->tools) return;
    page_example(page, &family->tools[0]->usage.example);
    page_heading(page, "Good places to start");
    for (const Start *start = family->starts; start && start->question; start++)
        add_start(page, family, start);
    page_heading(page, tools_title);
    for (const Tool *const *tool = family->tools; *tool; tool++)
        page_entry(page, (*tool)->usage.name, (*tool)->usage.summary);
}

static void add_overview(HelpPage *page, const Commands *commands) {
    page_usage(page, "COMMAND", "");
    page_paragraphs(page, introduction);
    page_example(page, &query_command.usage.example);
    page_heading(page, "Commands");
    for (size_t i = 0; command_at(commands, i); i++) {
        const Command *command = command_at(commands, i);
        if (command->tool && !command_at(commands, i - 1)->tool) page_heading(page, tools_title);
        if (!command->unlisted) page_entry(page, command->usage.name, command->usage.summary);
    }
    add_common_flags(page);
    page_paragraphs(page, exit_statuses);
}

static HelpPage terminal_page(void) {
    const size_t screen = terminal_width(STDOUT_FILENO);
    return (HelpPage){.width = screen == 0 || screen > WIDEST ? WIDEST : screen};
}

bool print_help(const Call *call, Error *error) {
    HelpPage page = terminal_page();
    if (call->command) add_command(&page, call->commands, call->command);
    else if (call->family) add_family(&page, call->family);
    else add_overview(&page, call->commands);
    return page_print(&page, error);
}

bool print_shell_help(Call *call, Error *error) {
    HelpPage page = terminal_page();
    page_paragraphs(&page, "Type SQL, and end it with a semicolon. Tab finishes a word, and Ctrl-C "
                           "stops a statement. @NAME runs a saved query. A command takes the flags "
                           "that it has outside the shell; .help COMMAND tells more.");
    page_heading(&page, "Commands");
    for (size_t i = 0; command_at(call->commands, i); i++) {
        const Command *command = command_at(call->commands, i);
        if (command->unlisted || command->tool) continue;
        AUTO(buffer_free) Buffer term = {0};
        buffer_printf(&term, ".%s %s", command->usage.name, command->usage.words);
        page_entry(&page, buffer_text(&term), command->usage.summary);
    }
    page_entry(&page, ".FAMILY TOOL ...", "Any tool, as in .horse odds 3,6,8,11,14,17");
    return page_print(&page, error);
}

static void add_all_commands(HelpPage *page, const Commands *commands) {
    page_section(page, "COMMANDS");
    for (size_t i = 0; command_at(commands, i); i++) {
        const Command *command = command_at(commands, i);
        for (const Family *const *family = families; *family; family++) {
            if (!(*family)->tools || command->tool != (*family)->tools[0]) continue;
            AUTO(buffer_free) Buffer title = {0};
            for (const char *name = (*family)->name; *name; name++)
                buffer_add_char(&title, upper_case(*name));
            page_section(page, buffer_text(&title));
            page_paragraphs(page, (*family)->definition);
        }
        if (command->unlisted && commands->by_default) continue;
        page_subsection(page, command->usage.name);
        add_command(page, commands, command);
    }
}

/* Every command's help, with the flags that they share given once. */
static bool run_manual(Call *call, Error *error) {
    const bool drawing = call->commands->by_default != NULL;
    HelpPage page = {.roff = true};
    buffer_printf(&page.text, ".nr HY 0\n.TH %s 1 \"\" \"ludex %s\"\n.ad l\n.SH NAME\n%s\n",
                  drawing ? "LUDEX\\-DRAW" : "LUDEX", LUDEX_VERSION,
                  drawing ? "ludex\\-draw \\- cards, boards, nets and plots to print"
                          : "ludex \\- a catalog of the mathematics behind tabletop games");
    page_section(&page, "SYNOPSIS");
    page_usage(&page, drawing ? "draw" : "COMMAND", drawing ? draw_command.usage.words : "");
    page_section(&page, "DESCRIPTION");
    page_paragraphs(&page, drawing ? draw_command.usage.summary : introduction);
    add_all_commands(&page, call->commands);
    page_section(&page, "FLAGS");
    page_paragraphs(&page,
                    "Flags may stand before or after other words, and are never abbreviated.");
    add_common_flags(&page);
    page_section(&page, "ENVIRONMENT");
    page_entry(&page, "LUDEX_DB", "the catalog, when --db names none");
    page_entry(&page, "LUDEX_QUERIES", "folders of your own saved queries, with colons between");
    page_entry(&page, "LUDEX_HISTORY",
               "where the shell keeps its history, if not in ~/.ludex_history");
    page_entry(&page, "PAGER", "what shows long output on a terminal, if not less");
    page_entry(&page, "NO_COLOR", "if set, no colour on a terminal");
    page_entry(&page, "TMPDIR", "where rows wait on their way into the catalog");
    page_section(&page, "EXIT STATUS");
    page_paragraphs(&page, exit_statuses);
    page_section(&page, "SEE ALSO");
    page_paragraphs(&page, drawing ? "ludex(1)" : "ludex-draw(1), sqlite3(1)");
    return page_print(&page, error);
}

const Command manual_command = {
    .usage = {.name = "manual",
              .words = "",
              .summary = "Print the manual page, as roff.",
              .example.command = "manual > ludex.1"},
    .unlisted = true,
    .run = run_manual,
};
