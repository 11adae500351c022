#include "ludex/cli/hand_over.h"

#include "ludex/base/memory.h"
#include "ludex/base/path.h"

#include <limits.h>
#include <unistd.h>

bool hand_over(const Call *call, const char *program, const char *packages, Error *error) {
    char **words = allocate((size_t)call->word_count + 2, sizeof(char *), error);
    if (!words) return false;
    memcpy(words + 1, call->words, (size_t)call->word_count * sizeof(char *));
    char self[PATH_MAX] = "";
    Buffer path = {0};
    if (readlink("/proc/self/exe", self, sizeof self - 1) > 0) path_add_folder(&path, self);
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
