#include "ludex/web/pages.h"

#include "ludex/base/number.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/query/describe.h"
#include "ludex/web/places.h"

/* The user's own have an empty family. */
static void put_views(Model *model, const char *key, const Table *listed, const char *family) {
    for (size_t row = 0; row < listed->height; row++) {
        const Cell *cells = table_row(listed, row);
        if (!same_text(as_text(cells[LISTED_FAMILY]), family)) continue;
        Model *view = put_item(model, key);
        put_text(view, "name", as_text(cells[LISTED_NAME]));
        put_text(view, "summary", as_text(cells[LISTED_DESCRIPTION]));
        put_address(view, "link", address_new("/view/%s", as_text(cells[LISTED_NAME])));
        if (cells[LISTED_ROWS].type == CELL_INTEGER)
            put_text(view, "rows", with_commas(cells[LISTED_ROWS].integer).text);
    }
}

/* Whether this catalog, if there is one, can answer there. */
static bool can_start(Request *request, const Address *address) {
    bool there = false;
    Error none;
    if (starts_with(address->path, "/show/"))
        return label_is_stored(&request->labels, address->path + strlen("/show/"));
    if (!starts_with(address->path, "/view/")) return true;
    return request->catalog.db &&
           catalog_has(&request->catalog, address->path + strlen("/view/"), &there, &none) && there;
}

static void put_family(Request *request, const Family *family, const Table *listed) {
    Model *model = put_item(request->model, "families");
    put_text(model, "name", family->name);
    put_text(model, "summary", family->summary);
    put_text(model, "definition", family->definition);
    Address emblem = example_address(&family->emblem);
    address_add(&emblem, preview_option.name, "1");
    address_add(&emblem, "format", "svg");
    put_address(model, "picture", emblem);
    for (const Start *start = family->starts; start->question; start++) {
        Address address = example_address(&start->answer);
        if (can_start(request, &address)) {
            Model *item = put_item(model, "starts");
            put_text(item, "question", start->question);
            put_variant(item, "link", &address, "", NULL, NULL);
        }
        address_free(&address);
    }
    put_views(model, "views", listed, family->name);
    put_flag(model, "stored", json_object_get(model, "views") != NULL);
}

/* "Dice, decks and cubes" */
static void put_things(Model *model) {
    AUTO(buffer_free) Buffer things = {0};
    for (size_t i = 0; families[i]; i++) {
        buffer_separate(&things, families[i + 1] ? ", " : " and ");
        buffer_add_text(&things, families[i]->things);
    }
    if (things.length > 0) things.bytes[0] = upper_case(things.bytes[0]);
    put_text(model, "things", buffer_text(&things));
}

bool answer_home(Request *request, Error *error) {
    AUTO(table_free) Table listed = table_new();
    Error cause; /* the tools still work, so this is no failure of the page */
    (void)error;
    if (!catalog_open(&request->catalog, ACCESS_READ, &cause) ||
        !catalog_list_uncounted(&request->catalog, &listed.sink, &cause))
        put_text(request->model, "no_catalog", cause.message);
    put_things(request->model);
    for (size_t i = 0; families[i]; i++) put_family(request, families[i], &listed);
    put_views(request->model, "own", &listed, "");
    put_views(request->model, "about", &listed, SELF_NAME);
    put_flag(request->model, "has_own", json_object_get(request->model, "own") != NULL);
    return true;
}
