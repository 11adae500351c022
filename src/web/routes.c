/* Which page answers which path, and what every request needs before and after that. */
#include "ludex/base/path.h"
#include "ludex/catalog/open.h"
#include "ludex/query/host.h"
#include "ludex/web/filter.h"
#include "ludex/web/pages.h"
#include "ludex/web/worker.h"

#include <glib.h>

static bool answer_nothing(Request *request, Error *error) {
    error_set(error, "there is no page %.200s", request->address.path);
    return fail_not_found(request);
}

typedef struct {
    const char *path; /* a * at its end stands for any name */
    const char *template;
    const char *title; /* unless the page has a better one */
    bool (*answer)(Request *request, Error *error);
} Route;

static const Route routes[] = {
    {"/", "home", "The mathematics behind tabletop games", answer_home},
    {"/view/*", "view", "View", answer_view},
    {"/show/*", "show", "Label", answer_show},
    {"/picture/*", "plain", "Picture", answer_picture},
    {"/sql", "sql", "SQL", answer_sql},
    {"/tools", "tools", "Tools", answer_tools},
    {"/tool/*", "tool", "Tool", answer_tool},
    {"/draw*", "tool", "Picture", answer_draw},
    {"/find", "find", "Find", answer_find},
    {"*", "plain", "Not found", answer_nothing},
};

static const Route *route_of(const char *path) {
    const Route *route = routes;
    while (!g_pattern_match_simple(route->path, path)) route++;
    return route;
}

static bool check_text(const Address *address, Error *error) {
    bool valid = g_utf8_validate(address->path, -1, NULL);
    for (size_t i = 0; i < address->count; i++)
        valid &= g_utf8_validate(address->fields[i].name, -1, NULL) &&
                 g_utf8_validate(address->fields[i].value, -1, NULL);
    return valid || FAIL(error, "the address has bytes that are not UTF-8 text");
}

static bool answer(Request *request, const Route *route, Error *error) {
    Address *address = &request->address;
    if (!check_text(address, error)) return false;
    bool changed = address_tidy(address);
    /* Only a view's form has controls to keep these fields in. */
    if (route->answer != answer_view) changed |= filter_to_conditions(address);
    /* A form's answer gets a tidy address to bookmark, unless that is the example's bare one. */
    if (changed && address->count > 0 && reply_redirect(&request->reply, address)) return true;
    request->name = address->path + strcspn(route->path, "*");
    return route->answer(request, error);
}

/* Its form sends empty fields too, and three bytes for some signs, so it needs a link's limit. */
static bool may_grow_too_long(const Address *address) {
    AUTO(buffer_free) Buffer text = {0};
    address_format(address, &text);
    return text.length > LONGEST_ADDRESS / 4;
}

static void put_failure(Request *request, const Error *error) {
    put_reworded(request->model, "error", request, error->message);
    if (request->failure != HTTP_NOT_FOUND || !*error->suggestion) return;
    Address address = address_new("/find");
    address_add(&address, "name", error->suggestion);
    put_text(request->model, "suggestion", error->suggestion);
    put_address(request->model, "suggested", address);
}

/* Returns false if it failed after some of the reply had gone. */
static bool fill_reply(Request *request) {
    const Route *route = route_of(request->address.path);
    Reply *reply = &request->reply;
    Error error;
    bool ok = answer(request, route, &error);
    if (ok && reply->head.length > 0) return true; /* a download or a redirection */
    if (ok && picture_is_wanted(&request->address))
        ok = FAIL(&error, "there is no picture of this to download");
    if (reply->sent) return false;
    if (!model_text(request->model, "title")) put_text(request->model, "title", route->title);
    if (!ok) put_failure(request, &error);
    put_flag(request->model, LONG_LINK_MARK, may_grow_too_long(&request->address));
    reply_start(reply, ok ? HTTP_OK : request->failure, HTML_TYPE);
    template_fill(route->template, request->model, &reply->body.pending);
    return true;
}

/* Each note is kept once, since a tool and its picture often say the same. */
static void keep_note(Context *context, const char *sentence) {
    const Request *request = (Request *)context;
    Model *model = request->model;
    if (model_find(json_object_get(model, "notes"), "said", sentence)) return;
    Model *note = put_item(model, "notes");
    put_text(note, "said", sentence);
    put_reworded(note, "text", request, sentence);
    /* In case the worker is stopped before it can show them. */
    g_autofree char *path = g_build_filename(temporary_folder(), NOTES_FILE, NULL);
    json_dump_file(json_object_get(model, "notes"), path, 0);
}

static void request_free(Request *request) {
    output_close(&request->reply.body);
    json_decref(request->model);
    address_free(&request->address);
    context_free(&request->context);
}

bool route_answer(const Site *site, const Address *address, int descriptor) {
    AUTO(request_free)
    Request request = {.site = site,
                       .address = address_without(address, ""),
                       .is_bare = address->count == 0,
                       .labels.catalog = &request.catalog,
                       .model = model_new(),
                       .failure = HTTP_BAD_REQUEST};
    context_init(&request.context);
    request.context.note = keep_note;
    request.context.for_page = true;
    request.context.threads = site->threads;
    /* The time limit is what ends a wait for the lock. */
    request.catalog =
        catalog_with_functions(&request.context, site->catalog_path, 2 * site->seconds);
    request.catalog.slow_seconds = MIN(request.catalog.slow_seconds, site->seconds / 2);
    Error error;
    if (!reply_open(&request.reply, &request.context, descriptor, &error)) return false;
    const bool whole = fill_reply(&request);
    /* The lock goes before the last bytes do, which may wait long on the browser. */
    label_test_free(&request.labels);
    catalog_close(&request.catalog);
    return whole && output_finish(&request.reply.body, &error);
}
