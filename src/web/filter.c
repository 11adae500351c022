#include "ludex/web/filter.h"

#include "ludex/base/number.h"
#include "ludex/query/query.h"
#include "ludex/web/census.h"

#include <glib.h>

static const Model *columns_of(const Model *census) { return json_object_get(census, "columns"); }

/* A choice of one value, or of about a row each, would be no help. */
static bool offers_choices(const Model *census, const Model *column) {
    const json_int_t choices = (json_int_t)json_array_size(json_object_get(column, "choices"));
    return choices > 1 && 2 * choices <= json_integer_value(json_object_get(census, "total"));
}

Censuses censuses_take(Request *request, const Arguments *arguments) {
    Error cause;
    Censuses censuses = {.whole =
                             census_take(request, request->name, "*", &(Arguments){0}, &cause)};
    if (!option_given(arguments, &where_option)) {
        censuses.passing = json_incref(censuses.whole);
        return censuses;
    }
    GString *columns = g_string_new("NULL");
    for (size_t i = 0; i < json_array_size(columns_of(censuses.whole)); i++) {
        const Model *column = json_array_get(columns_of(censuses.whole), i);
        if (offers_choices(censuses.whole, column))
            g_string_append_printf(columns, ", %s", model_text(column, "sql"));
    }
    censuses.passing = census_take(request, request->name, columns->str, arguments, &cause);
    g_string_free(columns, TRUE);
    return censuses;
}

void censuses_free(Censuses *censuses) {
    json_decref(censuses->whole);
    json_decref(censuses->passing);
}

/* `left` has the fields that no control shows yet. One is taken by clearing its name. */
static void take(AddressField *field) { field->name[0] = '\0'; }

/* It may lack the spaces round its sign. */
static bool is_choice(const char *typed, const Model *choice) {
    GString *tight = g_string_new(model_text(choice, "where"));
    g_string_replace(tight, " = ", "=", 1);
    const bool same = same_text(typed, model_text(choice, "where")) || same_text(typed, tight->str);
    g_string_free(tight, TRUE);
    return same;
}

static const Model *take_choice(Address *left, const Model *choices) {
    for (AddressField *field = left->fields; field < left->fields + left->count; field++)
        for (size_t i = 0; same_text(field->name, "where") && i < json_array_size(choices); i++) {
            if (!is_choice(field->value, json_array_get(choices, i))) continue;
            take(field);
            return json_array_get(choices, i);
        }
    return NULL;
}

/* Once one is chosen, the others have no counts: they are there to be chosen instead. */
static void put_choices(Model *control, const Model *column, const Model *passing, Address *left) {
    const Model *choices = json_object_get(column, "choices"), *chosen = take_choice(left, choices);
    const Model *counted = json_object_get(
        model_find(columns_of(passing), "name", model_text(column, "name")), "choices");
    put_flag(control, "active", chosen != NULL);
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const Model *choice = json_array_get(choices, i);
        const Model *count =
            json_object_get(model_find(counted, "where", model_text(choice, "where")), "count");
        if (passing && !chosen && !count) continue;
        Model *option = put_item(control, "options");
        put_text(option, "value", model_text(choice, "where"));
        put_text(option, "text", model_text(choice, "text"));
        put_flag(option, "selected", choice == chosen);
        if (count) put_text(option, "count", with_commas(json_integer_value(count)).text);
    }
}

/* Puts the number of a --where such as "l2 >= 0.1", and says whether there is one. */
static bool put_bound(Model *control, const char *key, const char *sign, Address *left) {
    char *start = g_strconcat(model_text(control, "sql"), sign, NULL);
    for (AddressField *field = left->fields; field < left->fields + left->count; field++) {
        if (!same_text(field->name, "where") || !starts_with(field->value, start)) continue;
        const char *number = field->value + strlen(start);
        double value = 0;
        if (!real_parse(number, strlen(number), '.', &value)) continue;
        put_text(control, key, number);
        take(field);
        break;
    }
    g_free(start);
    return model_text(control, key) != NULL;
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
    const bool has_min = put_bound(control, "min", " >= ", left),
               has_max = put_bound(control, "max", " <= ", left);
    if (has_min || has_max) put_flag(form, "ranged", true);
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
    const bool has_lines =
        *field->name && strchr(field->value, '\n'); /* which a one-line control would join */
    if (has_lines || same_text(field->name, "where")) {
        Model *control = put_item(form, "conditions");
        put_text(control, "name", field->name);
        put_text(control, "value", field->value);
        put_flag(control, "lines", has_lines);
        put_flag(form, "typed", true);
    } else if (is_one_of(field->name, "rank-by within top order-by limit")) {
        put_text(form, field->name, field->value);
        put_flag(form, "ordered", true);
    } else if (same_text(field->name, "columns")) {
        tick_columns(form, field->value);
    } else if (field->name[0]) {
        Model *hidden = put_item(form, "hidden");
        put_text(hidden, "name", field->name);
        put_text(hidden, "value", field->value);
    }
}

void put_filter(Model *model, const Address *address, const Censuses *censuses,
                const Model *meanings) {
    Model *form = put_part(model, "filter");
    const char *as = address_value(address, "as");
    /* A plot has its own controls for its axes. */
    Address left = address_without(address, as && same_name(as, "plot") ? "page format x y series"
                                                                        : "page format");
    for (size_t i = 0; i < json_array_size(columns_of(censuses->whole)); i++) {
        const Model *column = json_array_get(columns_of(censuses->whole), i);
        put_control(form, "columns", column, meanings);
        if (offers_choices(censuses->whole, column))
            put_choices(put_control(form, "choices", column, meanings), column, censuses->passing,
                        &left);
        else if (model_text(column, "least"))
            put_range(form, put_control(form, "ranges", column, meanings), column, &left);
    }
    for (size_t i = 0; i < left.count; i++) put_other_field(form, &left.fields[i]);
    put_address(form, "action", address_new("%s", address->path));
    put_flag(form, "used", left.count > json_array_size(json_object_get(form, "hidden")));
    address_free(&left);
}
