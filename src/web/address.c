#include "ludex/web/address.h"

#include <glib.h>

Address address_new(const char *format, ...) {
    va_list values;
    va_start(values, format);
    const Address address = {.path = g_strdup_vprintf(format, values)};
    va_end(values);
    return address;
}

void address_free(Address *address) {
    for (size_t i = 0; i < address->count; i++) {
        g_free(address->fields[i].name);
        g_free(address->fields[i].value);
    }
    g_free(address->fields);
    g_free(address->path);
    *address = (Address){0};
}

void address_add(Address *address, const char *name, const char *value) {
    address->fields = g_realloc_n(address->fields, address->count + 1, sizeof(AddressField));
    address->fields[address->count++] = (AddressField){g_strdup(name), g_strdup(value)};
}

Address address_without(const Address *address, const char *names) {
    Address copy = address_new("%s", address->path);
    for (size_t i = 0; i < address->count; i++)
        if (!is_one_of(address->fields[i].name, names))
            address_add(&copy, address->fields[i].name, address->fields[i].value);
    return copy;
}

static AddressField *field_named(const Address *address, const char *name) {
    for (size_t i = 0; i < address->count; i++)
        if (same_text(address->fields[i].name, name)) return &address->fields[i];
    return NULL;
}

const char *address_value(const Address *address, const char *name) {
    const AddressField *field = field_named(address, name);
    return field ? field->value : NULL;
}

void address_remove(Address *address, const char *name) {
    AddressField *field = field_named(address, name);
    g_free(field->name);
    g_free(field->value);
    address->count--;
    memmove(field, field + 1, (size_t)(address->fields + address->count - field) * sizeof *field);
}

bool address_has_question(const Address *address) {
    AUTO(address_free)
    Address question = address_without(address, DISPLAY_FIELDS " " EXAMPLE_FIELD);
    return question.count > 0;
}

/* Returns whether the field stays as it is. */
static bool add_tidily(Address *tidy, const char *name, const char *value) {
    if (span_trim(span_of(value)).length == 0) return false;
    if (starts_with(name, "param.")) {
        g_autofree char *setting = g_strconcat(name + strlen("param."), "=", value, NULL);
        address_add(tidy, "param", setting);
        return false;
    }
    AddressField *earlier = same_text(name, "columns") ? field_named(tidy, name) : NULL;
    if (!earlier) {
        address_add(tidy, name, value);
        return true;
    }
    char *joined = g_strconcat(earlier->value, ",", value, NULL);
    g_free(earlier->value);
    earlier->value = joined;
    return false;
}

/* A form sends every line end as CR LF. */
static char *with_plain_line_ends(const char *text) {
    GString *plain = g_string_new(text);
    g_string_replace(plain, "\r\n", "\n", 0);
    return g_string_free(plain, FALSE);
}

bool address_tidy(Address *address) {
    Address tidy = address_new("%s", address->path);
    bool changed = false;
    for (size_t i = 0; i < address->count; i++) {
        g_autofree char *name = with_plain_line_ends(address->fields[i].name);
        g_autofree char *value = with_plain_line_ends(address->fields[i].value);
        changed |= !add_tidily(&tidy, name, value);
    }
    address_free(address);
    *address = tidy;
    if (!address_value(address, EXAMPLE_FIELD) || !address_has_question(address)) return changed;
    address_remove(address, EXAMPLE_FIELD);
    return true;
}

/* No longer than a form sends it: a space is a plus sign, and a few signs stand as they are. */
static void add_field_text(Buffer *out, const char *before, const char *text) {
    g_autofree char *escaped = g_strdelimit(g_uri_escape_string(text, " *,/@", FALSE), " ", '+');
    buffer_printf(out, "%s%s", before, escaped);
}

void address_format(const Address *address, Buffer *out) {
    const size_t start = out->length;
    g_autofree char *path = g_uri_escape_string(address->path, "/", FALSE);
    buffer_add_text(out, path);
    for (size_t i = 0; i < address->count; i++) {
        add_field_text(out, i == 0 ? "?" : "&", address->fields[i].name);
        add_field_text(out, "=", address->fields[i].value);
    }
    if (out->length - start > LONGEST_ADDRESS)
        buffer_add_text(out, address->count > 0 ? "&" LONG_LINK_MARK : "?&" LONG_LINK_MARK);
}

void put_address(Model *model, const char *key, Address address) {
    Buffer text = {0};
    address_format(&address, &text);
    put_buffer(model, key, &text);
    address_free(&address);
}

void put_variant(Model *model, const char *key, const Address *address, const char *without,
                 const char *name, const char *value) {
    Address variant = address_without(address, without);
    if (value) address_add(&variant, name, value);
    put_address(model, key, variant);
}
