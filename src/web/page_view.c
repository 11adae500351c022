/* The page of a view: its filter, and its rows as a table, a gallery or a plot. */
#include "ludex/catalog/open.h"
#include "ludex/catalog/schema.h"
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
    return (Signature){.usage = &usage, .own = LISTING_FIELDS " x y series paper", .word = view};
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

static void put_axis_option(Model *axis, const char *text, const char *chosen) {
    if (model_find(json_object_get(axis, "options"), "text", text)) return;
    Model *option = put_item(axis, "options");
    put_text(option, "text", text);
    put_flag(option, "selected", chosen && same_text(chosen, text));
}

/* A choice among the view's columns that suit, and those that the user has computed. */
static void put_axis(Request *request, const Model *census, const char *flag, const Address *plot) {
    const Model *listing = json_object_get(request->model, "listing"), *column = NULL;
    const Model *columns = json_object_get(census, "columns");
    const char *chosen = address_value(plot, flag);
    const bool is_series = same_text(flag, "series");
    Model *axis = put_item(json_object_get(request->model, "filter"), "axes");
    g_autofree char *title = option_title(option_find(plot_picture.usage.options, span_of(flag)));
    put_text(axis, "name", flag);
    put_text(axis, "title", title);
    put_flag(axis, "optional", is_series);
    for (size_t i = 0; (column = json_array_get(columns, i)); i++)
        if (json_object_get(column, is_series ? "choices" : "least"))
            put_axis_option(axis, model_text(column, "sql"), chosen);
    for (size_t i = 0; (column = model_item(listing, "headers", i)); i++)
        if (!model_find(columns, "name", model_text(column, "name")))
            put_axis_option(axis, model_text(column, "name"), chosen);
    if (chosen) put_axis_option(axis, chosen, chosen);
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

/* Adds the user's choice for a flag, or else the usual one, if there is any. */
static void add_axis(Address *plot, const Request *request, const char *flag, const char *usual) {
    const char *chosen = address_value(&request->address, flag);
    if (chosen || usual) address_add(plot, flag, chosen ? chosen : usual);
}

static Address plot_address(const Request *request, const Model *census,
                            const Arguments *arguments) {
    const Model *listing = json_object_get(request->model, "listing");
    const Example *example = &page_guide(request->name)->picture;
    AUTO(address_free) Address usual = example->command ? example_address(example) : (Address){0};
    /* What the rows are ranked by is what the user cares about. */
    const char *y = option_text(arguments, &rank_by_option);
    const Model *ranked = y ? model_find(json_object_get(census, "columns"), "sql", y) : NULL;
    if (!model_text(ranked, "least")) y = address_value(&usual, "y");
    if (!y) y = choose_axis(listing, census, NULL);
    const char *x = address_value(&usual, "x");
    if (!x || same_text(x, y)) x = choose_axis(listing, census, y);
    /* A form that was sent has both axes, and there no series means none. */
    const bool was_sent = address_value(&request->address, "x") != NULL;

    Address plot = usage_address(&plot_picture.usage);
    address_add(&plot, box_name(0).text, request->name);
    add_axis(&plot, request, "x", x);
    add_axis(&plot, request, "y", y);
    add_axis(&plot, request, "series", was_sent ? NULL : address_value(&usual, "series"));
    add_axis(&plot, request, paper_option.name, NULL);
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const Setting *setting = &arguments->settings[i];
        if (option_find(plot_picture.usage.options, span_of(setting->option->name)))
            address_add(&plot, setting->option->name, setting->text);
    }
    return plot;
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
    AUTO(listing_free)
    Listing listing = {.title = request->name, .is_query = true, .meanings = meanings};
    if (family_owning(request->name)) listing.guide = page_guide(request->name);
    if (!listing_open(&listing, request, invocation, error)) return false;
    const RowRange page = {listing.first, PAGE_ROWS};
    if (!catalog_query_part(&request->catalog, request->name, &invocation->arguments, page,
                            listing.rows, error))
        return false;
    return count_rows(&listing, censuses->passing, error) && listing_finish(&listing, error);
}

static bool read_query(Request *request, Invocation *invocation, Error *error) {
    AUTO(address_free) Address flags = address_without(&request->address, "");
    filter_to_conditions(&flags);
    return invocation_read(invocation, query_signature(request->name), &flags, error);
}

/* The form keeps the sort when the user takes its column away. */
static void drop_stale_sort(Request *request) {
    const char *sort = address_value(&request->address, sort_option.name);
    AUTO(invocation_free) Invocation trial = {0};
    Error cause;
    if (!sort || !read_query(request, &trial, &cause)) return;
    if (query_can_sort(&request->catalog, request->name, &trial.arguments)) return;
    context_note(&request->context, "the rows are not sorted by '%.80s', which they lack", sort);
    address_remove(&request->address, sort_option.name);
}

bool answer_view(Request *request, Error *error) {
    put_text(request->model, "title", request->name);
    if (!catalog_open(&request->catalog, ACCESS_READ, error) ||
        !catalog_require(&request->catalog, request->name, error))
        return fail_not_found(request);
    drop_stale_sort(request);
    AUTO(invocation_free) Invocation invocation = {0};
    bool ok = read_query(request, &invocation, error);
    if (ok && option_given(&invocation.arguments, &format_option)) {
        ok = download(request, &invocation, error);
        if (ok || request->reply.sent) return ok;
    }
    /* The form is wanted after a failure too. A fault in the filter is for the query to name. */
    AUTO(json_decrefp) Model *meanings = view_meanings(&request->catalog, request->name);
    AUTO(censuses_free) Censuses censuses = censuses_take(request, &invocation.arguments);
    put_heading(request);
    put_filter(request, &censuses, meanings);
    ok = ok && put_page(request, &invocation, &censuses, meanings, error);
    if (!ok) blame_range(&request->address, error);
    const char *as = address_value(&request->address, "as");
    if (!as || !same_name(as, "plot")) return ok;

    AUTO(address_free) Address plot = plot_address(request, censuses.whole, &invocation.arguments);
    put_axis(request, censuses.whole, "x", &plot);
    put_axis(request, censuses.whole, "y", &plot);
    put_axis(request, censuses.whole, "series", &plot);
    return ok && put_figure(json_object_get(request->model, "listing"), request, &plot, error);
}
