#include "ludex/base/path.h"

#include <sys/stat.h>

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

void path_add_folder(Buffer *out, const char *path) {
    const char *slash = strrchr(path, '/');
    if (slash) buffer_add(out, path, (size_t)(slash - path) + 1);
    else buffer_add_text(out, "./");
}
