/* The commands that are left to other programs, so that `ludex` itself loads no heavy library. */
#include "ludex/base/memory.h"
#include "ludex/base/path.h"
#include "ludex/cli/command.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

/* Finds the running program as the shell did, and then follows any links to it. */
static bool find_self(const char *started_as, char self[PATH_MAX]) {
    if (strchr(started_as, '/')) return realpath(started_as, self) != NULL;
    for (const char *folder = getenv("PATH"); folder;) {
        const int length = (int)strcspn(folder, ":"); /* 0 means the working folder */
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s%s", length, folder, length ? "/" : "", started_as);
        if (is_program(path)) return realpath(path, self) != NULL;
        folder = folder[length] ? folder + length + 1 : NULL;
    }
    return false;
}

/* Becomes the program beside this one, with the same words. It returns only if that is missing, and
 * then names the `packages` that building it needs. */
static bool hand_over(const Call *call, const char *program, const char *packages, Error *error) {
    AUTO(free_pointer) char **words = allocate((size_t)call->word_count + 2, sizeof(char *), error);
    if (!words) return false;
    memcpy(words + 1, call->words, (size_t)call->word_count * sizeof(char *));
    char self[PATH_MAX];
    AUTO(buffer_free) Buffer path = {0};
    if (find_self(call->commands->started_as, self)) path_add_folder(&path, self);
    buffer_add_text(&path, program);
    words[0] = (char *)buffer_text(&path);
    execvp(words[0], words);
    return FAIL(error,
                "that needs %s, which was not built; run 'make setup all', or install %s and run "
                "make again",
                program, packages);
}

static bool run_draw(Call *call, Error *error) {
    return hand_over(call, "ludex-draw",
                     "libcairo2-dev, libpango1.0-dev, libgdk-pixbuf-2.0-dev, librsvg2-dev, "
                     "pkg-config and fonts-symbola",
                     error);
}

const Command draw_command = {
    .usage = {.name = "draw",
              .words = "KIND|LABEL...",
              .most_words = SIZE_MAX,
              .summary = "Draw cards, boards, cubes, dice, sudoku and plots, as PDF, SVG or PNG.",
              .example.command = "draw deck --per-card 6 -o cards.pdf"},
    .hands_over = true,
    .run = run_draw,
};

const Option port_option = {.name = "port",
                            .kind = OPTION_INTEGER,
                            .value = "N",
                            .preset = "5839",
                            .most = UINT16_MAX,
                            .help = "where to listen on 127.0.0.1; 0 picks a free port"};
const Option open_option = {.name = "open", .help = "also open it in your browser"};
const Option workers_option = {
    .name = "workers",
    .kind = OPTION_INTEGER,
    .value = "N",
    .preset = "4",
    .least = 1,
    .most = 64,
    .help = "answer this many requests at a time; the rest wait in order",
};
const Option time_limit_option = {.name = "time-limit",
                                  .kind = OPTION_REAL,
                                  .value = "SECONDS",
                                  .preset = "30",
                                  .least = 1,
                                  .most = 86400,
                                  .help = "stop a request that takes longer"};
const Option memory_limit_option = {.name = "memory-limit",
                                    .kind = OPTION_INTEGER,
                                    .value = "MB",
                                    .preset = "500",
                                    .least = 50,
                                    .most = 1000000,
                                    .help = "stop a request that takes more memory"};

static bool run_serve(Call *call, Error *error) {
    return hand_over(call, "ludex-serve", "libmicrohttpd-dev and what ludex-draw needs", error);
}

const Command serve_command = {
    .usage = {.name = "serve",
              .words = "",
              .summary = "Browse the catalog, and use the tools, in a web browser.",
              .details =
                  "It prints its address, and runs until Ctrl-C. Only this machine can "
                  "reach it, and it never changes the catalog. Together the requests may take "
                  "--workers times --memory-limit, which is usually 2,000 MB.",
              .example.command = "serve --open",
              .options = OPTIONS(&port_option, &open_option, &workers_option, &time_limit_option,
                                 &memory_limit_option)},
    .run = run_serve,
};
