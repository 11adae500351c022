/* Fills in the templates of web/. */
#include "ludex/base/embedded.h"
#include "ludex/web/model.h"

#include <glib.h>

static void add_escaped(const Model *value, Buffer *out) {
    if (!json_is_string(value)) return;
    g_autofree char *valid =
        g_utf8_make_valid(json_string_value(value), (gssize)json_string_length(value));
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    buffer_add_text(out, escaped);
}

static bool is_there(const Model *value) {
    return json_is_true(value) || json_is_object(value) || json_array_size(value) > 0 ||
           json_string_length(value) > 0;
}

/* Takes the text before a mark, and the mark, off `rest`; all of it if there is no such mark. */
static Span take_until(Span *rest, const char *mark) {
    const char *found = g_strstr_len(rest->start, (gssize)rest->length, mark);
    const Span taken = {rest->start, found ? (size_t)(found - rest->start) : rest->length};
    *rest = span_after(*rest, taken.length + (found ? strlen(mark) : 0));
    return taken;
}

// NOLINTBEGIN(misc-no-recursion): sections nest, as deep as the templates are written
static void fill(Span text, const Model *model, Buffer *out);

static void fill_section(Span inside, const Model *model, const Model *value, Buffer *out) {
    for (size_t i = 0; i < json_array_size(value); i++) fill(inside, json_array_get(value, i), out);
    if (json_is_object(value)) fill(inside, value, out);
    else if (!json_is_array(value) && is_there(value)) fill(inside, model, out);
}

static void fill(Span text, const Model *model, Buffer *out) {
    while (text.length > 0) {
        const Span plain = take_until(&text, "{{"), tag = take_until(&text, "}}");
        buffer_add(out, plain.start, plain.length);
        if (tag.length == 0) return;
        const char kind = *tag.start;
        const Span name = span_after(tag, is_letter(kind) ? 0 : 1);
        g_autofree char *key = g_strndup(name.start, name.length);
        const Model *value = json_object_get(model, key);
        if (is_letter(kind)) {
            add_escaped(value, out);
        } else if (kind == '>') {
            template_fill(key, model, out);
        } else {
            g_autofree char *end = g_strconcat("{{/", key, "}}", NULL);
            const Span inside = take_until(&text, end);
            if (kind == '#') fill_section(inside, model, value, out);
            else if (!is_there(value)) fill(inside, model, out);
        }
    }
}

void template_fill(const char *name, const Model *model, Buffer *out) {
    g_autofree char *path = g_strdup_printf("web/%s.html", name);
    fill(span_of(embedded_text(path)), model, out);
}
// NOLINTEND(misc-no-recursion)
