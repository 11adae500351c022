#include "ludex/write/file.h"

#include "ludex/base/memory.h"
#include "ludex/base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Output output;
    Output *screen; /* whose pending bytes are held back until their length is known */
    const char *command;
    size_t lines, screen_lines;
    FILE *process; /* the pager, once that has started */
    Output *pipe;  /* to it */
} Pager;

static bool start_pager(Pager *pager, Error *error) {
    setenv("LESS", "FRX", 0); /* colours stay colours, and the rows stay on the screen */
    pager->process = popen(pager->command, "w"); // NOLINT(cert-env33-c): $PAGER is a shell command
    if (!pager->process) return FAIL(error, "cannot start the pager: %s", strerror(errno));
    /* Ctrl-C is one of the pager's keys, and the terminal is the pager's until it ends. */
    stop_hold_off();
    const int descriptor = fcntl(fileno(pager->process), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (descriptor < 0) return FAIL(error, "cannot start the pager: %s", strerror(errno));
    pager->pipe = descriptor_output(pager->output.context, descriptor, "the pager", error);
    return pager->pipe != NULL;
}

/* A pager that could not run must not swallow the rows without a word. */
static bool wait_for_pager(Pager *pager, Error *error) {
    enum { CANNOT_RUN = 126, NOT_FOUND = 127 }; /* as the shell exits */
    if (!pager->process) return true;
    output_close(pager->pipe);
    const int status = pclose(pager->process);
    pager->pipe = NULL;
    pager->process = NULL;
    stop_allow();
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (code != CANNOT_RUN && code != NOT_FOUND) return true;
    return FAIL(error, "cannot run the pager '%s'; mend $PAGER, or add --no-pager", pager->command);
}

static bool send_on(Output *output, Span bytes, Error *error) {
    Pager *pager = (Pager *)output;
    Buffer *held = &pager->screen->pending;
    if (!pager->pipe) {
        buffer_add(held, bytes.start, bytes.length);
        for (size_t i = 0; i < bytes.length; i++) pager->lines += bytes.start[i] == '\n';
        if (pager->lines < pager->screen_lines) return true;
        if (!buffer_check(held, error) || !start_pager(pager, error)) return false;
        bytes = buffer_span(held);
    }
    if (pager->pipe->send(pager->pipe, bytes, error)) return true;
    wait_for_pager(pager, error);
    return false;
}

static bool finish_paging(Output *output, Error *error) {
    Pager *pager = (Pager *)output;
    return pager->pipe ? wait_for_pager(pager, error) : output_finish(pager->screen, error);
}

static void close_pager(Output *output) {
    Pager *pager = (Pager *)output;
    Error untold;
    wait_for_pager(pager, &untold);
    output_close(pager->screen);
    free(pager);
}

/* Without $PAGER it is less, if that is there and can have the keyboard. */
static const char *pager_command(void) {
    const char *command = getenv("PAGER");
    if (command) return *command && !same_text(command, "cat") ? command : NULL;
    if (tcgetpgrp(STDOUT_FILENO) != getpgrp()) return NULL;
    return "command -v less >/dev/null && exec less || exec cat";
}

Output *pager_output(Output *screen, Error *error) {
    enum { USUAL_LINES = 24 };
    const char *command = screen->terminal_width > 0 ? pager_command() : NULL;
    if (!command) return screen;
    Pager *pager = allocate(1, sizeof(Pager), error);
    if (!pager) {
        output_close(screen);
        return NULL;
    }
    struct winsize size;
    const bool sized = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0;
    *pager = (Pager){.output = {.send = send_on,
                                .finish = finish_paging,
                                .close = close_pager,
                                .context = screen->context,
                                .name = screen->name,
                                .terminal_width = screen->terminal_width},
                     .screen = screen,
                     .command = command,
                     .screen_lines = sized ? size.ws_row : USUAL_LINES};
    return &pager->output;
}
