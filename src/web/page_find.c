/* The answer to the search box: a name, an object as people type it, or words in any order. */
#include "ludex/base/nearest.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/query/describe.h"
#include "ludex/query/saved.h"
#include "ludex/web/form.h"
#include "ludex/web/guidance.h"
#include "ludex/web/pages.h"
#include "ludex/web/places.h"

#include <glib.h>

typedef struct {
    Request *request;
    char *wanted;    /* as `simplified` gives it */
    Address exact;   /* the first thing that is just what was typed; its path is NULL until then */
    Nearest nearest; /* among all the names */
} Search;

static void search_free(Search *search) {
    address_free(&search->exact);
    g_free(search->wanted);
}

/* Its words in small letters, each after one space. So "Horse odds" is horse_odds. */
static char *simplified(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) words = g_str_tokenize_and_fold(valid, NULL, NULL);
    g_autofree char *joined = g_strjoinv(" ", words);
    return g_strconcat(" ", joined, NULL);
}

/* Whether each wanted word starts some word of the text. */
static bool mentions(const char *text, const char *wanted) {
    g_autofree char *plain = simplified(text);
    for (Span rest = span_of(wanted), word; span_next(&rest, " ", &word);) {
        g_autofree char *start = g_strdup_printf(" %.*s", (int)word.length, word.start);
        if (!strstr(plain, start)) return false;
    }
    return wanted[1] != '\0';
}

/* Takes over the address. `family` may be NULL. */
static void consider(Search *search, const Family *family, const char *name, const char *summary,
                     Address address) {
    const char *task = page_guide(name)->task;
    const char *keywords = family && family->guide ? family->guide->keywords : "";
    g_autofree char *text = g_strjoin(" ", name, summary, keywords, task, NULL);
    g_autofree char *plain_name = simplified(name);
    nearest_offer(&search->nearest, name);
    if (!search->exact.path && search->wanted[1] && same_text(plain_name, search->wanted))
        search->exact = address_without(&address, "");
    if (!mentions(text, search->wanted)) {
        address_free(&address);
        return;
    }
    Model *entry = put_item(search->request->model, "entries");
    put_text(entry, "name", task ? task : name);
    put_text(entry, "command", task ? name : NULL);
    put_reworded(entry, "summary", search->request, summary);
    put_address(entry, "link", address);
}

static void consider_tasks(Search *search, const Family *family, const PageGuide *pages) {
    for (const PageGuide *page = pages; page->name; page++) {
        if (!page->task) continue;
        const Address address = example_address(&(Example){.command = page->name});
        consider(search, family, page->name, usage_at(address.path)->summary, address);
    }
}

static void consider_named_objects(Search *search, const Family *family) {
    Error absent;
    AUTO(cursor_release)
    Cursor *named = catalog_select_all(&search->request->catalog, family->guide->named, &absent);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Row row; cursor_row(named, &row);) {
        const char *label = row_text(row, "label"), *name = row_text(row, "name");
        if (!g_hash_table_add(seen, g_strconcat(label, name, NULL))) continue;
        consider(search, NULL, *name ? name : label, *name ? label : "",
                 address_new("/show/%s", label));
    }
}

static bool consider_views(Search *search, Error *error) {
    Catalog *catalog = &search->request->catalog;
    AUTO(table_free) Table listed = table_new();
    if (!catalog->missing && !catalog_list_uncounted(catalog, &listed.sink, error)) return false;
    for (size_t row = 0; row < listed.height; row++) {
        const Cell *view = table_row(&listed, row);
        const char *name = as_text(view[LISTED_NAME]);
        consider(search, family_named(as_text(view[LISTED_FAMILY])), name,
                 as_text(view[LISTED_DESCRIPTION]), address_new("/view/%s", name));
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
        consider(search, NULL, name, as_text(table_cell(&saved, row, "question")), address);
    }
    return true;
}

/* The text may have the label's prefix anywhere or not at all, and other signs for its "_". */
static void try_labels(Search *search, const Family *family) {
    for (const Mention *mention = family->mentions; mention->view; mention++) {
        g_autofree char *kind = g_strndup(mention->prefix, strlen(mention->prefix) - 1);
        g_autoptr(GString) joined = g_string_new(kind);
        for (Span rest = span_of(search->wanted), word; span_next(&rest, " ", &word);)
            if (!span_is(word, kind))
                g_string_append_printf(joined, "_%.*s", (int)word.length, word.start);
        AUTO(label_facts_free) LabelFacts facts = {0};
        Error malformed;
        if (search->exact.path || !family->read_label(joined->str, &facts, &malformed)) continue;
        const Origin origin = {search->request, .object = buffer_text(&facts.label)};
        search->exact = object_address(origin);
    }
}

/* Where the family's tool does not take the text either, its reason is kept for the page. */
static void try_tool(Search *search, const Family *family, const char *typed) {
    Request *request = search->request;
    AUTO(address_free)
    Address address = example_address(&(Example)EXAMPLE(family->guide->identifier, WORD(typed)));
    const Tool *tool = tool_at(address.path);
    AUTO(invocation_free) Invocation invocation = {0};
    AUTO(table_free) Table rows = table_new();
    Error cause;
    bool ok = invocation_read(&invocation, tool_signature(tool), &address, &cause);
    ToolCall call = invocation_call(request, &invocation, &rows.sink);
    request->context.muted = true;
    ok = ok && tool_run(tool, &call, &cause);
    request->context.muted = false;
    if (!ok) {
        Model *reason = put_item(request->model, "reasons");
        put_text(reason, "things", family->things);
        put_reworded(reason, "text", request, cause.message);
        return;
    }
    if (rows.height == 1)
        search->exact =
            object_address((Origin){request, .object = as_text(table_cell(&rows, 0, "label"))});
    if (!search->exact.path) search->exact = address_without(&address, "");
}

/* The catalog says what is wrong with something like a label, and may know which one was meant. */
static bool fail_no_match(Search *search, const char *typed, Error *error) {
    Request *request = search->request;
    AUTO(dossier_free) Dossier dossier = {0};
    g_autofree char *joined = g_strdelimit(g_strdup(search->wanted + 1), " ", '_');
    if (family_of_label(joined) && !search->nearest.close &&
        !catalog_look_up(&request->catalog, joined, &dossier, error))
        return fail_not_found(request);
    error_set(error, "nothing was found for '%.100s'", typed);
    nearest_suggest(&search->nearest, "", error);
    put_flag(request->model, "missed", true);
    return fail_not_found(request);
}

bool answer_find(Request *request, Error *error) {
    const char *typed = address_value(&request->address, "name");
    if (!typed) return FAIL(error, "type a label, a name or some words into the box");
    put_text(request->model, "wanted", typed);
    if (!catalog_open(&request->catalog, ACCESS_READ_IF_THERE, error)) return false;
    AUTO(search_free)
    Search search = {request, simplified(typed), .nearest = nearest_to(span_of(typed))};
    for (size_t i = 0; families[i]; i++) {
        if (families[i]->guide->named) consider_named_objects(&search, families[i]);
        consider_tasks(&search, families[i], families[i]->guide->pages);
    }
    consider_tasks(&search, NULL, pages_of_no_family);
    if (!consider_views(&search, error) || !consider_saved(&search, error)) return false;
    const bool has_point = strchr(typed, '.'); /* 3.5 is not the two numbers 3 and 5 */
    for (size_t i = 0; families[i] && !has_point; i++) try_labels(&search, families[i]);
    for (size_t i = 0; families[i] && !search.exact.path; i++)
        if (families[i]->guide->identifier) try_tool(&search, families[i], typed);
    if (search.exact.path)
        return reply_redirect(&request->reply, &search.exact) ||
               FAIL(error, "that is too long to be a label or a name");
    return json_object_get(request->model, "entries") || fail_no_match(&search, typed, error);
}
