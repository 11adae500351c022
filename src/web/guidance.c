#include "ludex/web/guidance.h"

#include "ludex/catalog/families.h"
#include "ludex/draw/pictures.h"
#include "ludex/read/flags.h"
#include "ludex/web/invocation.h"
#include "ludex/web/places.h"

#include <glib.h>

static const PageGuide no_guide = {0};

const PageGuide pages_of_no_family[] = {
    {.name = "draw", .task = "Print anything by its label", .fields = "edge"},
    {.name = "draw plot", .task = "Plot a view or a query", .fields = "x y series where"},
    {0},
};

static const PageGuide *find_page(const PageGuide *pages, const char *name) {
    for (; pages->name; pages++)
        if (same_name(pages->name, name)) return pages;
    return NULL;
}

const PageGuide *page_guide(const char *name) {
    const PageGuide *page = find_page(pages_of_no_family, name);
    for (size_t i = 0; !page && families[i]; i++) page = find_page(families[i]->guide->pages, name);
    return page ? page : &no_guide;
}

const PageGuide *label_guide(const char *label) {
    g_autofree char *prefix = g_strndup(label, strcspn(label, "_") + 1);
    return page_guide(prefix);
}

OptionList label_rules(const char *label) {
    const Family *family = family_of_label(label);
    return family ? family->guide->rules : NULL;
}

bool is_grid_column(const char *name) {
    for (size_t i = 0; families[i]; i++)
        if (families[i]->guide->grids && is_one_of(name, families[i]->guide->grids)) return true;
    return false;
}

/* An option's value in the row, else in a view's menu or a saved query's parameter, else in the
 * form. NULL if it has none; else for g_free. */
static char *value_at(Origin origin, const Option *option) {
    const Address *address = &origin.request->address;
    g_autofree char *column = g_strdelimit(g_strdup(option->name), "-", '_');
    AUTO(buffer_free) Buffer cell = {0};
    cell_format(row_cell(origin.row, column), USUAL_DIGITS, &cell);
    if (cell.length > 0) return g_strdup(buffer_text(&cell));
    g_autofree char *menu = g_strconcat("is.", column, NULL);
    const char *chosen = address_value(address, menu);
    if (chosen) return g_strstrip(g_strdelimit(g_strdup(chosen), "'", ' '));
    g_autofree char *setting = g_strconcat(column, "=", NULL);
    for (size_t i = 0; i < address->count; i++)
        if (same_text(address->fields[i].name, "param") &&
            starts_with(address->fields[i].value, setting))
            return g_strdup(address->fields[i].value + strlen(setting));
    return g_strdup(address_value(address, option->name));
}

/* A user's own column may have an option's name and hold something else, so the value is tried. */
static void add_option(Address *address, const Option *option, Origin origin) {
    g_autofree char *value = value_at(origin, option);
    if (!value || address_value(address, option->name)) return;
    const bool is_usual = option->preset && same_text(value, option->preset);
    if (is_usual && !address_value(&origin.request->address, option->name)) return;
    AUTO(arguments_free) Arguments trial = {0};
    Error unfit;
    if (arguments_set(&trial, option, span_of(value), &unfit))
        address_add(address, option->name, value);
}

/* Whether a field of the origin's form goes along to a page that has this usage. */
static bool is_carried(const char *name, const Usage *usage, Origin origin) {
    const bool is_input =
        same_text(name, box_name(0).text) || option_find(OPTIONS(READER_OPTIONS), span_of(name));
    if (is_input) return !origin.object && usage->most_words > 0;
    if (same_text(name, paper_option.name)) return starts_with(usage->name, "draw");
    return option_find(usage->options, span_of(name)) != NULL;
}

Address step_address(const Example *to, Origin origin) {
    Address address = example_address(to);
    const Usage *usage = usage_at(address.path);
    if (origin.object && usage->most_words > 0)
        address_add(&address, box_name(0).text, origin.object);
    const OptionList rules = origin.object ? label_rules(origin.object) : NULL;
    for (OptionList rule = rules; rule && *rule; rule++)
        if (option_find(usage->options, span_of((*rule)->name)))
            add_option(&address, *rule, origin);
    const Address *from = &origin.request->address;
    for (const AddressField *field = from->fields; field < from->fields + from->count; field++)
        if (is_carried(field->name, usage, origin) && !address_value(&address, field->name))
            address_add(&address, field->name, field->value);
    address_tidy(&address); /* a step gives an empty value to keep a field behind */
    return address;
}

Address object_address(Origin origin) {
    const char *label = origin.object;
    const bool is_one_word = !label[strspn(label, G_CSET_a_2_z G_CSET_DIGITS "_")];
    if (!is_one_word || !family_of_label(label)) return (Address){0};
    if (!label_is_stored(&origin.request->labels, label) && !label_tool(label)) return (Address){0};
    Address address = address_new("/show/%s", label);
    for (OptionList rule = label_rules(label); rule && *rule; rule++)
        add_option(&address, *rule, origin);
    return address;
}

Address preview_address(Origin origin) {
    if (!label_has_picture(origin.object)) return (Address){0};
    const Example *picture = &label_guide(origin.object)->picture;
    Address address = picture->command ? step_address(picture, origin)
                                       : address_new("/picture/%s.svg", origin.object);
    address_add(&address, preview_option.name, "1");
    if (picture->command) address_add(&address, "format", "svg");
    return address;
}

static Address next_address(const NextStep *step, Origin origin) {
    if (!step->option) return step_address(&step->to, origin);
    Address address = example_address(&step->to);
    const Usage *usage = usage_at(address.path);
    add_option(&address, option_find(usage->options, span_of(step->option)), origin);
    return address;
}

/* A step to the same tool is of use only if it changes one of the fields that it sets. */
static bool leads_nowhere(const NextStep *step, const Address *address, const Address *page) {
    if (!same_text(address->path, page->path)) return false;
    for (const Given *given = step->to.given; given && given->flag; given++)
        if (g_strcmp0(address_value(address, given->flag), address_value(page, given->flag)) != 0)
            return false;
    return true;
}

void put_steps(const NextStep *steps, Origin origin) {
    Request *request = origin.request;
    for (const NextStep *step = steps; step && step->text; step++) {
        if (step->if_no != request->context.answer_is_no) continue;
        AUTO(address_free) Address address = next_address(step, origin);
        if (leads_nowhere(step, &address, &request->address)) continue;
        Model *item = put_item(request->model, "steps");
        put_text(item, "text", step->text);
        put_variant(item, "link", &address, "", NULL, NULL);
        put_flag(request->model, "has_steps", true);
        if (!origin.is_first_of_many || !address_value(&address, box_name(0).text)) continue;
        put_flag(item, "of_first", true); /* and so are the steps after it */
        origin.is_first_of_many = false;
    }
}
