#include "ludex/web/routes.h"

#include "ludex/web/page_find.h"
#include "ludex/web/page_home.h"
#include "ludex/web/page_picture.h"
#include "ludex/web/page_show.h"
#include "ludex/web/page_sql.h"
#include "ludex/web/page_tool.h"
#include "ludex/web/page_view.h"
#include "ludex/web/template.h"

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
    if (!check_text(&request->address, error)) return false;
    /* A form's answer gets a tidy address, to bookmark; but with no fields it would be the example.
     */
    const bool has_tidier = address_tidy(&request->address) && request->address.count > 0;
    if (has_tidier && reply_redirect(&request->reply, &request->address)) return true;
    request->name = request->address.path + strcspn(route->path, "*");
    return route->answer(request, error);
}

static void write_page(Request *request, const Route *route, const Error *error) {
    if (!model_text(request->model, "title")) put_text(request->model, "title", route->title);
    if (error) put_text(request->model, "error", error->message);
    reply_start(&request->reply, error ? request->failure : HTTP_OK, HTML_TYPE);
    template_fill(route->template, request->model, &request->reply.body.pending);
}

bool route_answer(const Site *site, Address address, int descriptor) {
    Request request;
    request_init(&request, site, address);
    const Route *route = route_of(address.path);
    Reply *reply = &request.reply;
    Error error;
    bool whole = reply_open(reply, &request.context, descriptor, &error);
    if (whole) {
        const bool ok = answer(&request, route, &error);
        whole = ok || !reply->sent;
        if (whole && (!ok || reply->head.length == 0))
            write_page(&request, route, ok ? NULL : &error);
    }
    request_release(&request); /* before the last bytes, which may wait long on the browser */
    whole = whole && output_finish(&reply->body, &error);
    request_free(&request);
    return whole;
}
