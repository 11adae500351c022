#include "ludex/web/places.h"

#include "ludex/catalog/families.h"
#include "ludex/draw/pictures.h"
#include "ludex/web/invocation.h"

#include <glib.h>

Address usage_address(const Usage *usage) {
    const Address address =
        address_new("%s/%s", starts_with(usage->name, "draw") ? "" : "/tool", usage->name);
    g_strdelimit(address.path, " ", '/');
    return address;
}

static bool is_at(const Usage *usage, const char *path) {
    Address address = usage_address(usage);
    const bool same = same_text(address.path, path);
    address_free(&address);
    return same;
}

const Tool *tool_at(const char *path) {
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++)
            if (is_at(&(*tool)->usage, path)) return *tool;
    return NULL;
}

const Picture *picture_at(const char *path) {
    for (size_t i = 0; i < PICTURE_COUNT; i++)
        if (is_at(&pictures[i]->usage, path)) return pictures[i];
    return NULL;
}

/* Adds the flags, and the other words in their boxes. The last box takes all that are left. */
static void add_arguments(Address *address, char *const *words, OptionList options, size_t boxes) {
    Buffer last = {0};
    for (size_t box = 0; *words; words++) {
        if (starts_with(*words, "--")) {
            const char *name = *words + strlen("--");
            const Option *option = option_find(options, span_of(name));
            address_add(address, name, option && option->kind == OPTION_FLAG ? "1" : *++words);
        } else if (same_text(*words, "-o")) {
            words++;
        } else if (box + 1 < boxes) {
            address_add(address, box_name(box++).text, *words);
        } else {
            buffer_separate(&last, " ");
            buffer_add_text(&last, *words);
        }
    }
    if (last.length > 0) address_add(address, box_name(boxes - 1).text, buffer_text(&last));
    buffer_free(&last);
}

static Address words_address(char *const *words) {
    if (is_one_of(words[0], "query show")) {
        Address address =
            address_new("/%s/%s", same_text(words[0], "show") ? "show" : "view", words[1]);
        add_arguments(&address, words + 2, NULL, 1);
        return address;
    }
    const bool draws = same_text(words[0], "draw");
    Address address = address_new("%s/%s/%s", draws ? "" : "/tool", words[0], words[1]);
    const Tool *tool = tool_at(address.path);
    const Picture *picture = picture_at(address.path);
    if (tool) {
        add_arguments(&address, words + 2, tool->usage.options, tool->sql_words);
    } else if (picture) {
        add_arguments(&address, words + 2, picture->usage.options, 1);
    } else { /* labels to draw */
        address_free(&address);
        address = usage_address(&pictures[0]->usage);
        add_arguments(&address, words + 1, NULL, 1);
    }
    return address;
}

Address command_address(const char *command) {
    char **words = NULL;
    g_shell_parse_argv(command, NULL, &words, NULL);
    const Address address = words_address(words + same_text(words[0], "ludex"));
    g_strfreev(words);
    return address;
}

Address label_tool_address(const char *label) {
    const Family *family = family_of_label(label);
    LabelFacts facts = {0};
    Error malformed;
    /* Where a label does not give its object back, the command has a placeholder instead. */
    const bool answered = family && family->read_label(label, &facts, &malformed) &&
                          ends_with(buffer_text(&facts.command), buffer_text(&facts.label));
    const Address address = answered ? command_address(buffer_text(&facts.command)) : (Address){0};
    label_facts_free(&facts);
    return address;
}

Address label_address(LabelTest *labels, const char *text) {
    const bool is_one_word = !text[strspn(text, G_CSET_a_2_z G_CSET_DIGITS "_")];
    if (!is_one_word || !family_of_label(text)) return (Address){0};
    return label_is_stored(labels, text) ? address_new("/show/%s", text) : label_tool_address(text);
}

Address preview_address(const char *label) {
    Address address = address_new("/picture/%s.svg", label);
    address_add(&address, preview_option.name, "1");
    return address;
}
