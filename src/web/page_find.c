#include "ludex/web/page_find.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/draw/pictures.h"
#include "ludex/query/describe.h"
#include "ludex/query/saved.h"
#include "ludex/web/places.h"

#include <glib.h>

typedef struct {
    Request *request;
    char *wanted;  /* as `simplified` gives it */
    Address exact; /* the first thing with that very name; its path is NULL until then */
} Search;

/* So that "Horse odds" is horse_odds. */
static char *simplified(const char *text) {
    char *valid = g_utf8_make_valid(text, -1), *folded = g_utf8_casefold(valid, -1);
    g_free(valid);
    return g_strstrip(g_strdelimit(folded, "_@", ' '));
}

/* Takes over the address. */
static void consider(Search *search, const char *name, const char *summary, Address address) {
    char *plain_name = simplified(name), *plain_summary = simplified(summary);
    if (!search->exact.path && same_text(plain_name, search->wanted))
        search->exact = address_without(&address, "");
    if (strstr(plain_name, search->wanted) || strstr(plain_summary, search->wanted)) {
        Model *entry = put_item(search->request->model, "entries");
        put_text(entry, "name", name);
        put_text(entry, "summary", summary);
        put_variant(entry, "link", &address, "", NULL, NULL);
    }
    address_free(&address);
    g_free(plain_name);
    g_free(plain_summary);
}

/* A view with both these columns gives names to labels, as that of the sets on sale does. */
static void consider_names_in(Search *search, const char *view) {
    Error lacks_them;
    Cursor *named = catalog_select_named(
        &search->request->catalog, "SELECT DISTINCT name, label FROM ", view, "", &lacks_them);
    for (const Cell *row; (row = cursor_next(named));) {
        const Address address = label_address(&search->request->labels, as_text(row[1]));
        if (address.path) consider(search, as_text(row[0]), as_text(row[1]), address);
    }
    cursor_close(named, &lacks_them);
}

static bool consider_views(Search *search, Error *error) {
    Catalog *catalog = &search->request->catalog;
    Table listed = table_new();
    const bool ok = catalog_open(catalog, ACCESS_READ_IF_THERE, error) &&
                    (catalog->missing || catalog_list_uncounted(catalog, &listed.sink, error));
    for (size_t row = 0; row < listed.height; row++) {
        const Cell *view = table_row(&listed, row);
        const char *name = as_text(view[LISTED_NAME]);
        consider(search, name, as_text(view[LISTED_DESCRIPTION]), address_new("/view/%s", name));
        if (view[LISTED_FAMILY].type != CELL_NULL) consider_names_in(search, name);
    }
    table_free(&listed);
    return ok;
}

static bool consider_saved(Search *search, Error *error) {
    Table saved = table_new();
    const bool ok = saved_list(&search->request->context, &saved.sink, error);
    for (size_t row = 0; row < saved.height; row++) {
        char *name = g_strconcat("@", as_text(table_cell(&saved, row, "query")), NULL);
        Address address = address_new("/sql");
        address_add(&address, "sql", name);
        consider(search, name, as_text(table_cell(&saved, row, "question")), address);
        g_free(name);
    }
    table_free(&saved);
    return ok;
}

static void consider_usage(Search *search, const Usage *usage) {
    consider(search, usage->name, usage->summary, usage_address(usage));
}

/* The label that the text is without its prefix, as 3,6,8,11,14,17 is a board's; or else the text.
 */
static Address label_page(const char *typed) {
    char *text = g_ascii_strdown(typed, -1);
    Address address = address_new("/show/%s", g_strstrip(text));
    g_strdelimit(text, " ,", '_');
    for (size_t i = 0; families[i] && !family_of_label(text); i++)
        for (const Mention *mention = families[i]->mentions; mention->view; mention++) {
            char *label = g_strconcat(mention->prefix, text, NULL);
            LabelFacts facts = {0};
            Error malformed;
            if (!family_of_label(address.path + strlen("/show/")) &&
                families[i]->read_label(label, &facts, &malformed)) {
                address_free(&address);
                address = address_new("/show/%s", buffer_text(&facts.label));
            }
            label_facts_free(&facts);
            g_free(label);
        }
    g_free(text);
    return address;
}

bool answer_find(Request *request, Error *error) {
    const char *typed = address_value(&request->address, "name");
    if (!typed) return FAIL(error, "type a label or a name into the box");
    put_text(request->model, "wanted", typed);
    Search search = {.request = request, .wanted = simplified(typed)};
    const bool ok = consider_views(&search, error) && consider_saved(&search, error);
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++)
            consider_usage(&search, &(*tool)->usage);
    for (size_t i = 0; i < PICTURE_COUNT; i++) consider_usage(&search, &pictures[i]->usage);
    /* What nothing mentions is taken for a label, whose page can say what is wrong with it. */
    if (!search.exact.path && !json_object_get(request->model, "entries"))
        search.exact = label_page(typed);
    const bool is_too_long = search.exact.path && !reply_redirect(&request->reply, &search.exact);
    address_free(&search.exact);
    g_free(search.wanted);
    return is_too_long ? FAIL(error, "that is too long to be a label or a name") : ok;
}
