/* `ludex draw` becomes ludex-draw, so that nothing else pays for loading the drawing libraries. */
#include "ludex/base/memory.h"
#include "ludex/cli/command.h"

#include <limits.h>
#include <unistd.h>

static bool run_draw(Call *call, Error *error) {
    static char program[] = "ludex-draw";
    char **words = allocate((size_t)call->word_count + 2, sizeof(char *), error);
    if (!words) return false;
    words[0] = program;
    memcpy(words + 1, call->words, (size_t)call->word_count * sizeof(char *));
    char path[PATH_MAX + sizeof program] = "";
    char *slash = readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? strrchr(path, '/') : NULL;
    if (slash) {
        memcpy(slash + 1, program, sizeof program);
        execv(path, words);
    } else {
        execvp(program, words);
    }
    free(words);
    return FAIL(
        error,
        "drawing needs ludex-draw, which was not built; run 'make setup all', or install "
        "libcairo2-dev, libpango1.0-dev, "
        "libgdk-pixbuf-2.0-dev, librsvg2-dev, pkg-config and fonts-symbola and run make again");
}

const Command draw_command = {
    .usage = {.name = "draw",
              .words = "KIND|LABEL...",
              .most_words = SIZE_MAX,
              .summary = "Draw cards, boards, cubes, dice, sudoku and plots, as PDF, SVG or PNG.",
              .example = "ludex draw deck --per-card 6 -o cards.pdf"},
    .hands_over = true,
    .run = run_draw,
};
