#include "ludex/web/form.h"

#include "ludex/draw/picture.h"
#include "ludex/query/query.h"
#include "ludex/read/flags.h"
#include "ludex/web/guidance.h"
#include "ludex/web/listing.h"
#include "ludex/web/places.h"
#include "ludex/write/writer.h"

#include <glib.h>

Signature tool_signature(const Tool *tool) {
    static const Option *const plain[] = {&columns_option, &limit_option, STYLE_OPTIONS, NULL};
    static const Option *const reading[] = {READER_OPTIONS, &columns_option, &limit_option,
                                            STYLE_OPTIONS, NULL};
    return (Signature){&tool->usage, tool->sql_words, tool->reads_files ? reading : plain,
                       .own = LISTING_FIELDS " paper"};
}

static void put_boxes(Model *form, Signature signature, const Address *address) {
    for (size_t box = 0; box < signature.boxes; box++) {
        Model *control = put_item(form, "boxes");
        g_autofree char *title = box_title(signature.usage, box);
        put_text(control, "title", title);
        put_text(control, "name", box_name(box).text);
        put_text(control, "value", address_value(address, box_name(box).text));
        put_flag(control, box == 0 ? "area" : "line", true);
        if (box == 0)
            put_text(control, "help", "type it on one line, or paste the lines of a file");
    }
}

/* Returns whether it is the value. */
static bool put_choice(Model *control, Span choice, const char *value) {
    Model *item = put_item(control, "options");
    const bool selected = value && span_is(choice, value);
    put_span(item, "text", choice);
    put_flag(item, "selected", selected);
    return selected;
}

/* Where several may be chosen, the first two, the first three and so on are offered as well. */
static void put_choices(Model *control, const Option *option, const char *value) {
    bool known = value == NULL;
    for (Span rest = span_of(option->value), choice; span_next(&rest, "|", &choice);)
        known |= put_choice(control, choice, value);
    g_autofree char *list = g_strdelimit(g_strdup(option->value), "|", ',');
    for (const char *end = strchr(list, ','); option->kind == OPTION_CHOICES && *end;) {
        end += 1 + strcspn(end + 1, ",");
        known |= put_choice(control, (Span){list, (size_t)(end - list)}, value);
    }
    put_flag(control, known ? "select" : "line", true); /* so that a wrong value stays to be seen */
}

static void put_control(Model *control, const Request *request, const Option *option,
                        const char *value) {
    g_autofree char *title = option_title(option);
    put_text(control, "title", title);
    put_text(control, "name", option->name);
    put_reworded(control, "help", request, option->help);
    put_text(control, "value", value);
    put_text(control, "preset", option->preset);
    if (option->kind == OPTION_CHOICE || option->kind == OPTION_CHOICES) {
        put_choices(control, option, value);
    } else if (option->kind == OPTION_FLAG) {
        put_flag(control, "tick", true);
        put_flag(control, "checked", value && flag_value_is_on(value));
    } else {
        put_flag(control, option_is_pasted(option) ? "area" : "line", true);
    }
}

/* One that repeats has a control for each value, and an empty one. */
void put_option(Model *form, const char *list, const Request *request, const Option *option) {
    const Address *address = &request->address;
    bool given = false;
    for (size_t i = 0; i < address->count; i++) {
        if (!same_text(address->fields[i].name, option->name)) continue;
        put_control(put_item(form, list), request, option, address->fields[i].value);
        given = true;
    }
    if (!given || option->repeats) put_control(put_item(form, list), request, option, NULL);
}

/* Those that matter most come first, then any that have a value. The others are folded away. */
static void put_options(Model *form, const Request *request, Signature signature) {
    const PageGuide *guide = page_guide(signature.usage->name);
    const char *first = guide->fields ? guide->fields : "";
    for (Span rest = span_of(first), name; span_next(&rest, " ", &name);)
        put_option(form, "flags", request, option_find(signature.usage->options, name));
    if (guide->picture.command || starts_with(signature.usage->name, "draw"))
        put_option(form, "flags", request, &paper_option);
    const OptionList lists[] = {signature.usage->options, signature.shared};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (OptionList list = lists[i]; list && *list; list++) {
            const char *name = (*list)->name;
            const bool given = address_value(&request->address, name) != NULL;
            if (!option_is_offered(*list) || is_one_of(name, first)) continue;
            if (is_one_of(name, "format paper")) continue;
            if (is_one_of(name, "encoding preview") && !given)
                continue; /* the page decides these */
            const char *place = given ? "flags" : "more";
            put_option(form, option_is_pasted(*list) ? "boxes" : place, request, *list);
        }
}

static void put_form(Request *request, Signature signature) {
    const Usage *usage = signature.usage;
    Model *model = request->model, *form = put_part(model, "form");
    put_text(model, "title", page_guide(usage->name)->task);
    put_text(model, "subtitle", usage->name);
    put_reworded(form, "summary", request, usage->summary);
    g_auto(GStrv) paragraphs = g_strsplit(usage->details ? usage->details : "", "\n", 0);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        put_reworded(put_item(model, "details"), "text", request, *paragraph);
    put_address(form, "action", usage_address(usage));
    put_text(form, "as", address_value(&request->address, "as"));
    put_boxes(form, signature, &request->address);
    put_options(form, request, signature);
}

static bool run_to_csv(Request *request, const Address *address, Output *text, Error *error) {
    const Tool *tool = tool_at(address->path);
    AUTO(invocation_free) Invocation invocation = {0};
    if (!invocation_read(&invocation, tool_signature(tool), address, error)) return false;
    AUTO(sink_release) Sink *rows = writer_open(text, style_of_flags(&invocation.arguments), error);
    if (!rows) return false;
    ToolCall call = invocation_call(request, &invocation, rows);
    request->context.muted = true;
    const bool ok = tool_run(tool, &call, error) && sink_end(rows, error);
    request->context.muted = false;
    return ok;
}

/* The text that an example reads as "-", if it reads any. */
static bool make_input(Request *request, const Example *example, Output *text, Error *error) {
    const Span lines = span_of(example->lines ? example->lines : "");
    for (Span rest = lines, word; span_next(&rest, " ", &word);)
        buffer_printf(&text->pending, "%.*s\n", SPAN_SHOWN(word));
    if (!example->input) return true;
    AUTO(address_free) Address address = example_address(example->input);
    return run_to_csv(request, &address, text, error);
}

static void put_example_field(Model *example, const Request *request, Signature signature,
                              const AddressField *field) {
    const Option *option = option_find(request->options, span_of(field->name));
    if (!option) option = option_find(signature.shared, span_of(field->name));
    size_t box = 0;
    while (!option && !same_text(field->name, box_name(box).text)) box++;
    g_autofree char *title = option ? option_title(option) : box_title(signature.usage, box);
    Model *item = put_item(example, "fields");
    put_text(item, "title", title);
    if (strchr(field->value, '\n')) put_text(item, "value", "some lines");
    else if (!option || option->kind != OPTION_FLAG) put_text(item, "value", field->value);
}

/* What it reads from a pipe is the text of a box. */
static bool take_example(Request *request, Signature signature, Error *error) {
    const Usage *usage = signature.usage;
    AUTO(output_close) Output input = {.context = &request->context};
    if (!make_input(request, &usage->example, &input, error)) return false;
    AUTO(address_free) Address fields = example_address(&usage->example);
    Model *example = put_part(request->model, "example");
    for (AddressField *field = fields.fields; field < fields.fields + fields.count; field++) {
        const bool is_piped = same_text(field->value, "-");
        address_add(&request->address, field->name,
                    is_piped ? buffer_text(&input.pending) : field->value);
        put_example_field(example, request, signature,
                          &request->address.fields[request->address.count - 1]);
    }
    put_variant(example, "link", &request->address, "format", NULL, NULL);
    put_flag(json_object_get(request->model, "form"), "example", true);
    return true;
}

bool put_question(Request *request, Signature signature, Error *error) {
    const bool asks_for_example = address_value(&request->address, EXAMPLE_FIELD) != NULL;
    if (asks_for_example) address_remove(&request->address, EXAMPLE_FIELD);
    request->options = signature.usage->options;
    put_form(request, signature);
    if (page_guide(signature.usage->name)->needs_no_example) return true;
    return !(request->is_bare || asks_for_example) || take_example(request, signature, error);
}
