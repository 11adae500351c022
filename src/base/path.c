#include "ludex/base/path.h"

#include "ludex/base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool is_database_file(const char *path) {
    static const char mark[] = "SQLite format 3";
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false; /* a pipe is read but once */
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    char start[sizeof mark];
    const bool marked =
        read(file, start, sizeof start) == sizeof start && memcmp(start, mark, sizeof mark) == 0;
    close(file);
    return marked;
}

const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool fail_temporary(Error *error) {
    return FAIL(error, "cannot use a temporary file in %s: %s; TMPDIR names another folder",
                temporary_folder(), strerror(errno));
}

int temporary_file(Buffer *path, Error *error) {
    buffer_printf(path, "%s/ludex-XXXXXX", temporary_folder());
    if (!buffer_check(path, error)) return -1;
    const int descriptor = mkstemp(path->bytes);
    if (descriptor < 0) fail_temporary(error);
    else stop_list_file(path->bytes);
    return descriptor;
}

void temporary_remove(const char *path) {
    unlink(path);
    stop_unlist_file(path);
}
