#include "ludex/cli/hand_over.h"

#include "ludex/base/memory.h"
#include "ludex/base/path.h"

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

bool hand_over(const Call *call, const char *program, const char *packages, Error *error) {
    char **words = allocate((size_t)call->word_count + 2, sizeof(char *), error);
    if (!words) return false;
    memcpy(words + 1, call->words, (size_t)call->word_count * sizeof(char *));
    char self[PATH_MAX];
    Buffer path = {0};
    if (find_self(call->commands->started_as, self)) path_add_folder(&path, self);
    buffer_add_text(&path, program);
    words[0] = (char *)buffer_text(&path);
    execvp(words[0], words);
    buffer_free(&path);
    free(words);
    return FAIL(error,
                "that needs %s, which was not built; run 'make setup all', or install %s and run "
                "make again",
                program, packages);
}
