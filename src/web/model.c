#include "ludex/web/model.h"

#include <glib.h>

Model *model_new(void) {
    json_set_alloc_funcs(g_malloc, g_free); /* which end the process rather than fail */
    return json_object();
}

void put_span(Model *model, const char *key, Span text) {
    json_object_set_new_nocheck(model, key, json_stringn_nocheck(text.start, text.length));
}

void put_text(Model *model, const char *key, const char *text) {
    if (text) put_span(model, key, span_of(text));
}

void put_format(Model *model, const char *key, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    put_text(model, key, text);
}

void put_buffer(Model *model, const char *key, Buffer *text) {
    if (text->failed) g_error("out of memory");
    put_span(model, key, buffer_span(text));
    buffer_free(text);
}

void put_flag(Model *model, const char *key, bool flag) {
    json_object_set_new(model, key, json_boolean(flag));
}

Model *put_part(Model *model, const char *key) {
    json_object_set_new(model, key, json_object());
    return json_object_get(model, key);
}

Model *put_item(Model *model, const char *key) {
    if (!json_object_get(model, key)) json_object_set_new(model, key, json_array());
    Model *item = json_object();
    json_array_append_new(json_object_get(model, key), item);
    return item;
}

const char *model_text(const Model *model, const char *key) {
    return json_string_value(json_object_get(model, key));
}

Model *model_item(const Model *model, const char *key, size_t index) {
    return json_array_get(json_object_get(model, key), index);
}

Model *model_find(const Model *list, const char *key, const char *text) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (same_text(model_text(json_array_get(list, i), key), text))
            return json_array_get(list, i);
    return NULL;
}
