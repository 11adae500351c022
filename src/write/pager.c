#include "ludex/write/file.h"

#include "ludex/base/memory.h"
#include "ludex/base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct {
    Output output;
    Output *screen; /* whose pending bytes are held back until their length is known */
    const char *command;
    size_t lines, screen_lines;
    Output *pipe; /* to the pager, once that has started */
    pid_t process;
} Pager;

static bool start_pager(Pager *pager, Error *error) {
    int ends[2];
    if (pipe(ends) != 0) return FAIL(error, "cannot start the pager: %s", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    setenv("LESS", "FRX", 0); /* colours stay colours, and the rows stay on the screen */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    char *const words[] = {(char *)"sh", (char *)"-c", (char *)pager->command, NULL};
    const int failure = posix_spawn(&pager->process, "/bin/sh", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    pager->pipe = descriptor_output(pager->output.context, ends[1], "the pager", error);
    if (failure != 0) pager->process = 0;
    /* Ctrl-C is one of the pager's keys, and the terminal is the pager's until it ends. */
    if (pager->process > 0) stop_hold_off();
    return pager->pipe &&
           (failure == 0 || FAIL(error, "cannot start the pager: %s", strerror(failure)));
}

/* A pager that could not run must not swallow the rows without a word. */
static bool wait_for_pager(Pager *pager, Error *error) {
    enum { CANNOT_RUN = 126, NOT_FOUND = 127 }; /* as the shell exits */
    output_close(pager->pipe);
    pager->pipe = NULL;
    int status = 0;
    while (pager->process > 0 && waitpid(pager->process, &status, 0) < 0 && errno == EINTR)
        continue;
    if (pager->process > 0) stop_allow();
    pager->process = 0;
    const bool missing = WIFEXITED(status) &&
                         (WEXITSTATUS(status) == CANNOT_RUN || WEXITSTATUS(status) == NOT_FOUND);
    return !missing ||
           FAIL(error, "cannot run the pager '%s'; mend $PAGER, or add --no-pager", pager->command);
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
    return tcgetpgrp(STDOUT_FILENO) == getpgrp()
               ? "command -v less >/dev/null && exec less || exec cat"
               : NULL;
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
