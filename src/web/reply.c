#include "ludex/web/reply.h"

#include "ludex/write/file.h"

#include <glib.h>

enum { LONGEST_LOCATION = 60000 }; /* some clients take no header of more than 64 KB */

static bool send_body(Output *body, Span bytes, Error *error) {
    Reply *reply = (Reply *)body;
    if (!reply->sent) {
        reply->sent = true;
        buffer_add_char(&reply->head, '\n');
        if (!buffer_check(&reply->head, error)) return false;
        if (!reply->pipe->send(reply->pipe, buffer_span(&reply->head), error)) return false;
    }
    return reply->pipe->send(reply->pipe, bytes, error);
}

static void close_body(Output *body) {
    Reply *reply = (Reply *)body;
    output_close(reply->pipe);
    buffer_free(&reply->head);
}

bool reply_open(Reply *reply, Context *context, int descriptor, Error *error) {
    static const char name[] = "the reply";
    *reply =
        (Reply){.body = {.send = send_body, .close = close_body, .context = context, .name = name},
                .pipe = descriptor_output(context, descriptor, name, error)};
    return reply->pipe != NULL;
}

void reply_start(Reply *reply, HttpStatus status, const char *type) {
    reply->head.length = reply->body.pending.length = 0;
    buffer_printf(&reply->head, "%d\nContent-Type:%s\n", (int)status, type);
}

bool reply_redirect(Reply *reply, const Address *address) {
    AUTO(buffer_free) Buffer location = {0};
    address_format(address, &location);
    if (location.length > LONGEST_LOCATION) return false;
    reply_start(reply, HTTP_SEE_OTHER, HTML_TYPE);
    buffer_printf(&reply->head, "Location:%s\n", buffer_text(&location));
    return true;
}

/* The name is given twice, as RFC 6266 advises: in plain letters, and percent-encoded. */
void reply_as_file(Reply *reply, const char *name, const char *extension) {
    g_autofree char *plain =
        g_strcanon(g_strdup(name), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", '_');
    g_autofree char *whole = g_uri_escape_string(name, NULL, FALSE);
    buffer_printf(&reply->head, "Content-Disposition:attachment; filename=\"%s%s\"", plain,
                  extension);
    if (!same_text(plain, name))
        buffer_printf(&reply->head, "; filename*=UTF-8''%s%s", whole, extension);
    buffer_add_char(&reply->head, '\n');
}
