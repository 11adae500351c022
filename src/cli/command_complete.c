#include "ludex/cli/complete.h"
#include "ludex/write/file.h"

static void completions_free(Completions *found) { buffer_free(&found->offers); }

static bool run_complete(Call *call, Error *error) {
    const Arguments *arguments = &call->arguments;
    const char *end = arguments->word_count > 1 ? arguments->words[1] : NULL;
    AUTO(completions_free) Completions found = {0};
    if (!complete_line(call, NULL, arguments->words[0], end, &found, error)) return false;
    if (found.other_program) return found.other_program->run(call, error);
    return print_text(&found.offers, error);
}

const Command complete_command = {
    .usage = {.name = "complete",
              .words = "LINE [END]",
              .least_words = 1,
              .most_words = 2,
              .summary = "List the ways to finish the last word of a command line, for a shell.",
              .details = "Each line has a word, a tab and its meaning. A line <files> or <folders> "
                         "asks the shell to offer those too. If the shell will replace only the "
                         "END of the word, only that much is given.",
              .example.command = "complete 'ludex query horse_boards --columns label,rank_'"},
    .unlisted = true,
    .run = run_complete,
};
