#include "ludex/rows/output.h"

#include "ludex/base/memory.h"
#include "ludex/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DRAIN_SIZE = 1 << 16, USUAL_WIDTH = 80 };

static bool cannot_write(const char *name, Error *error) {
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

/* Opens a new file beside the target, so that renaming it is one step. */
static bool open_temporary(Output *output, const struct stat *earlier, Error *error) {
    /* Through a symbolic link it is the file that is replaced, not the link. */
    output->path = earlier ? realpath(output->name, NULL) : strdup(output->name);
    if (!output->path || (earlier && access(output->path, W_OK) != 0))
        return cannot_write(output->name, error);
    const char *slash = strrchr(output->path, '/');
    const int folder = slash ? (int)(slash - output->path) + 1 : 0;
    for (int attempt = 0; output->descriptor < 0; attempt++) {
        Buffer name = {0};
        buffer_printf(&name, "%.*s.ludex-%ld-%d.tmp", folder, output->path, (long)getpid(),
                      attempt);
        if (!buffer_check(&name, error)) return false;
        output->descriptor = open(name.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        const bool failed = output->descriptor < 0 && errno != EEXIST;
        if (failed) cannot_write(output->name, error);
        if (output->descriptor >= 0) output->temporary = name.bytes;
        else buffer_free(&name);
        if (failed) return false;
    }
    if (earlier) fchmod(output->descriptor, earlier->st_mode & 0777);
    return true;
}

bool output_open(Output *output, Context *context, const char *path, Error *error) {
    *output = (Output){.context = context, .descriptor = STDOUT_FILENO, .name = "standard output"};
    if (path && !same_text(path, "/dev/stdout")) {
        struct stat earlier;
        const bool exists = stat(path, &earlier) == 0;
        *output = (Output){.context = context, .descriptor = -1, .name = path};
        const bool ok = exists && !S_ISREG(earlier.st_mode)
                            ? (output->descriptor = open(path, O_WRONLY | O_CLOEXEC)) >= 0 ||
                                  cannot_write(path, error)
                            : open_temporary(output, exists ? &earlier : NULL, error);
        if (!ok) {
            output_close(output);
            return false;
        }
    }
    output->terminal_width = terminal_width(output->descriptor);
    return true;
}

bool write_fully(int descriptor, const char *bytes, size_t length, const char *name, Error *error) {
    while (length > 0) {
        const ssize_t written = write(descriptor, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno != EAGAIN ||
                   poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1) < 0) {
            return cannot_write(name, error);
        }
    }
    return true;
}

static bool write_pending(Output *output, Error *error) {
    const size_t length = output->pending.length;
    output->pending.length = 0;
    return buffer_check(&output->pending, error) &&
           (output->terminal_width > 0 ? context_progress(output->context, NULL, 0, error)
                                       : context_continue(output->context, error)) &&
           write_fully(output->descriptor, output->pending.bytes, length, output->name, error);
}

bool output_drain(Output *output, Error *error) {
    return output->pending.length < DRAIN_SIZE || write_pending(output, error);
}

bool output_finish(Output *output, Error *error) {
    if (!write_pending(output, error)) return false;
    if (!output->temporary) return true;
    const int descriptor = output->descriptor;
    output->descriptor = -1;
    if (close(descriptor) != 0 || rename(output->temporary, output->path) != 0)
        return cannot_write(output->name, error);
    free(output->temporary);
    output->temporary = NULL;
    return true;
}

void output_close(Output *output) {
    if (output->descriptor > STDERR_FILENO) close(output->descriptor);
    if (output->temporary) unlink(output->temporary);
    free(output->temporary);
    free(output->path);
    buffer_free(&output->pending);
    *output = (Output){.descriptor = -1};
}

bool output_print(const Buffer *text, Error *error) {
    return buffer_check(text, error) &&
           write_fully(STDOUT_FILENO, text->bytes, text->length, "standard output", error);
}
