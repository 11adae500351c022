#include "ludex/write/guard.h"

#include "ludex/base/path.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool guard_database(const char *path, const char *name, Error *error) {
    return !is_database_file(path) ||
           FAIL(error,
                "%s is the catalog itself, or another database, which ludex never "
                "replaces; write to another file",
                name);
}

static bool was_read(const Context *context, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    for (size_t at = 0; at < context->files_read.length; at += sizeof(FileId)) {
        FileId input;
        memcpy(&input, context->files_read.bytes + at, sizeof input);
        if (input.device == status.st_dev && input.inode == status.st_ino) return true;
    }
    return false;
}

/* deck.csv is kept as deck.original.csv, then as deck.original-2.csv, and so on. */
static void name_copy(const char *path, int number, Buffer *name) {
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path,
               *dot = strrchr(base, '.');
    const char *extension = dot && dot > base ? dot : base + strlen(base);
    name->length = 0;
    buffer_printf(name, "%.*s.original", (int)(extension - path), path);
    if (number > 1) buffer_printf(name, "-%d", number);
    buffer_add_text(name, extension);
}

bool guard_input(Context *context, const char *path, Error *error) {
    if (!buffer_check(&context->files_read, error)) return false;
    if (!was_read(context, path)) return true;
    Buffer copy = {0};
    struct stat taken;
    int number = 0;
    do name_copy(path, ++number, &copy);
    while (!copy.failed && lstat(buffer_text(&copy), &taken) == 0);
    const char *name = buffer_text(&copy);
    /* A second name costs nothing. Where a disk has no such links, the file moves instead. */
    const bool ok =
        buffer_check(&copy, error) &&
        (link(path, name) == 0 || (errno != EEXIST && rename(path, name) == 0) ||
         FAIL(error, "%s was read too, and cannot be kept as %s: %s; write to another file", path,
              name, strerror(errno)));
    if (ok) context_note(context, "%s was read too, so the original is kept as %s", path, name);
    buffer_free(&copy);
    return ok;
}
