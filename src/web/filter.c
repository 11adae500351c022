#include "ludex/web/filter.h"

#include "ludex/base/number.h"
#include "ludex/query/query.h"
#include "ludex/web/census.h"

#include <glib.h>

/* What comes between column and value in a field's condition; NULL if it is no control's field. */
static const char *sign_of(const AddressField *field) {
    if (starts_with(field->name, "min.")) return " >= ";
    if (starts_with(field->name, "max.")) return " <= ";
    if (starts_with(field->name, "is.")) return same_name(field->value, "NULL") ? " IS " : " = ";
    return NULL;
}

bool filter_to_conditions(Address *address) {
    bool any = false;
    for (size_t i = 0; i < address->count; i++) {
        AddressField *field = &address->fields[i];
        if (!sign_of(field)) continue;
        g_autofree char *name = field->name;
        g_autofree char *value = field->value;
        field->value = g_strconcat(strchr(name, '.') + 1, sign_of(field), value, NULL);
        field->name = g_strdup(where_option.name);
        any = true;
    }
    return any;
}

void blame_range(const Address *address, Error *error) {
    for (size_t i = 0; i < address->count; i++) {
        const char *name = address->fields[i].name, *value = address->fields[i].value;
        if (!starts_with(name, "min.") && !starts_with(name, "max.")) continue;
        char *end = NULL;
        g_ascii_strtod(value, &end);
        if (span_trim(span_of(end)).length == 0) continue;
        error_set(error, "the range of %.80s takes numbers such as 44.5, not '%.80s'",
                  strchr(name, '.') + 1, value);
    }
}

/* A choice of one value, or of about a row each, would be no help. */
static bool offers_choices(const Model *census, const Model *column) {
    const json_int_t choices = (json_int_t)json_array_size(json_object_get(column, "choices"));
    return choices > 1 && 2 * choices <= json_integer_value(json_object_get(census, "total"));
}

Censuses censuses_take(Request *request, const Arguments *arguments) {
    Error cause;
    Model *whole = census_take(request, request->name, "*", &(Arguments){0}, &cause);
    if (!option_given(arguments, &where_option)) return (Censuses){whole, json_incref(whole)};
    g_autoptr(GString) counted = g_string_new("NULL");
    const Model *column = NULL;
    for (size_t i = 0; (column = model_item(whole, "columns", i)); i++)
        if (offers_choices(whole, column))
            g_string_append_printf(counted, ", %s", model_text(column, "sql"));
    return (Censuses){whole, census_take(request, request->name, counted->str, arguments, &cause)};
}

void censuses_free(Censuses *censuses) {
    json_decref(censuses->whole);
    json_decref(censuses->passing);
}

/* Here and below, `left` has the fields that no control shows yet. */
static const Model *take_choice(const Model *column, Address *left) {
    g_autofree char *name = g_strconcat("is.", model_text(column, "sql"), NULL);
    const char *value = address_value(left, name);
    const Model *choice = NULL;
    for (size_t i = 0; value && (choice = model_item(column, "choices", i)); i++)
        if (same_text(value, model_text(choice, "value"))) break;
    if (choice) address_remove(left, name);
    return choice;
}

/* Once one is chosen, the others have no counts: they are there to be chosen instead. */
static void put_choices(Model *control, const Model *column, const Model *passing, Address *left) {
    const Model *chosen = take_choice(column, left), *choice = NULL;
    const Model *counted =
        model_find(json_object_get(passing, "columns"), "name", model_text(column, "name"));
    const Model *counts = json_object_get(counted, "choices");
    put_flag(control, "active", chosen != NULL);
    for (size_t i = 0; (choice = model_item(column, "choices", i)); i++) {
        const Model *count =
            json_object_get(model_find(counts, "value", model_text(choice, "value")), "count");
        if (passing && !chosen && !count) continue;
        Model *option = put_item(control, "options");
        put_text(option, "value", model_text(choice, "value"));
        put_text(option, "text", model_text(choice, "text"));
        put_flag(option, "selected", choice == chosen);
        if (count) put_text(option, "count", with_commas(json_integer_value(count)).text);
    }
}

/* `bound` is "min" or "max". */
static void put_bound(Model *form, Model *control, const char *bound, Address *left) {
    g_autofree char *name = g_strconcat(bound, ".", model_text(control, "sql"), NULL);
    const char *value = address_value(left, name);
    if (!value || strchr(value, '\n')) return;
    put_text(control, bound, value);
    put_flag(form, "ranged", true);
    address_remove(left, name);
}

static Model *put_control(Model *form, const char *list, const Model *column,
                          const Model *meanings) {
    Model *control = put_item(form, list);
    put_text(control, "name", model_text(column, "name"));
    put_text(control, "sql", model_text(column, "sql"));
    put_text(control, "meaning", model_text(meanings, model_text(column, "name")));
    return control;
}

static void put_range(Model *form, Model *control, const Model *column, Address *left) {
    put_text(control, "least", model_text(column, "least"));
    put_text(control, "most", model_text(column, "most"));
    put_bound(form, control, "min", left);
    put_bound(form, control, "max", left);
    put_flag(form, "has_ranges", true);
}

/* Ticks the columns of --columns, if it is nothing but their names in the view's order. */
static void tick_columns(Model *form, const char *chosen) {
    const Model *boxes = json_object_get(form, "columns");
    const char *rest = chosen;
    for (size_t i = 0; i < json_array_size(boxes); i++) {
        const char *name = model_text(json_array_get(boxes, i), "sql");
        if (!starts_with(rest, name) || !strchr(",", rest[strlen(name)])) continue;
        rest += strlen(name) + (rest[strlen(name)] == ',');
        put_flag(json_array_get(boxes, i), "checked", true);
    }
    if (!*rest) return;
    for (size_t i = 0; i < json_array_size(boxes); i++)
        put_flag(json_array_get(boxes, i), "checked", false);
    put_text(form, "expressions", chosen);
}

static void put_other_field(Model *form, const AddressField *field) {
    const bool has_lines = strchr(field->value, '\n'); /* which a one-line control would join */
    if (has_lines || sign_of(field) || same_text(field->name, "where")) {
        Model *control = put_item(form, "conditions");
        put_text(control, "title", same_text(field->name, "where") ? "Condition" : field->name);
        put_text(control, "name", field->name);
        put_text(control, "value", field->value);
        put_flag(control, "lines", has_lines);
        put_flag(form, "typed", true);
    } else if (is_one_of(field->name, "rank-by within top order-by limit")) {
        put_text(form, field->name, field->value);
        put_flag(form, "ordered", true);
    } else if (same_text(field->name, "columns")) {
        tick_columns(form, field->value);
    } else {
        Model *hidden = put_item(form, "hidden");
        put_text(hidden, "name", field->name);
        put_text(hidden, "value", field->value);
    }
}

void put_filter(Request *request, const Censuses *censuses, const Model *meanings) {
    Model *form = put_part(request->model, "filter");
    const char *as = address_value(&request->address, "as");
    /* A plot has its own controls for its axes. */
    const char *dropped = as && same_name(as, "plot") ? "page format x y series" : "page format";
    AUTO(address_free) Address left = address_without(&request->address, dropped);
    const size_t fields = left.count;
    const Model *column = NULL;
    for (size_t i = 0; (column = model_item(censuses->whole, "columns", i)); i++) {
        put_control(form, "columns", column, meanings);
        if (offers_choices(censuses->whole, column))
            put_choices(put_control(form, "choices", column, meanings), column, censuses->passing,
                        &left);
        else if (model_text(column, "least"))
            put_range(form, put_control(form, "ranges", column, meanings), column, &left);
    }
    for (size_t i = 0; i < left.count; i++) put_other_field(form, &left.fields[i]);
    put_address(form, "action", address_new("%s", left.path));
    put_flag(form, "used", fields > json_array_size(json_object_get(form, "hidden")));
}
