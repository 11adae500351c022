#include "ludex/catalog/families.h"

#include "ludex/base/nearest.h"
#include "ludex/catalog/connection.h"
#include "ludex/cube/family.h"
#include "ludex/dice/family.h"
#include "ludex/dobble/family.h"
#include "ludex/horse/family.h"
#include "ludex/sudoku/family.h"

const Family *const families[] = {&dice_family,  &dobble_family, &cube_family,
                                  &horse_family, &sudoku_family, NULL};

const Family *family_named(const char *name) {
    for (size_t i = 0; families[i]; i++)
        if (same_name(families[i]->name, name)) return families[i];
    return NULL;
}

const Family *family_find(const char *name, Error *error) {
    const Family *family = family_named(name);
    if (family) return family;
    Nearest nearest = nearest_to(span_of(name));
    for (size_t i = 0; families[i]; i++) nearest_offer(&nearest, families[i]->name);
    error_set(error, "no such family: %.80s", name);
    if (!nearest_suggest(&nearest, "", error))
        for (size_t i = 0; families[i]; i++)
            error_append(error, "%s%s", i ? ", " : "; there are ", families[i]->name);
    return NULL;
}

const Tool *tool_numbered(size_t number) {
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++)
            if (number-- == 0) return *tool;
    return NULL;
}

bool fail_no_family(const Family *family, const char *path, Error *error) {
    return FAIL(error, "%s does not hold the family %s; add it with 'ludex generate %s'", path,
                family->name, family->name);
}

bool families_choose(const Arguments *arguments, bool chosen[MAX_FAMILIES], Error *error) {
    for (size_t word = 0; word < arguments->word_count; word++) {
        const Family *family = family_find(arguments->words[word], error);
        if (!family) return false;
        for (size_t i = 0; families[i]; i++) chosen[i] |= families[i] == family;
    }
    return true;
}

static const Link own_links[] = {
    {"catalog_views", "family", "catalog_families", "family"},
    {"catalog_columns", "view_name", "catalog_views", "view_name"},
    {"catalog_links", "view_name", "catalog_views", "view_name"},
    {"catalog_links", "target_view", "catalog_views", "view_name"},
    {0},
};

const Family self_family = {.name = SELF_NAME, .version = CATALOG_FORMAT, .links = own_links};

const Family *family_of_label(const char *text) {
    for (size_t i = 0; families[i]; i++)
        for (const Mention *mention = families[i]->mentions; mention->view; mention++)
            if (starts_with(text, mention->prefix)) return families[i];
    return NULL;
}
