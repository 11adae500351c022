#include "ludex/web/places.h"

#include "ludex/catalog/families.h"
#include "ludex/draw/pictures.h"
#include "ludex/web/invocation.h"

#include <glib.h>

/* Of a tool or a picture. */
static Address named_address(const char *name) {
    const Address address = address_new("%s/%s", starts_with(name, "draw") ? "" : "/tool", name);
    g_strdelimit(address.path, " ", '/');
    return address;
}

Address usage_address(const Usage *usage) { return named_address(usage->name); }

static bool is_at(const Usage *usage, const char *path) {
    Address address = usage_address(usage);
    const bool same = same_text(address.path, path);
    address_free(&address);
    return same;
}

const Tool *tool_at(const char *path) {
    const Tool *tool = NULL;
    for (size_t i = 0; (tool = tool_numbered(i)); i++)
        if (is_at(&tool->usage, path)) break;
    return tool;
}

const Picture *picture_at(const char *path) {
    for (size_t i = 0; i < PICTURE_COUNT; i++)
        if (is_at(&pictures[i]->usage, path)) return pictures[i];
    return NULL;
}

const Usage *usage_at(const char *path) {
    const Tool *tool = tool_at(path);
    const Picture *picture = picture_at(path);
    if (tool) return &tool->usage;
    return picture ? &picture->usage : NULL;
}

Address example_address(const Example *example) {
    const Given *given = example->given;
    /* The view of a query, and a label to show, are part of the path. */
    Address address;
    if (same_text(example->command, "query")) address = address_new("/view/%s", given++->value);
    else if (same_text(example->command, "show")) address = address_new("/show/%s", given++->value);
    else address = named_address(example->command);
    const Tool *tool = tool_at(address.path);
    const size_t last_box = tool && tool->sql_words > 0 ? tool->sql_words - 1 : 0;
    AUTO(buffer_free) Buffer rest = {0}; /* the last box takes all the words that are left */
    for (size_t box = 0; given && (given->flag || given->value); given++) {
        if (given->column) {
            g_autofree char *menu = g_strconcat("is.", given->column, NULL);
            address_add(&address, menu, given->value);
        } else if (given->flag) {
            const bool names_output = same_text(given->flag, "o");
            if (!names_output)
                address_add(&address, given->flag, given->value ? given->value : "1");
        } else if (box < last_box) {
            address_add(&address, box_name(box++).text, given->value);
        } else {
            buffer_separate(&rest, " ");
            buffer_add_text(&rest, given->value);
        }
    }
    if (rest.length > 0) address_add(&address, box_name(last_box).text, buffer_text(&rest));
    return address;
}

const Tool *label_tool(const char *label) {
    const Family *family = family_of_label(label);
    AUTO(label_facts_free) LabelFacts facts = {0};
    Error malformed;
    if (!family || !family->read_label(label, &facts, &malformed) || facts.tool_word) return NULL;
    AUTO(address_free) Address address = named_address(facts.tool);
    return tool_at(address.path);
}
