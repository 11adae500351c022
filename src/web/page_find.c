/* The answer to the search box. */
#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/draw/pictures.h"
#include "ludex/query/describe.h"
#include "ludex/query/saved.h"
#include "ludex/web/pages.h"
#include "ludex/web/places.h"

#include <glib.h>

typedef struct {
    Request *request;
    char *wanted;  /* as `simplified` gives it */
    Address exact; /* the first thing with that very name; its path is NULL until then */
} Search;

/* So that "Horse odds" is horse_odds. */
static char *simplified(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char *folded = g_utf8_casefold(valid, -1);
    return g_strstrip(g_strdelimit(folded, "_@", ' '));
}

/* Takes over the address. */
static void consider(Search *search, const char *name, const char *summary, Address address) {
    g_autofree char *plain_name = simplified(name);
    g_autofree char *plain_summary = simplified(summary);
    if (!strstr(plain_name, search->wanted) && !strstr(plain_summary, search->wanted)) {
        address_free(&address);
        return;
    }
    if (!search->exact.path && same_text(plain_name, search->wanted))
        search->exact = address_without(&address, "");
    Model *entry = put_item(search->request->model, "entries");
    put_text(entry, "name", name);
    put_text(entry, "summary", summary);
    put_address(entry, "link", address);
}

/* A view with both these columns gives names to labels, as that of the sets on sale does. */
static void consider_names_in(Search *search, const char *view) {
    Error lacks_them;
    AUTO(cursor_release)
    Cursor *named = catalog_select_named(
        &search->request->catalog, "SELECT DISTINCT name, label FROM ", view, "", &lacks_them);
    for (const Cell *row; (row = cursor_next(named));) {
        const Address address = label_address(&search->request->labels, as_text(row[1]));
        if (address.path) consider(search, as_text(row[0]), as_text(row[1]), address);
    }
}

static bool consider_views(Search *search, Error *error) {
    Catalog *catalog = &search->request->catalog;
    AUTO(table_free) Table listed = table_new();
    if (!catalog_open(catalog, ACCESS_READ_IF_THERE, error)) return false;
    if (!catalog->missing && !catalog_list_uncounted(catalog, &listed.sink, error)) return false;
    for (size_t row = 0; row < listed.height; row++) {
        const Cell *view = table_row(&listed, row);
        const char *name = as_text(view[LISTED_NAME]);
        consider(search, name, as_text(view[LISTED_DESCRIPTION]), address_new("/view/%s", name));
        if (view[LISTED_FAMILY].type != CELL_NULL) consider_names_in(search, name);
    }
    return true;
}

static bool consider_saved(Search *search, Error *error) {
    AUTO(table_free) Table saved = table_new();
    if (!saved_list(&search->request->context, &saved.sink, error)) return false;
    for (size_t row = 0; row < saved.height; row++) {
        g_autofree char *name = g_strconcat("@", as_text(table_cell(&saved, row, "query")), NULL);
        Address address = address_new("/sql");
        address_add(&address, "sql", name);
        consider(search, name, as_text(table_cell(&saved, row, "question")), address);
    }
    return true;
}

static void consider_usage(Search *search, const Usage *usage) {
    consider(search, usage->name, usage->summary, usage_address(usage));
}

/* The text may be a label without its prefix, as 3,6,8,11,14,17 is a board's. */
static Address label_page(const char *typed) {
    g_autofree char *text = g_ascii_strdown(typed, -1);
    g_strstrip(text);
    g_autofree char *joined = g_strdelimit(g_strdup(text), " ,", '_');
    if (family_of_label(joined)) return address_new("/show/%s", text);
    for (size_t i = 0; families[i]; i++)
        for (const Mention *mention = families[i]->mentions; mention->view; mention++) {
            g_autofree char *label = g_strconcat(mention->prefix, joined, NULL);
            AUTO(label_facts_free) LabelFacts facts = {0};
            Error malformed;
            if (families[i]->read_label(label, &facts, &malformed))
                return address_new("/show/%s", buffer_text(&facts.label));
        }
    return address_new("/show/%s", text);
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
