/* The page of a view: its filter, and its rows as a table, a gallery or a plot. */
#include "ludex/catalog/open.h"
#include "ludex/catalog/suggest.h"
#include "ludex/draw/pictures.h"
#include "ludex/query/query.h"
#include "ludex/web/filter.h"
#include "ludex/web/listing.h"
#include "ludex/web/pages.h"
#include "ludex/web/places.h"
#include "ludex/write/style.h"

#include <glib.h>

Signature query_signature(const char *view) {
    static const Option *const options[] = {QUERY_OPTIONS, STYLE_OPTIONS, NULL};
    static const Usage usage = {.name = "query", .most_words = 1, .options = options};
    return (Signature){.usage = &usage, .own = LISTING_FIELDS " x y series", .word = view};
}

Model *view_meanings(Catalog *catalog, const char *view) {
    Model *meanings = model_new();
    Error none; /* the page is whole without them */
    AUTO(cursor_release)
    Cursor *found =
        catalog_select(catalog, internal_sql("column_meanings"), VALUES(cell_text(view)), &none);
    for (const Cell *row; (row = cursor_next(found));)
        put_text(meanings, as_text(row[0]), as_text(row[1]));
    return meanings;
}

static void put_heading(Request *request) {
    Error none;
    AUTO(cursor_release)
    Cursor *names =
        catalog_select(&request->catalog, internal_sql("public_names"), NO_VALUES, &none);
    for (const Cell *row; (row = cursor_next(names));)
        if (same_name(as_text(row[0]), request->name))
            put_text(request->model, "summary", as_text(row[2]));
}

/* Puts a choice among the columns that have `key`, and adds the chosen one to `address`. */
static void put_axis(Model *plot, const Request *request, const Model *census, const char *flag,
                     const char *key, const char *usual, Address *address) {
    const char *chosen = address_value(&request->address, flag);
    if (!chosen) chosen = usual;
    Model *axis = put_item(plot, "axes");
    put_text(axis, "name", flag);
    put_flag(axis, "optional", usual == NULL);
    bool listed = false;
    const Model *column = NULL;
    for (size_t i = 0; (column = model_item(census, "columns", i)); i++) {
        if (!json_object_get(column, key)) continue;
        const bool selected = chosen && same_text(chosen, model_text(column, "sql"));
        Model *option = put_item(axis, "options");
        put_text(option, "text", model_text(column, "sql"));
        put_flag(option, "selected", selected);
        listed |= selected;
    }
    if (chosen && !listed) put_text(axis, "expression", chosen);
    if (chosen) address_add(address, flag, chosen);
}

/* How well a column suits an axis: best if the first row has a real; 0 if it has no numbers. */
static int merit_of(const Model *listing, const Model *column) {
    if (!model_text(column, "least")) return 0;
    int merit = 1;
    const Model *cell = NULL;
    for (size_t i = 0; (cell = cell_at(listing, 0, i)); i++)
        if (same_text(model_text(model_item(listing, "headers", i), "name"),
                      model_text(column, "name")))
            merit += (model_text(cell, "text") != NULL) + (model_text(cell, "exact") != NULL);
    return merit;
}

/* The best column but for one that is taken, which may be NULL. Of equals it is the last, since
 * keys come first and results last. */
static const char *choose_axis(const Model *listing, const Model *census, const char *taken) {
    const char *best = taken;
    int most = 1;
    const Model *column = NULL;
    for (size_t i = 0; (column = model_item(census, "columns", i)); i++) {
        if (taken && same_text(taken, model_text(column, "sql"))) continue;
        if (merit_of(listing, column) < most) continue;
        most = merit_of(listing, column);
        best = model_text(column, "sql");
    }
    return best;
}

static bool put_plot(Request *request, const Model *census, const Arguments *arguments,
                     Error *error) {
    Model *listing = json_object_get(request->model, "listing"), *plot = put_part(listing, "plot");
    /* What the rows are ranked by is what the user cares about. */
    const char *y = option_text(arguments, &rank_by_option);
    const Model *ranked = y ? model_find(json_object_get(census, "columns"), "sql", y) : NULL;
    if (!model_text(ranked, "least")) y = choose_axis(listing, census, NULL);
    const char *x = choose_axis(listing, census, y);
    AUTO(address_free) Address address = usage_address(&plot_picture.usage);
    address_add(&address, box_name(0).text, request->name);
    put_axis(plot, request, census, "x", "least", x, &address);
    put_axis(plot, request, census, "y", "least", y, &address);
    put_axis(plot, request, census, "series", "choices", NULL, &address);
    for (const Setting *setting = arguments->settings;
         setting < arguments->settings + arguments->setting_count; setting++)
        if (option_find(plot_picture.usage.options, span_of(setting->option->name)))
            address_add(&address, setting->option->name, setting->text);
    if (first_given(arguments, OPTIONS(&limit_option, &top_rank_option)))
        context_note(&request->context,
                     "the plot has every row that passes the filter, whatever the limit");
    return put_figure(plot, request, &address, error);
}

static bool count_rows(Listing *listing, const Model *passing, Error *error) {
    const Arguments *arguments = &listing->invocation->arguments;
    const int64_t shown = (int64_t)listing->page.height;
    listing->total = listing->first + shown;
    if (shown > 0 && shown < PAGE_ROWS) return true;
    /* An expression may gather rows, as count(*) does, and --where may use its name. */
    if (!passing || first_given(arguments, OPTIONS(&columns_option, &top_rank_option)))
        return catalog_query_count(&listing->request->catalog, listing->title, arguments,
                                   &listing->total, error);
    listing->total = json_integer_value(json_object_get(passing, "total"));
    if (option_given(arguments, &limit_option))
        listing->total = MIN(listing->total, option_integer(arguments, &limit_option));
    return true;
}

static bool download(Request *request, const Invocation *invocation, Error *error) {
    AUTO(listing_free) Listing listing = {.title = request->name, .is_query = true};
    return listing_open(&listing, request, invocation, error) &&
           catalog_query(&request->catalog, request->name, &invocation->arguments, listing.rows,
                         error) &&
           listing_finish(&listing, error);
}

static bool put_page(Request *request, const Invocation *invocation, const Censuses *censuses,
                     const Model *meanings, Error *error) {
    const Arguments *arguments = &invocation->arguments;
    AUTO(listing_free)
    Listing listing = {.title = request->name, .is_query = true, .meanings = meanings};
    if (!listing_open(&listing, request, invocation, error)) return false;
    const RowRange page = {listing.first, PAGE_ROWS};
    if (!catalog_query_part(&request->catalog, request->name, arguments, page, listing.rows, error))
        return false;
    if (!count_rows(&listing, censuses->passing, error)) return false;
    if (!listing_finish(&listing, error)) return false;
    const char *as = address_value(&request->address, "as");
    return !as || !same_name(as, "plot") || put_plot(request, censuses->whole, arguments, error);
}

bool answer_view(Request *request, Error *error) {
    put_text(request->model, "title", request->name);
    if (!catalog_open(&request->catalog, ACCESS_READ, error) ||
        !catalog_require(&request->catalog, request->name, error))
        return fail_not_found(request);
    AUTO(address_free) Address flags = address_without(&request->address, "");
    filter_to_conditions(&flags);
    AUTO(invocation_free) Invocation invocation = {0};
    bool ok = invocation_read(&invocation, query_signature(request->name), &flags, error);
    if (ok && option_given(&invocation.arguments, &format_option)) {
        ok = download(request, &invocation, error);
        if (ok || request->reply.sent) return ok;
    }
    /* The form is wanted after a failure too. A fault in the filter is for the query to name. */
    AUTO(json_decrefp) Model *meanings = view_meanings(&request->catalog, request->name);
    AUTO(censuses_free) Censuses censuses = censuses_take(request, &invocation.arguments);
    put_heading(request);
    put_filter(request, &censuses, meanings);
    return ok && put_page(request, &invocation, &censuses, meanings, error);
}
