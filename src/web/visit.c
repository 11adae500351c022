#include "ludex/web/visit.h"

#include "ludex/base/embedded.h"
#include "ludex/base/number.h"
#include "ludex/web/reply.h"
#include "ludex/web/template.h"

#include <glib.h>
#include <unistd.h>

enum { BLOCK_SIZE = 1 << 16 };

/* No script runs, and nothing comes from elsewhere. cairo's SVG has its styles inside it. */
static const char page_policy[] = "default-src 'none'; style-src 'self'; img-src 'self' data:; "
                                  "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
static const char svg_policy[] =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

Visit *visit_new(const Site *site, int port, struct MHD_Connection *connection,
                 const char *target) {
    Visit *visit = g_new(Visit, 1);
    *visit = (Visit){.site = site,
                     .port = port,
                     .connection = connection,
                     .address_size = strlen(target),
                     .address_limit = address_limit(target),
                     .has_nul = strstr(target, "%00") != NULL};
    return visit;
}

void visit_free(Visit *visit) {
    worker_stop(&visit->worker);
    buffer_free(&visit->unsent);
    g_free(visit);
}

static void suspend(Visit *visit) {
    visit->suspended = true;
    MHD_suspend_connection(visit->connection);
}

void visit_resume(Visit *visit) {
    visit->suspended = false;
    MHD_resume_connection(visit->connection);
}

static int client_of(const Visit *visit) {
    return MHD_get_connection_info(visit->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
        ->connect_fd;
}

void visit_review(Visit *visit, bool place_is_free) {
    if (client_has_left(client_of(visit))) visit->stage = VISIT_DROPPED;
    else if (place_is_free) visit->stage = VISIT_ADMITTED;
    else return;
    visit_resume(visit);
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

/* What the worker had noted when it was stopped may say why it was slow. */
static void put_last_notes(Model *model, const Worker *worker) {
    char *path = g_build_filename(worker->folder, NOTES_FILE, NULL);
    json_object_set_new(model, "notes", json_load_file(path, 0, NULL));
    g_free(path);
}

/* The page of limits, under the reason for a refusal if there is one. */
static enum MHD_Result show_limits(const Visit *visit, HttpStatus status, const Error *reason) {
    Model *model = model_new();
    AUTO(buffer_free) Buffer page = {0};
    put_text(model, "title", "Limits");
    if (reason) put_text(model, "error", reason->message);
    if (visit->worker.folder) put_last_notes(model, &visit->worker);
    put_limits(model, visit->site);
    template_fill("limits", model, &page);
    json_decref(model);
    return respond_with_text(visit, status, HTML_TYPE, buffer_text(&page));
}

/* Any other name may be a site that has pointed itself at this machine, to read the catalog. The
 * port may be any, since ssh or a container may have forwarded it. */
static bool is_own_host(const Visit *visit) {
    const char *host = MHD_lookup_connection_value(visit->connection, MHD_HEADER_KIND, "Host");
    return host && g_regex_match_simple("^(localhost|127\\.0\\.0\\.1|\\[::1\\])(:[0-9]+)?\\z", host,
                                        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static HttpStatus judge(const Visit *visit, const char *method, Error *reason) {
    if (!is_own_host(visit)) {
        error_set(reason, "this server answers only at http://127.0.0.1:%d/", visit->port);
        return HTTP_FORBIDDEN;
    }
    if (!same_text(method, "GET") && !same_text(method, "HEAD")) {
        error_set(reason, "this server only reads, so it takes GET and not %.20s", method);
        return HTTP_WRONG_METHOD;
    }
    if (visit->address_size > visit->address_limit) {
        error_set(reason, "the request has %s bytes, past the limit of %s",
                  with_commas((int64_t)visit->address_size).text,
                  with_commas((int64_t)visit->address_limit).text);
        return HTTP_TOO_LONG;
    }
    if (visit->has_nul) error_set(reason, "the address has a NUL byte, which no text has");
    return visit->has_nul ? HTTP_BAD_REQUEST : HTTP_OK;
}

/* A name alone, as in ?excel, turns a flag on. */
static enum MHD_Result add_field(void *address, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    if (*name && !same_text(name, LONG_LINK_MARK)) address_add(address, name, value ? value : "1");
    return MHD_YES;
}

static bool start_worker(Visit *visit, const char *path, Error *error) {
    Address address = address_new("%s", path);
    MHD_get_connection_values(visit->connection, MHD_GET_ARGUMENT_KIND, add_field, &address);
    const bool ok = worker_start(&visit->worker, visit->site, &address, client_of(visit), error);
    address_free(&address);
    return ok;
}

/* A reply that fails halfway ends without its last chunk, so that the browser knows. */
static ssize_t pass_body(void *state, uint64_t place, char *out, size_t room) {
    (void)place;
    Visit *visit = state;
    Buffer *unsent = &visit->unsent;
    if (unsent->length > 0) {
        const size_t length = MIN(unsent->length, room);
        memcpy(out, unsent->bytes, length);
        unsent->length -= length;
        memmove(unsent->bytes, unsent->bytes + length, unsent->length);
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
    char **lines = g_strsplit(unsent->bytes, "\n", 0);
    const unsigned status = (unsigned)strtoul(lines[0], NULL, 10);
    for (char **line = lines + 1; response && *line; line++) {
        char *colon = strchr(*line, ':');
        *colon = '\0';
        MHD_add_response_header(response, *line, colon + 1);
    }
    g_strfreev(lines);
    unsent->length -= head_size;
    memmove(unsent->bytes, unsent->bytes + head_size, unsent->length);
    return respond(visit, status, response);
}

static enum MHD_Result explain_end(Visit *visit) {
    const WorkerEnd end = worker_wait(&visit->worker);
    Error reason;
    if (end == WORKER_ABANDONED) return MHD_NO;
    if (end == WORKER_OUT_OF_TIME)
        error_set(&reason, "the request was stopped at the time limit of %g s",
                  visit->site->seconds);
    else if (end == WORKER_OUT_OF_MEMORY)
        error_set(&reason, "the request was stopped at the memory limit of %d MB",
                  visit->site->megabytes);
    else error_set(&reason, "internal fault: the request ended without an answer");
    return show_limits(visit,
                       end == WORKER_OUT_OF_TIME || end == WORKER_OUT_OF_MEMORY ? HTTP_UNAVAILABLE
                                                                                : HTTP_FAULT,
                       &reason);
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

enum MHD_Result visit_answer(Visit *visit, const char *method, const char *path, bool has_body) {
    Error reason;
    /* The first call comes with the headers alone, and a response to it closes the connection. */
    if (visit->stage == VISIT_NEW) {
        const HttpStatus status = judge(visit, method, &reason);
        if (status != HTTP_OK) return show_limits(visit, status, &reason);
        visit->stage = VISIT_ALLOWED;
        return MHD_YES;
    }
    if (has_body || visit->stage == VISIT_DROPPED) return MHD_NO;
    /* These two need no worker, so they never wait. */
    if (same_text(path, "/limits")) return show_limits(visit, HTTP_OK, NULL);
    if (same_text(path, "/style.css"))
        return respond_with_text(visit, HTTP_OK, CSS_TYPE, embedded_text("web/style.css"));
    if (visit->stage != VISIT_ADMITTED) {
        visit->stage = VISIT_QUEUED;
        suspend(visit);
        return MHD_YES;
    }
    if (!visit->worker.folder && !start_worker(visit, path, &reason))
        return show_limits(visit, HTTP_UNAVAILABLE, &reason);
    return read_head(visit);
}
