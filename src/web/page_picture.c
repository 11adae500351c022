/* Pictures: as files, and as figures in a page. */
#include "ludex/draw/pictures.h"
#include "ludex/read/flags.h"
#include "ludex/web/form.h"
#include "ludex/web/guidance.h"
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
    if (address_value(&request->address, "format"))
        return FAIL(error, "the end of this address says the format, so it takes no other");
    const size_t length = strlen(request->name) - strlen(extensions[format]);
    g_autofree char *label = g_strndup(request->name, length);
    const Signature signature = {&pictures[0]->usage, .shared = shared, .own = "", .word = label};
    AUTO(invocation_free) Invocation invocation = {0};
    if (!invocation_read(&invocation, signature, &request->address, error)) return false;
    return send_picture(request, pictures[0], &invocation, format, label, error) ||
           fail_not_found(request);
}

/* It is drawn now and goes into the page itself, so that its notes and errors do too. */
static bool put_preview(Model *model, Request *request, const Picture *picture,
                        Invocation *invocation, Error *error) {
    AUTO(arguments_free) Arguments presets = {0};
    AUTO(output_close) Output png = {.context = &request->context};
    if (!arguments_set(&presets, &preview_option, span_of("2"), error)) return false;
    invocation->arguments.presets = &presets;
    const bool drawn = draw(request, picture, invocation, PICTURE_PNG, &png, error);
    invocation->arguments.presets = NULL;
    if (!drawn || !buffer_check(&png.pending, error)) return false;

    Model *figure = put_part(model, "figure");
    g_autofree char *data = g_base64_encode((const guchar *)png.pending.bytes, png.pending.length);
    put_text(figure, "data", data);
    put_text(figure, "alt", picture->usage.summary);
    g_autofree char *end = g_strdup_printf(" -o %s.pdf", file_name(picture));
    put_command(figure, request, invocation, end);
    return true;
}

bool put_figure(Model *model, Request *request, const Address *address, Error *error) {
    const Picture *picture = picture_at(address->path);
    AUTO(invocation_free) Invocation invocation = {0};
    if (!invocation_read(&invocation, picture_signature(picture), address, error)) return false;
    const char *wanted = address_value(&request->address, "format");
    if (wanted) {
        g_autofree char *extension = g_strconcat(".", wanted, NULL);
        PictureFormat format = PICTURE_PDF;
        if (!picture_format_of(extension, &format, error))
            return FAIL(error, "the format of a picture is pdf, svg or png, not '%.80s'", wanted);
        const bool is_label = starts_with(request->address.path, "/show/");
        const char *name = is_label ? invocation.arguments.words[0] : file_name(picture);
        return send_picture(request, picture, &invocation, format, name, error);
    }
    if (!put_preview(model, request, picture, &invocation, error)) return false;
    if (address != &request->address)
        put_variant(json_object_get(model, "figure"), "options", address, "", NULL, NULL);
    return true;
}

bool answer_draw(Request *request, Error *error) {
    const Picture *picture = picture_at(request->address.path);
    if (!picture) {
        error_set(error, "no such picture: %.80s; the page of tools lists them",
                  request->address.path);
        return fail_not_found(request);
    }
    if (!put_question(request, picture_signature(picture), error)) return false;
    if (!put_figure(request->model, request, &request->address, error)) return false;
    put_flag(request->model, "figure_leads", true);
    put_steps(page_guide(picture->usage.name)->steps, (Origin){.request = request});
    return true;
}
