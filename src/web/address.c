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

static const struct {
    const char *prefix, *flag, *sign;
} form_fields[] = {{"min.", "where", " >= "}, {"max.", "where", " <= "}, {"param.", "param", "="}};

/* Returns whether the field stays as it is. */
static bool add_tidily(Address *tidy, const char *name, const char *value) {
    if (span_trim(span_of(value)).length == 0) return false;
    for (size_t i = 0; i < COUNT_OF(form_fields); i++) {
        if (!starts_with(name, form_fields[i].prefix)) continue;
        char *joined =
            g_strconcat(name + strlen(form_fields[i].prefix), form_fields[i].sign, value, NULL);
        address_add(tidy, form_fields[i].flag, joined);
        g_free(joined);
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

bool address_tidy(Address *address) {
    Address tidy = address_new("%s", address->path);
    bool changed = false;
    for (size_t i = 0; i < address->count; i++) {
        GString *value = g_string_new(address->fields[i].value);
        g_string_replace(value, "\r\n", "\n", 0); /* a form sends every line end so */
        changed |= !add_tidily(&tidy, address->fields[i].name, value->str);
        g_string_free(value, TRUE);
    }
    address_free(address);
    *address = tidy;
    return changed;
}

/* No longer than a form sends it: a space is a plus sign, and a few signs stand as they are. */
static void add_field_text(Buffer *out, const char *before, const char *text) {
    char *escaped = g_strdelimit(g_uri_escape_string(text, " *,/@", FALSE), " ", '+');
    buffer_printf(out, "%s%s", before, escaped);
    g_free(escaped);
}

void address_format(const Address *address, Buffer *out) {
    const size_t start = out->length;
    char *path = g_uri_escape_string(address->path, "/", FALSE);
    buffer_add_text(out, path);
    g_free(path);
    for (size_t i = 0; i < address->count; i++) {
        add_field_text(out, i == 0 ? "?" : "&", address->fields[i].name);
        add_field_text(out, "=", address->fields[i].value);
    }
    if (out->length - start > LONGEST_ADDRESS)
        buffer_add_text(out, address->count > 0 ? "&" LONG_LINK_MARK : "?&" LONG_LINK_MARK);
}

size_t address_limit(const char *target) {
    return ends_with(target, "&" LONG_LINK_MARK) ? LONGEST_LINK : LONGEST_ADDRESS;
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
