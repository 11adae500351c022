/* Pictures: as files, and as figures in a page. */
#include "ludex/draw/pictures.h"
#include "ludex/read/flags.h"
#include "ludex/web/form.h"
#include "ludex/web/pages.h"
#include "ludex/web/places.h"

#include <glib.h>

static const char *const extensions[] = {
    [PICTURE_PDF] = ".pdf", [PICTURE_SVG] = ".svg", [PICTURE_PNG] = ".png"};

static Signature picture_signature(const Picture *picture) {
    static const Option *const shared[] = {PAGE_OPTIONS, READER_OPTIONS, NULL};
    return (Signature){&picture->usage, picture->usage.most_words > 0, shared, .own = "format"};
}

/* "deck" for `draw deck`. */
static const char *file_name(const Picture *picture) {
    const char *space = strchr(picture->usage.name, ' ');
    return space ? space + 1 : "picture";
}

static bool draw(Request *request, const Picture *picture, const Invocation *invocation,
                 PictureFormat format, Output *output, Error *error) {
    ToolCall call = invocation_call(request, invocation, NULL);
    int pages = 0;
    return picture_write(picture, &call, format, output, &pages, error);
}

static bool send_picture(Request *request, const Picture *picture, const Invocation *invocation,
                         PictureFormat format, const char *name, Error *error) {
    static const char *const types[] = {
        [PICTURE_PDF] = "application/pdf", [PICTURE_SVG] = SVG_TYPE, [PICTURE_PNG] = "image/png"};
    reply_start(&request->reply, HTTP_OK, types[format]);
    if (format == PICTURE_PDF) reply_as_file(&request->reply, name, extensions[format]);
    return draw(request, picture, invocation, format, &request->reply.body, error);
}

bool answer_picture(Request *request, Error *error) {
    static const Option *const shared[] = {PAGE_OPTIONS, NULL};
    PictureFormat format = PICTURE_PDF;
    if (!picture_format_of(request->name, &format, error)) {
        error_set(error, "a picture's address ends in .svg, .png or .pdf");
        return fail_not_found(request);
    }
    const size_t length = strlen(request->name) - strlen(extensions[format]);
    g_autofree char *label = g_strndup(request->name, length);
    const Signature signature = {&pictures[0]->usage, .shared = shared, .own = "", .word = label};
    AUTO(invocation_free) Invocation invocation = {0};
    if (!invocation_read(&invocation, signature, &request->address, error)) return false;
    return send_picture(request, pictures[0], &invocation, format, label, error) ||
           fail_not_found(request);
}

/* It is drawn now and goes into the page itself, so that its notes and errors do too. */
bool put_figure(Model *model, Request *request, const Address *address, Error *error) {
    const Picture *picture = picture_at(address->path);
    AUTO(arguments_free) Arguments presets = {0};
    AUTO(invocation_free) Invocation invocation = {.arguments.presets = &presets};
    AUTO(output_close) Output png = {.context = &request->context};
    if (!invocation_read(&invocation, picture_signature(picture), address, error)) return false;
    if (!arguments_set(&presets, &preview_option, span_of("2"), error)) return false;
    if (!draw(request, picture, &invocation, PICTURE_PNG, &png, error)) return false;
    if (!buffer_check(&png.pending, error)) return false;

    Model *figure = put_part(model, "figure");
    g_autofree char *data = g_base64_encode((const guchar *)png.pending.bytes, png.pending.length);
    put_text(figure, "data", data);
    put_text(figure, "alt", picture->usage.summary);
    g_autofree char *end = g_strdup_printf(" -o %s.pdf", file_name(picture));
    put_command(figure, request, &invocation, end);
    for (PictureFormat format = PICTURE_PDF; format <= PICTURE_PNG; format++) {
        const char *name = extensions[format] + 1;
        put_variant(figure, name, address, "format", "format", name);
    }
    if (address != &request->address) put_variant(figure, "options", address, "", NULL, NULL);
    return true;
}

static bool download(Request *request, const Picture *picture, const char *format_name,
                     Error *error) {
    PictureFormat format = PICTURE_PDF;
    while (format <= PICTURE_PNG && !same_name(format_name, extensions[format] + 1)) format++;
    if (format > PICTURE_PNG)
        return FAIL(error, "the format of a picture is pdf, svg or png, not '%.80s'", format_name);
    AUTO(invocation_free) Invocation invocation = {0};
    return invocation_read(&invocation, picture_signature(picture), &request->address, error) &&
           send_picture(request, picture, &invocation, format, file_name(picture), error);
}

bool answer_draw(Request *request, Error *error) {
    const Picture *picture = picture_at(request->address.path);
    if (!picture) {
        error_set(error, "no such picture: %.80s; the page of tools lists them",
                  request->address.path);
        return fail_not_found(request);
    }
    if (request->is_bare && !take_example(request, &picture->usage, error)) return false;
    put_form(request->model, picture_signature(picture), &request->address);
    const char *format = address_value(&request->address, "format");
    return format ? download(request, picture, format, error)
                  : put_figure(request->model, request, &request->address, error);
}
