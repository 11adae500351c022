/* The manual page: every command's help, with the flags that they share given once. */
#include "ludex/catalog/families.h"
#include "ludex/cli/groups.h"
#include "ludex/cli/help.h"

static void add_all_commands(HelpPage *page, const Commands *commands) {
    page_section(page, "COMMANDS");
    Buffer title = {0};
    for (size_t i = 0; command_at(commands, i); i++) {
        const Command *command = command_at(commands, i);
        for (const Family *const *family = families; *family; family++) {
            if (!(*family)->tools || command->tool != (*family)->tools[0]) continue;
            title.length = 0;
            for (const char *name = (*family)->name; *name; name++)
                buffer_add_char(&title, upper_case(*name));
            page_section(page, buffer_text(&title));
            page_paragraphs(page, (*family)->definition);
        }
        if (command->unlisted && commands->by_default) continue;
        page_subsection(page, command->usage.name);
        help_add_command(page, commands, command);
    }
    buffer_free(&title);
}

static void add_shared_groups(HelpPage *page, const Commands *commands) {
    page_section(page, "FLAGS");
    page_paragraphs(page,
                    "Flags may stand before or after other words, and are never abbreviated.");
    OptionList seen[MAX_GROUPS];
    size_t seen_count = 0;
    for (size_t i = 0; command_at(commands, i); i++) {
        OptionGroup groups[MAX_GROUPS];
        const size_t count = command_groups(command_at(commands, i), groups);
        for (const OptionGroup *group = groups; group < groups + count; group++) {
            size_t at = 0;
            while (at < seen_count && seen[at] != group->options) at++;
            if (!group->shared || at < seen_count) continue;
            seen[seen_count++] = group->options;
            page_subsection(page, group->title);
            help_add_options(page, group->options);
        }
    }
}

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
    page_paragraphs(&page, drawing ? draw_command.usage.summary : help_introduction);
    add_all_commands(&page, call->commands);
    add_shared_groups(&page, call->commands);
    page_section(&page, "ENVIRONMENT");
    page_entry(&page, "LUDEX_DB", "the catalog, when --db names none");
    page_entry(&page, "LUDEX_QUERIES", "folders of your own saved queries, with colons between");
    page_entry(&page, "LUDEX_HISTORY",
               "where the shell keeps its history, if not in ~/.ludex_history");
    page_entry(&page, "PAGER", "what shows long output on a terminal, if not less");
    page_entry(&page, "NO_COLOR", "if set, no colour on a terminal");
    page_entry(&page, "TMPDIR", "where rows wait on their way into the catalog");
    page_section(&page, "EXIT STATUS");
    page_paragraphs(&page, help_exit_statuses);
    page_section(&page, "SEE ALSO");
    page_paragraphs(&page, drawing ? "ludex(1)" : "ludex-draw(1), sqlite3(1)");
    return page_print(&page, error);
}

const Command manual_command = {
    .usage = {.name = "manual",
              .words = "",
              .summary = "Print the manual page, as roff.",
              .example = "ludex manual > ludex.1"},
    .unlisted = true,
    .run = run_manual,
};
