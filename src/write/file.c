#include "ludex/write/file.h"

#include "ludex/base/memory.h"
#include "ludex/base/text.h"
#include "ludex/write/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80 };

typedef struct {
    Output output;
    int descriptor;
    char *path;      /* what `temporary` is renamed to */
    char *temporary; /* NULL for standard output, a pipe or a device */
} File;

static bool fail_to_write(const char *name, Error *error) {
    const int cause = errno;
    error_set(error, "cannot write %s: %s", name,
              cause == ENOENT ? "its folder does not exist" : strerror(cause));
    if (cause == EPIPE) error->kind = ERROR_PIPE_CLOSED;
    if (cause == EINTR) error->kind = ERROR_CANCELLED;
    return false;
}

size_t terminal_width(int descriptor) {
    struct winsize size;
    if (!isatty(descriptor)) return 0;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
}

static bool write_fully(int descriptor, const char *bytes, size_t length, const char *name,
                        Error *error) {
    while (length > 0) {
        const ssize_t written = write(descriptor, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno != EAGAIN ||
                   poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1) < 0) {
            return fail_to_write(name, error);
        }
    }
    return true;
}

static bool send_bytes(Output *output, Span bytes, Error *error) {
    return write_fully(((File *)output)->descriptor, bytes.start, bytes.length, output->name,
                       error);
}

static bool put_in_place(Output *output, Error *error) {
    File *file = (File *)output;
    if (!file->temporary) return true;
    const int descriptor = file->descriptor;
    file->descriptor = -1;
    if (close(descriptor) != 0 || rename(file->temporary, file->path) != 0)
        return fail_to_write(output->name, error);
    free(file->temporary);
    file->temporary = NULL;
    return true;
}

static void close_file(Output *output) {
    File *file = (File *)output;
    if (file->descriptor > STDERR_FILENO) close(file->descriptor);
    if (file->temporary) unlink(file->temporary);
    free(file->temporary);
    free(file->path);
    free(file);
}

/* Opens a new file beside the target, so that renaming it is one step. */
static bool open_temporary(File *file, const struct stat *earlier, Error *error) {
    /* Through a symbolic link it is the file that is replaced, not the link. */
    file->path = earlier ? realpath(file->output.name, NULL) : strdup(file->output.name);
    if (!file->path || (earlier && access(file->path, W_OK) != 0))
        return fail_to_write(file->output.name, error);
    const char *slash = strrchr(file->path, '/');
    const int folder = slash ? (int)(slash - file->path) + 1 : 0;
    for (int attempt = 0; file->descriptor < 0; attempt++) {
        Buffer name = {0};
        buffer_printf(&name, "%.*s.ludex-%ld-%d.tmp", folder, file->path, (long)getpid(), attempt);
        if (!buffer_check(&name, error)) return false;
        file->descriptor = open(name.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        const bool failed = file->descriptor < 0 && errno != EEXIST;
        if (failed) fail_to_write(file->output.name, error);
        if (file->descriptor >= 0) file->temporary = name.bytes;
        else buffer_free(&name);
        if (failed) return false;
    }
    if (earlier) fchmod(file->descriptor, earlier->st_mode & 0777);
    return true;
}

static bool open_named(File *file, const char *path, Error *error) {
    struct stat earlier;
    const bool exists = stat(path, &earlier) == 0;
    file->output.name = path;
    file->descriptor = -1;
    if (!exists || S_ISREG(earlier.st_mode))
        return open_temporary(file, exists ? &earlier : NULL, error);
    file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return file->descriptor >= 0 || fail_to_write(path, error);
}

Output *file_output(Context *context, const char *path, Error *error) {
    File *file = allocate(1, sizeof(File), error);
    if (!file) return NULL;
    file->output = (Output){.send = send_bytes,
                            .finish = put_in_place,
                            .close = close_file,
                            .context = context,
                            .name = "standard output"};
    file->descriptor = STDOUT_FILENO;
    if (path && !same_text(path, "/dev/stdout") && !open_named(file, path, error)) {
        output_close(&file->output);
        return NULL;
    }
    file->output.terminal_width = terminal_width(file->descriptor);
    return &file->output;
}

bool print_text(const Buffer *text, Error *error) {
    return buffer_check(text, error) &&
           write_fully(STDOUT_FILENO, text->bytes, text->length, "standard output", error);
}
