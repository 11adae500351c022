/* The handlers may run on any thread, so all that they read is atomic or in fixed storage. */
#include "ludex/base/stop.h"

#include "ludex/base/text.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    GRACE_MICROSECONDS = 700000,
    MOST_FILES = 4, /* a request has two at most: its output, and a workbook in the making */
};

typedef struct {
    atomic_bool listed;
    char path[PATH_MAX];
} ListedFile;

static ListedFile files[MOST_FILES];
static void (*restore)(void);
static atomic_int caught, ending_signals, holds;
static atomic_bool survives_ctrl_c;

static void set_handler(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler}; /* without SA_RESTART, so that waits end */
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* It rings again and again; 0 turns it off. */
static void set_timer(suseconds_t microseconds) {
    const struct timeval period = {.tv_usec = microseconds};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = period, .it_value = period}, NULL);
}

void stop_by_signal(int number) {
    set_handler(number, SIG_DFL);
    raise(number);
}

static void end_program(int alarm) {
    (void)alarm;
    const int number = caught;
    if (ending_signals == 0 || (holds > 0 && ending_signals == 1)) return;
    for (const ListedFile *file = files; file < files + MOST_FILES; file++)
        if (file->listed) unlink(file->path);
    restore();
    stop_by_signal(number);
    _exit(128 + number); /* the first process of a container cannot be ended by its own signal */
}

static void catch_signal(int number) {
    const bool ends = number != SIGINT || !survives_ctrl_c;
    if (ends || caught == 0) caught = number;
    if (!ends || ending_signals++ > 0) return;
    const int cause = errno;
    set_handler(SIGALRM, end_program);
    set_timer(GRACE_MICROSECONDS);
    errno = cause;
}

void stop_listen(void (*restore_terminal)(void)) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    restore = restore_terminal;
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        /* One that is ignored stays so, as nohup and a shell's background jobs expect. */
        struct sigaction before;
        if (sigaction(stops[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            set_handler(stops[i], catch_signal);
    }
}

int stop_signal(void) { return caught; }

void stop_forget(void) {
    if (ending_signals > 0) set_timer(0);
    ending_signals = 0;
    caught = 0;
}

void stop_survive_ctrl_c(void) { survives_ctrl_c = true; }

void stop_hold_off(void) { holds++; }

void stop_allow(void) { holds--; }

void stop_list_file(const char *path) {
    for (ListedFile *file = files; file < files + MOST_FILES; file++) {
        if (file->listed) continue;
        snprintf(file->path, sizeof file->path, "%s", path);
        file->listed = true;
        return;
    }
}

void stop_unlist_file(const char *path) {
    for (ListedFile *file = files; file < files + MOST_FILES; file++)
        if (same_text(file->path, path)) file->listed = false;
}
