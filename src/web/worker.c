#include "ludex/web/worker.h"

#include "ludex/base/context.h"
#include "ludex/base/job.h"
#include "ludex/base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WATCH_MILLISECONDS = 10 };

typedef struct {
    const Site *site;
    int client;
    double inherited; /* megabytes that are the server's, such as those of its other connections */
} Watch;

bool client_has_left(int client) {
    char byte = 0;
    const ssize_t waiting = recv(client, &byte, 1, MSG_PEEK);
    return waiting == 0 || (waiting < 0 && errno != EAGAIN && errno != EINTR);
}

static double megabytes_used(void) {
#ifdef __APPLE__
    const double unit = 1; /* of ru_maxrss, in bytes */
#else
    const double unit = 1024;
#endif
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * unit / 1e6;
}

static void *keep_watch(void *state) {
    const Watch *watch = state;
    const double deadline = seconds_now() + watch->site->seconds;
    for (;;) {
        poll(NULL, 0, WATCH_MILLISECONDS);
        if (client_has_left(watch->client)) _exit(WORKER_ABANDONED);
        if (seconds_now() > deadline) _exit(WORKER_OUT_OF_TIME);
        if (megabytes_used() - watch->inherited > watch->site->megabytes)
            _exit(WORKER_OUT_OF_MEMORY);
    }
    return NULL;
}

static _Noreturn void work(const Worker *worker, Watch watch, const Address *address, int reply) {
    pthread_t watcher;
    if (setenv("TMPDIR", worker->folder, 1) != 0 || !thread_start(&watcher, keep_watch, &watch))
        _exit(WORKER_CRASHED);
    exit(route_answer(watch.site, address, reply) ? WORKER_DONE : WORKER_CUT_SHORT);
}

bool worker_start(Worker *worker, const Site *site, const Address *address, int client,
                  Error *error) {
    int ends[2];
    worker->folder = g_strconcat(temporary_folder(), "/ludex-XXXXXX", NULL);
    if (!mkdtemp(worker->folder)) return fail_temporary(error);
    if (pipe(ends) != 0) return FAIL(error, "cannot start on the request: %s", strerror(errno));
    const pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        work(worker, (Watch){site, client, megabytes_used()}, address, ends[1]);
    }
    const int cause = errno;
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return FAIL(error, "cannot start on the request: %s", strerror(cause));
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    worker->process = process;
    worker->reply = ends[0];
    return true;
}

WorkerEnd worker_wait(Worker *worker) {
    int status = 0;
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR) continue;
    close(worker->reply);
    worker->process = 0;
    if (!WIFEXITED(status)) return WORKER_CRASHED;
    return (WorkerEnd)MIN(WEXITSTATUS(status), WORKER_CRASHED);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void worker_stop(Worker *worker) {
    if (worker->process > 0) {
        kill(worker->process, SIGKILL);
        worker_wait(worker);
    }
    if (worker->folder) nftw(worker->folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
    g_clear_pointer(&worker->folder, g_free);
}
