#include "ludex/web/server.h"

#include "ludex/web/visit.h"

#include <errno.h>
#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <glib.h>
#include <math.h>
#include <netinet/in.h>
#include <signal.h>
#include <unistd.h>

enum {
    MOST_CONNECTIONS = 256,
    /* Room for the longest address that a browser sends, so that it gets our page and not the
     * library's. */
    CONNECTION_BYTES = 2200 << 10,
    TICK_MICROSECONDS = 250000, /* a signal just before the wait is seen after this long */
};

struct Server {
    Site site;
    int port;
    struct MHD_Daemon *daemon;
    GList *visits; /* in the order of their coming */
};

static void *begin_visit(void *state, const char *target, struct MHD_Connection *connection) {
    Server *server = state;
    Visit *visit = visit_new(&server->site, server->port, connection, target);
    server->visits = g_list_append(server->visits, visit);
    return visit;
}

// NOLINTBEGIN(readability-non-const-parameter): the library sets these types
static enum MHD_Result answer_visit(void *state, struct MHD_Connection *connection,
                                    const char *path, const char *method, const char *version,
                                    const char *body, size_t *body_size, void **visit) {
    (void)state, (void)connection, (void)version, (void)body;
    return visit_answer(*visit, method, path, *body_size > 0);
}
// NOLINTEND(readability-non-const-parameter)

static void forget_visit(Server *server, Visit *visit) {
    server->visits = g_list_remove(server->visits, visit);
    visit_free(visit);
}

static void end_visit(void *server, struct MHD_Connection *connection, void **visit,
                      enum MHD_RequestTerminationCode why) {
    (void)connection, (void)why;
    if (*visit) forget_visit(server, *visit);
    *visit = NULL;
}

/* -1 on failure. */
static int listen_at(int *port, Error *error) {
    struct sockaddr_in place = {.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)*port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof place;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener >= 0 && fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&place, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&place, &size) == 0) {
        *port = ntohs(place.sin_port);
        return listener;
    }
    error_set(error, "cannot listen on port %d: %s; --port 0 picks a free one", *port,
              strerror(errno));
    if (listener >= 0) close(listener);
    return -1;
}

Server *server_open(Site site, int *port, Error *error) {
    Server *server = g_new0(Server, 1);
    server->site = site;
    server->site.memo = memo_open(error);
    const int listener = server->site.memo ? listen_at(port, error) : -1;
    server->port = *port;
    if (listener >= 0)
        server->daemon = MHD_start_daemon(
            MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, answer_visit, NULL,
            // clang-format off
            MHD_OPTION_LISTEN_SOCKET, listener,
            MHD_OPTION_URI_LOG_CALLBACK, begin_visit, server,
            MHD_OPTION_NOTIFY_COMPLETED, end_visit, server,
            MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)ceil(site.seconds),
            // clang-format on
            MHD_OPTION_END);
    if (listener >= 0 && !server->daemon) error_set(error, "libmicrohttpd could not start");
    if (!server->daemon) {
        server_close(server);
        return NULL;
    }
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, a worker's status is lost */
    FcInit();                 /* once here, so that no worker has to find the fonts */
    return server;
}

/* Gives the free places to the visits that have waited longest. Returns whether any left the
 * queue. */
static bool review_queue(const Server *server) {
    bool moved = false;
    int free_places = server->site.workers;
    for (const GList *item = server->visits; item; item = item->next)
        if (((const Visit *)item->data)->stage == VISIT_ADMITTED) free_places--;
    for (const GList *item = server->visits; item; item = item->next) {
        Visit *visit = item->data;
        if (visit->stage != VISIT_QUEUED) continue;
        visit_review(visit, free_places > 0);
        if (visit->stage == VISIT_ADMITTED) free_places--;
        if (visit->stage != VISIT_QUEUED) moved = true;
    }
    return moved;
}

static bool waits_for_worker(const Visit *visit) {
    return visit->suspended && visit->stage == VISIT_ADMITTED;
}

/* Waits until a socket or a worker is ready, and does what can then be done. */
static bool serve_once(Server *server, Error *error) {
    const bool queue_moved = review_queue(server);
    fd_set reading, writing, failing;
    FD_ZERO(&reading);
    FD_ZERO(&writing);
    FD_ZERO(&failing);
    int highest = 0;
    MHD_get_fdset(server->daemon, &reading, &writing, &failing, &highest);
    for (const GList *item = server->visits; item; item = item->next) {
        const Visit *visit = item->data;
        if (!waits_for_worker(visit)) continue;
        FD_SET(visit->worker.reply, &reading);
        highest = MAX(highest, visit->worker.reply);
    }
    struct timeval wait = {.tv_usec = TICK_MICROSECONDS};
    MHD_UNSIGNED_LONG_LONG due = 0;
    if (MHD_get_timeout(server->daemon, &due) == MHD_YES && due < TICK_MICROSECONDS / 1000)
        wait.tv_usec = (suseconds_t)due * 1000;
    if (queue_moved) wait.tv_usec = 0; /* nothing wakes the library for a resumed connection */
    if (select(highest + 1, &reading, &writing, &failing, &wait) < 0)
        return errno == EINTR || FAIL(error, "cannot wait for requests: %s", strerror(errno));
    for (const GList *item = server->visits; item; item = item->next) {
        Visit *visit = item->data;
        if (waits_for_worker(visit) && FD_ISSET(visit->worker.reply, &reading)) visit_resume(visit);
    }
    MHD_run_from_select(server->daemon, &reading, &writing, &failing);
    return true;
}

bool server_run(Server *server, Context *context, Error *error) {
    while (context_continue(context, error))
        if (!serve_once(server, error)) return false;
    return true;
}

void server_close(Server *server) {
    if (!server) return;
    /* The library cannot stop while it has a connection suspended. */
    for (const GList *item = server->visits; item; item = item->next)
        if (((Visit *)item->data)->suspended) visit_resume(item->data);
    if (server->daemon) MHD_stop_daemon(server->daemon);
    while (server->visits) forget_visit(server, server->visits->data);
    memo_close(server->site.memo);
    g_free(server);
}
