#include "ludex/web/page_picture.h"

#include "ludex/draw/pictures.h"
#include "ludex/read/flags.h"
#include "ludex/web/form.h"
#include "ludex/web/places.h"

#include <glib.h>

static const char *const extensions[] = {
    [PICTURE_PDF] = ".pdf", [PICTURE_SVG] = ".svg", [PICTURE_PNG] = ".png"};

static Signature picture_signature(const Picture *picture) {
    static const Option *const shared[] = {PAGE_OPTIONS, READER_OPTIONS, NULL};
    return (Signature){&picture->usage, picture->usage.most_words > 0, shared, "format"};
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
    char *label = g_strndup(request->name, strlen(request->name) - strlen(extensions[format]));
    Invocation invocation = {0};
    const bool ok = arguments_add_word(&invocation.arguments, span_of(label), error) &&
                    invocation_read(&invocation, (Signature){&pictures[0]->usage, 0, shared, ""},
                                    &request->address, error) &&
                    (send_picture(request, pictures[0], &invocation, format, label, error) ||
                     fail_not_found(request));
    invocation_free(&invocation);
    g_free(label);
    return ok;
}

/* It is drawn now and goes into the page itself, so that its notes and errors do too. */
static bool put_preview(Model *figure, Request *request, const Picture *picture,
                        Invocation *invocation, Error *error) {
    Output png = {.context = &request->context};
    Arguments presets = {0};
    invocation->arguments.presets = &presets;
    const bool ok = arguments_set(&presets, &preview_option, span_of("2"), error) &&
                    draw(request, picture, invocation, PICTURE_PNG, &png, error) &&
                    buffer_check(&png.pending, error);
    char *encoded = g_base64_encode((const guchar *)buffer_text(&png.pending), png.pending.length);
    put_text(figure, "data", encoded);
    g_free(encoded);
    output_close(&png);
    invocation->arguments.presets = NULL;
    arguments_free(&presets);
    return ok;
}

bool put_figure(Model *model, Request *request, const Address *address, Error *error) {
    const Picture *picture = picture_at(address->path);
    Model *figure = put_part(model, "figure");
    Invocation invocation = {0};
    const bool ok = invocation_read(&invocation, picture_signature(picture), address, error) &&
                    put_preview(figure, request, picture, &invocation, error);
    char *end = g_strdup_printf(" -o %s.pdf", file_name(picture));
    if (ok) put_command(figure, request, &invocation, end);
    put_text(figure, "alt", picture->usage.summary);
    for (PictureFormat format = PICTURE_PDF; format <= PICTURE_PNG; format++)
        put_variant(figure, extensions[format] + 1, address, "format", "format",
                    extensions[format] + 1);
    if (address != &request->address) put_variant(figure, "options", address, "", NULL, NULL);
    if (!ok) json_object_del(model, "figure");
    g_free(end);
    invocation_free(&invocation);
    return ok;
}

static bool download(Request *request, const Picture *picture, const char *format_name,
                     Error *error) {
    PictureFormat format = PICTURE_PDF;
    while (format <= PICTURE_PNG && !same_name(format_name, extensions[format] + 1)) format++;
    if (format > PICTURE_PNG)
        return FAIL(error, "the format of a picture is pdf, svg or png, not '%.80s'", format_name);
    Invocation invocation = {0};
    const bool ok =
        invocation_read(&invocation, picture_signature(picture), &request->address, error) &&
        send_picture(request, picture, &invocation, format, file_name(picture), error);
    invocation_free(&invocation);
    return ok;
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
