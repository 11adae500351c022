/* A file is written with no name where the system can do that, so that not even a crash leaves
 * anything behind. When it is whole it gets a temporary name beside its target, and then the
 * target's, which is one step. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _GNU_SOURCE /* for O_TMPFILE */

#include "ludex/write/file.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/base/path.h"
#include "ludex/base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, MOST_LINKS = 40, SAVING_BYTES = 2 << 20 };

typedef struct {
    Output output;
    int descriptor;
    bool replaces;    /* the file at `path`; else it is standard output, a pipe or a device */
    Buffer path;      /* where any symbolic links lead */
    Buffer temporary; /* its name meanwhile, if it has one */
    size_t unsaved;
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

/* The disk starts on what has been written, so that the sync at the end finds little left. */
static void start_saving(File *file) {
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(file->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    file->unsaved = 0;
}

static bool send_bytes(Output *output, Span bytes, Error *error) {
    File *file = (File *)output;
    if (!write_fully(file->descriptor, bytes.start, bytes.length, output->name, error))
        return false;
    file->unsaved += bytes.length;
    if (file->replaces && file->unsaved >= SAVING_BYTES) start_saving(file);
    return true;
}

static bool link_nameless(int descriptor, const char *name) {
    char self[64];
    snprintf(self, sizeof self, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

/* Gives the nameless file a temporary name; or if none is open, makes a file under such a name. */
static bool name_temporary(File *file, Error *error) {
    for (int attempt = 0;; attempt++) {
        path_add_folder(&file->temporary, buffer_text(&file->path));
        buffer_printf(&file->temporary, ".ludex-%ld-%d.tmp", (long)getpid(), attempt);
        if (!buffer_check(&file->temporary, error)) return false;
        const char *name = buffer_text(&file->temporary);
        const bool nameless = file->descriptor >= 0;
        if (!nameless) file->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (nameless ? link_nameless(file->descriptor, name) : file->descriptor >= 0) {
            stop_list_file(name);
            return true;
        }
        file->temporary.length = 0;
        if (errno != EEXIST) return fail_to_write(file->output.name, error);
    }
}

/* -1 where the system or the disk has no such files. */
static int open_nameless(const char *beside) {
    AUTO(buffer_free) Buffer folder = {0};
    path_add_folder(&folder, beside);
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0)
        return open(buffer_text(&folder), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return -1;
}

static bool refuse_database(const File *file, Error *error) {
    if (!is_database_file(buffer_text(&file->path))) return true;
    return FAIL(error,
                "%s is the catalog itself, or another database, which ludex never "
                "replaces; write to another file",
                file->output.name);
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

/* If this command has read the file, keeps it under a new name, and says so. */
static bool keep_if_read(Context *context, const char *path, Error *error) {
    if (!buffer_check(&context->files_read, error)) return false;
    if (!was_read(context, path)) return true;
    AUTO(buffer_free) Buffer copy = {0};
    struct stat taken;
    int number = 0;
    do name_copy(path, ++number, &copy);
    while (!copy.failed && lstat(buffer_text(&copy), &taken) == 0);
    if (!buffer_check(&copy, error)) return false;
    const char *name = buffer_text(&copy);
    /* A second name costs nothing. Where a disk has no such links, the file moves instead. */
    if (link(path, name) != 0 && (errno == EEXIST || rename(path, name) != 0))
        return FAIL(error, "%s was read too, and cannot be kept as %s: %s; write to another file",
                    path, name, strerror(errno));
    context_note(context, "%s was read too, so the original is kept as %s", path, name);
    return true;
}

static bool take_name(File *file, Error *error) {
    const Output *output = &file->output;
    const char *path = buffer_text(&file->path);
    if (file->temporary.length == 0 && !name_temporary(file, error)) return false;
    const int descriptor = file->descriptor;
    file->descriptor = -1;
    if (close(descriptor) != 0) return fail_to_write(output->name, error);
    if (!refuse_database(file, error) || !keep_if_read(output->context, path, error)) return false;
    if (rename(buffer_text(&file->temporary), path) != 0) return fail_to_write(output->name, error);
    stop_unlist_file(buffer_text(&file->temporary));
    file->temporary.length = 0;
    return true;
}

static bool put_in_place(Output *output, Error *error) {
    File *file = (File *)output;
    if (!file->replaces) return true;
    /* Else a power cut could leave the new name on an empty file. Some disks cannot sync at all. */
    if (fsync(file->descriptor) != 0 && errno != EINVAL) return fail_to_write(output->name, error);
    stop_hold_off(); /* an input that is replaced may for a moment have only the name of its copy */
    const bool ok = take_name(file, error);
    stop_allow();
    return ok;
}

static void close_file(Output *output) {
    File *file = (File *)output;
    if (file->descriptor > STDERR_FILENO) close(file->descriptor);
    if (file->temporary.length > 0) temporary_remove(buffer_text(&file->temporary));
    buffer_free(&file->temporary);
    buffer_free(&file->path);
    free(file);
}

/* The N of /dev/fd/N, by whatever name that folder goes; else -1. */
static int descriptor_named(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    int64_t number = -1;
    if (!integer_parse(name, strlen(name), &number) || number > INT_MAX) return -1;
    AUTO(buffer_free) Buffer folder = {0};
    path_add_folder(&folder, path);
    return is_same_file(buffer_text(&folder), "/dev/fd") ? (int)number : -1;
}

/* Follows symbolic links to their end, which need not exist, or to one of the open descriptors. */
static bool follow_links(File *file, Error *error) {
    Buffer *path = &file->path;
    buffer_add_text(path, file->output.name);
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        const char *text = buffer_text(path), *slash = strrchr(text, '/');
        const ssize_t length =
            descriptor_named(text) >= 0 ? 0 : readlink(text, target, sizeof target);
        if (length <= 0) return buffer_check(path, error);
        path->length = target[0] == '/' || !slash ? 0 : (size_t)(slash - text) + 1;
        buffer_add(path, target, (size_t)length);
    }
    errno = ELOOP;
    return fail_to_write(file->output.name, error);
}

/* `earlier` is the file that is there now, or NULL. */
static bool open_replacement(File *file, const struct stat *earlier, Error *error) {
    const char *path = buffer_text(&file->path);
    if (!refuse_database(file, error)) return false;
    if (earlier && access(path, W_OK) != 0) return fail_to_write(file->output.name, error);
    file->replaces = true;
    file->descriptor = open_nameless(path);
    if (file->descriptor < 0 && !name_temporary(file, error)) return false;
    if (earlier) fchmod(file->descriptor, earlier->st_mode & 0777);
    return true;
}

static bool open_named(File *file, const char *name, Error *error) {
    file->output.name = name;
    file->descriptor = -1;
    if (!follow_links(file, error)) return false;
    const char *path = buffer_text(&file->path);
    struct stat earlier;
    const bool exists = stat(path, &earlier) == 0;
    /* A descriptor is shared and not opened again, so that >> goes on appending. */
    if (descriptor_named(path) >= 0)
        file->descriptor = fcntl(descriptor_named(path), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    else if (exists && !S_ISREG(earlier.st_mode))
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else return open_replacement(file, exists ? &earlier : NULL, error);
    return file->descriptor >= 0 || fail_to_write(name, error);
}

Output *descriptor_output(Context *context, int descriptor, const char *name, Error *error) {
    File *file = allocate(1, sizeof(File), error);
    if (!file && descriptor > STDERR_FILENO) close(descriptor);
    if (!file) return NULL;
    file->output = (Output){.send = send_bytes,
                            .finish = put_in_place,
                            .close = close_file,
                            .context = context,
                            .name = name};
    file->descriptor = descriptor;
    return &file->output;
}

Output *file_output(Context *context, const char *path, Error *error) {
    File *file = (File *)descriptor_output(context, STDOUT_FILENO, "standard output", error);
    if (!file) return NULL;
    if (path && !open_named(file, path, error)) {
        output_close(&file->output);
        return NULL;
    }
    file->output.terminal_width = terminal_width(file->descriptor);
    struct stat status;
    file->output.never_waits = fstat(file->descriptor, &status) == 0 &&
                               file->output.terminal_width == 0 &&
                               (S_ISREG(status.st_mode) || S_ISCHR(status.st_mode));
    return &file->output;
}

bool print_text(const Buffer *text, Error *error) {
    return buffer_check(text, error) &&
           write_fully(STDOUT_FILENO, text->bytes, text->length, "standard output", error);
}
