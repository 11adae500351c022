#include "ludex/web/server.h"

#include "ludex/base/embedded.h"
#include "ludex/base/number.h"
#include "ludex/web/reply.h"
#include "ludex/web/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <signal.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 1 << 16,
    MOST_CONNECTIONS = 256,
    /* Room for the longest address that a browser sends, so that it gets our page and not the
     * library's. */
    CONNECTION_BYTES = 2200 << 10,
    TICK_MICROSECONDS = 250000, /* a signal just before the wait is seen after this long */
};

typedef enum {
    VISIT_NEW,
    VISIT_ALLOWED,  /* its headers pass */
    VISIT_QUEUED,   /* suspended until it has a place */
    VISIT_ADMITTED, /* it holds a place until it is freed */
    VISIT_DROPPED,  /* its browser left while it was queued */
} VisitStage;

/* One request as the server sees it: it is refused, or queued until the server gives it a place and
 * then handed to a worker, whose reply is passed on. Nothing here ever waits. A visit that has
 * nothing to send yet is suspended. */
typedef struct {
    const Server *server;
    struct MHD_Connection *connection;
    char *target; /* the address, as it was sent */
    VisitStage stage;
    Worker worker;
    Buffer unsent; /* of what the worker wrote */
    bool suspended;
} Visit;

/* No script runs, and nothing comes from elsewhere. cairo's SVG has its styles inside it. */
static const char page_policy[] = "default-src 'none'; style-src 'self'; img-src 'self' data:; "
                                  "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
static const char svg_policy[] =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

static void suspend(Visit *visit) {
    visit->suspended = true;
    MHD_suspend_connection(visit->connection);
}

static void resume(Visit *visit) {
    visit->suspended = false;
    MHD_resume_connection(visit->connection);
}

static int client_of(const Visit *visit) {
    return MHD_get_connection_info(visit->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

static enum MHD_Result respond(const Visit *visit, unsigned status, struct MHD_Response *response) {
    if (!response) return MHD_NO;
    const char *type = MHD_get_response_header(response, "Content-Type");
    MHD_add_response_header(response, "Content-Security-Policy",
                            type && same_text(type, SVG_TYPE) ? svg_policy : page_policy);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    MHD_add_response_header(response, "Referrer-Policy", "no-referrer");
    MHD_add_response_header(response, "Cache-Control", "no-cache"); /* the catalog may change */
    const enum MHD_Result result = MHD_queue_response(visit->connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result respond_with_text(const Visit *visit, HttpStatus status, const char *type,
                                         const char *text) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(strlen(text), g_strdup(text), g_free);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, "Content-Type", type);
    if (status == HTTP_WRONG_METHOD) MHD_add_response_header(response, "Allow", "GET, HEAD");
    return respond(visit, status, response);
}

/* The page of limits, under the reason for a refusal if there is one. */
static enum MHD_Result show_limits(const Visit *visit, HttpStatus status, const char *reason) {
    const Site *site = &visit->server->site;
    AUTO(json_decrefp) Model *model = model_new();
    put_text(model, "title", "Limits");
    put_text(model, "error", reason);
    put_text(model, "bytes", with_commas(LONGEST_ADDRESS).text);
    put_format(model, "seconds", "%g", site->seconds);
    put_text(model, "megabytes", with_commas(site->megabytes).text);
    put_format(model, "workers", "%d", site->workers);
    put_text(model, "all_megabytes", with_commas((int64_t)site->workers * site->megabytes).text);
    if (visit->worker.folder) { /* what it had noted when it was stopped may say why it was slow */
        g_autofree char *path = g_build_filename(visit->worker.folder, NOTES_FILE, NULL);
        json_object_set_new(model, "notes", json_load_file(path, 0, NULL));
    }
    AUTO(buffer_free) Buffer page = {0};
    template_fill("limits", model, &page);
    return respond_with_text(visit, status, HTML_TYPE, buffer_text(&page));
}

PRINTF_LIKE(3)
static enum MHD_Result refuse(const Visit *visit, HttpStatus status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *reason = g_strdup_vprintf(format, values);
    va_end(values);
    return show_limits(visit, status, reason);
}

/* Any other name may be a site that has pointed itself at this machine, to read the catalog. The
 * port may be any, since ssh or a container may have forwarded it. */
static bool is_own_host(const Visit *visit) {
    const char *host = MHD_lookup_connection_value(visit->connection, MHD_HEADER_KIND, "Host");
    return host && g_regex_match_simple("^(localhost|127\\.0\\.0\\.1|\\[::1\\])(:[0-9]+)?\\z", host,
                                        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static enum MHD_Result check_headers(Visit *visit, const char *method) {
    if (!is_own_host(visit))
        return refuse(visit, HTTP_FORBIDDEN, "this server answers only at http://127.0.0.1:%d/",
                      visit->server->port);
    if (!same_text(method, "GET") && !same_text(method, "HEAD"))
        return refuse(visit, HTTP_WRONG_METHOD,
                      "this server only reads, so it takes GET and not %.20s", method);
    const int64_t size = (int64_t)strlen(visit->target);
    const int limit = strstr(visit->target, "&" LONG_LINK_MARK) ? LONGEST_LINK : LONGEST_ADDRESS;
    if (size > limit)
        return refuse(visit, HTTP_TOO_LONG, "the request has %s bytes, past the limit of %s",
                      with_commas(size).text, with_commas(limit).text);
    if (strstr(visit->target, "%00"))
        return refuse(visit, HTTP_BAD_REQUEST, "the address has a NUL byte, which no text has");
    visit->stage = VISIT_ALLOWED;
    return MHD_YES;
}

/* A name alone, as in ?excel, turns a flag on. */
static enum MHD_Result add_field(void *address, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    if (*name && !same_text(name, LONG_LINK_MARK)) address_add(address, name, value ? value : "1");
    return MHD_YES;
}

static bool start_worker(Visit *visit, const char *path, Error *error) {
    AUTO(address_free) Address address = address_new("%s", path);
    MHD_get_connection_values(visit->connection, MHD_GET_ARGUMENT_KIND, add_field, &address);
    return worker_start(&visit->worker, &visit->server->site, &address, client_of(visit), error);
}

static void drop_start(Buffer *buffer, size_t length) {
    buffer->length -= length;
    memmove(buffer->bytes, buffer->bytes + length, buffer->length);
}

/* A reply that fails halfway ends without its last chunk, so that the browser knows. */
static ssize_t pass_body(void *state, uint64_t place, char *out, size_t room) {
    (void)place;
    Visit *visit = state;
    Buffer *unsent = &visit->unsent;
    if (unsent->length > 0) {
        const size_t length = MIN(unsent->length, room);
        memcpy(out, unsent->bytes, length);
        drop_start(unsent, length);
        return (ssize_t)length;
    }
    const ssize_t length = read(visit->worker.reply, out, room);
    if (length == 0)
        return worker_wait(&visit->worker) == WORKER_DONE ? MHD_CONTENT_READER_END_OF_STREAM
                                                          : MHD_CONTENT_READER_END_WITH_ERROR;
    if (length < 0) suspend(visit);
    return MAX(length, 0);
}

/* `unsent` starts with a head of this size, which is taken off it. */
static enum MHD_Result pass_reply(Visit *visit, size_t head_size) {
    Buffer *unsent = &visit->unsent;
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, pass_body, visit, NULL);
    unsent->bytes[head_size - strlen("\n\n")] = '\0';
    g_auto(GStrv) lines = g_strsplit(unsent->bytes, "\n", 0);
    const unsigned status = (unsigned)strtoul(lines[0], NULL, 10);
    for (char **line = lines + 1; response && *line; line++) {
        char *colon = strchr(*line, ':');
        *colon = '\0';
        MHD_add_response_header(response, *line, colon + 1);
    }
    drop_start(unsent, head_size);
    return respond(visit, status, response);
}

/* The worker has ended without a reply. */
static enum MHD_Result explain_end(Visit *visit) {
    const WorkerEnd end = worker_wait(&visit->worker);
    if (end == WORKER_ABANDONED) return MHD_NO;
    if (end == WORKER_OUT_OF_TIME)
        return refuse(visit, HTTP_UNAVAILABLE, "the request was stopped at the time limit of %g s",
                      visit->server->site.seconds);
    if (end == WORKER_OUT_OF_MEMORY)
        return refuse(visit, HTTP_UNAVAILABLE,
                      "the request was stopped at the memory limit of %d MB",
                      visit->server->site.megabytes);
    return refuse(visit, HTTP_FAULT, "internal fault: the request ended without an answer");
}

static enum MHD_Result read_head(Visit *visit) {
    Buffer *unsent = &visit->unsent;
    for (char *room; (room = buffer_reserve(unsent, BLOCK_SIZE));) {
        const ssize_t length = read(visit->worker.reply, room, BLOCK_SIZE);
        if (length == 0) return explain_end(visit);
        if (length < 0) {
            suspend(visit);
            return MHD_YES;
        }
        unsent->length += (size_t)length;
        const char *end = strstr(buffer_text(unsent), "\n\n");
        if (end) return pass_reply(visit, (size_t)(end - unsent->bytes) + strlen("\n\n"));
    }
    return MHD_NO;
}

static void *begin_visit(void *state, const char *target, struct MHD_Connection *connection) {
    Server *server = state;
    Visit *visit = g_new(Visit, 1);
    *visit = (Visit){.server = server, .connection = connection, .target = g_strdup(target)};
    server->visits = g_list_append(server->visits, visit);
    return visit;
}

/* libmicrohttpd calls this until there is a response. */
// NOLINTBEGIN(readability-non-const-parameter): the library sets these types
static enum MHD_Result answer_visit(void *state, struct MHD_Connection *connection,
                                    const char *path, const char *method, const char *version,
                                    const char *body, size_t *body_size, void **own) {
    (void)state, (void)connection, (void)version, (void)body;
    Visit *visit = *own;
    /* The first call comes with the headers alone, and a response to it closes the connection. */
    if (visit->stage == VISIT_NEW) return check_headers(visit, method);
    if (*body_size > 0 || visit->stage == VISIT_DROPPED) return MHD_NO;
    /* These two need no worker, so they never wait. */
    if (same_text(path, "/limits")) return show_limits(visit, HTTP_OK, NULL);
    if (same_text(path, "/style.css"))
        return respond_with_text(visit, HTTP_OK, CSS_TYPE, embedded_text("web/style.css"));
    if (visit->stage != VISIT_ADMITTED) {
        visit->stage = VISIT_QUEUED;
        suspend(visit);
        return MHD_YES;
    }
    Error cause;
    if (!visit->worker.folder && !start_worker(visit, path, &cause))
        return show_limits(visit, HTTP_UNAVAILABLE, cause.message);
    return read_head(visit);
}
// NOLINTEND(readability-non-const-parameter)

static void forget_visit(Server *server, Visit *visit) {
    server->visits = g_list_remove(server->visits, visit);
    worker_stop(&visit->worker);
    buffer_free(&visit->unsent);
    g_free(visit->target);
    g_free(visit);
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

bool server_open(Server *server, Error *error) {
    server->site.memo = memo_open(error);
    if (!server->site.memo) return false;
    const int listener = listen_at(&server->port, error);
    if (listener < 0) return false;
    server->daemon = MHD_start_daemon(
        MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, answer_visit, NULL,
        // clang-format off
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_URI_LOG_CALLBACK, begin_visit, server,
        MHD_OPTION_NOTIFY_COMPLETED, end_visit, server,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)ceil(server->site.seconds),
        MHD_OPTION_END);
    // clang-format on
    if (!server->daemon) return FAIL(error, "libmicrohttpd could not start");
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, a worker's status is lost */
    FcInit();                 /* once here, so that no worker has to find the fonts */
    return true;
}

/* Gives free places to the visits that have waited longest. Says whether any left the queue. */
static bool review_queue(const Server *server) {
    bool moved = false;
    int free_places = server->site.workers;
    for (const GList *item = server->visits; item; item = item->next)
        if (((const Visit *)item->data)->stage == VISIT_ADMITTED) free_places--;
    for (const GList *item = server->visits; item; item = item->next) {
        Visit *visit = item->data;
        if (visit->stage != VISIT_QUEUED) continue;
        const bool has_left = client_has_left(client_of(visit));
        if (!has_left && free_places <= 0) continue;
        visit->stage = has_left ? VISIT_DROPPED : VISIT_ADMITTED;
        if (!has_left) free_places--;
        resume(visit);
        moved = true;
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
        if (waits_for_worker(visit) && FD_ISSET(visit->worker.reply, &reading)) resume(visit);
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
    /* The library cannot stop while it has a connection suspended. */
    for (const GList *item = server->visits; item; item = item->next)
        if (((Visit *)item->data)->suspended) resume(item->data);
    if (server->daemon) MHD_stop_daemon(server->daemon);
    while (server->visits) forget_visit(server, server->visits->data);
    memo_close(server->site.memo);
}
