#include "ludex/web/form.h"

#include "ludex/query/query.h"
#include "ludex/read/flags.h"
#include "ludex/web/listing.h"
#include "ludex/web/places.h"
#include "ludex/write/writer.h"

#include <glib.h>

Signature tool_signature(const Tool *tool) {
    static const Option *const plain[] = {&columns_option, &limit_option, STYLE_OPTIONS, NULL};
    static const Option *const reading[] = {READER_OPTIONS, &columns_option, &limit_option,
                                            STYLE_OPTIONS, NULL};
    return (Signature){&tool->usage, tool->sql_words, tool->reads_files ? reading : plain,
                       .own = LISTING_FIELDS};
}

/* A box is called as --help calls its word: "DECK CARD CARD", "[VIEW]", "BOARD...|FILE". */
static void put_boxes(Model *form, Signature signature, const Address *address) {
    Span rest = span_of(signature.usage->words), word;
    for (size_t box = 0; box < signature.boxes && span_next(&rest, " ", &word); box++) {
        Span name;
        span_next_name(&word, &name);
        Model *control = put_item(form, "boxes");
        g_autofree char *title = g_ascii_strdown(name.start, (gssize)name.length);
        put_text(control, "title", title);
        put_text(control, "name", box_name(box).text);
        put_text(control, "value", address_value(address, box_name(box).text));
        put_flag(control, box == 0 ? "area" : "line", true);
        if (box == 0)
            put_text(control, "help", "type it on one line, or paste the lines of a file");
    }
}

static void put_choices(Model *control, const Option *option, const char *value) {
    bool known = value == NULL;
    for (Span rest = span_of(option->value), choice; span_next(&rest, "|", &choice);) {
        Model *item = put_item(control, "options");
        const bool selected = value && span_is(choice, value);
        put_span(item, "text", choice);
        put_flag(item, "selected", selected);
        known |= selected;
    }
    put_flag(control, known ? "select" : "line", true); /* so that a wrong value stays to be seen */
}

static void put_control(Model *control, const Option *option, const char *value) {
    put_text(control, "title", option->name);
    put_text(control, "name", option->name);
    put_text(control, "help", option->help);
    put_text(control, "value", value);
    put_text(control, "preset", option->preset);
    if (option->kind == OPTION_CHOICE) {
        put_choices(control, option, value);
    } else if (option->kind == OPTION_FLAG) {
        put_flag(control, "tick", true);
        put_flag(control, "checked", value && flag_value_is_on(value));
    } else {
        put_flag(control, option_is_pasted(option) ? "area" : "line", true);
    }
}

/* One that repeats has a control for each value, and an empty one. */
static void put_option(Model *form, const char *list, const Option *option,
                       const Address *address) {
    bool given = false;
    if (option_is_pasted(option)) list = "boxes";
    for (size_t i = 0; i < address->count; i++) {
        if (!same_text(address->fields[i].name, option->name)) continue;
        put_control(put_item(form, list), option, address->fields[i].value);
        given = true;
    }
    if (!given || option->repeats) put_control(put_item(form, list), option, NULL);
}

void put_form(Model *model, Signature signature, const Address *address) {
    const Usage *usage = signature.usage;
    put_text(model, "title", usage->name);
    put_text(model, "summary", usage->summary);
    Span details = span_of(usage->details ? usage->details : ""), paragraph;
    while (span_next(&details, "\n", &paragraph))
        put_span(put_item(model, "details"), "text", paragraph);
    Model *form = put_part(model, "form");
    put_address(form, "action", usage_address(usage));
    put_boxes(form, signature, address);
    for (OptionList list = usage->options; list && *list; list++)
        if (option_is_offered(*list)) put_option(form, "flags", *list, address);
    for (OptionList list = signature.shared; *list; list++) {
        const char *name = (*list)->name;
        if (is_one_of(name, "format encoding preview")) continue; /* the page decides these */
        put_option(form, address_value(address, name) ? "flags" : "more", *list, address);
    }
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

bool take_example(Request *request, const Usage *usage, Error *error) {
    AUTO(output_close) Output input = {.context = &request->context};
    if (!make_input(request, &usage->example, &input, error)) return false;
    AUTO(address_free) Address example = example_address(&usage->example);
    for (size_t i = 0; i < example.count; i++) {
        const AddressField *field = &example.fields[i];
        address_add(&request->address, field->name,
                    same_text(field->value, "-") ? buffer_text(&input.pending) : field->value);
    }
    return true;
}
