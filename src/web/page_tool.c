/* The page of a tool: its form, its rows and their picture. And the list of tools. */
#include "ludex/base/nearest.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/draw/pictures.h"
#include "ludex/web/form.h"
#include "ludex/web/listing.h"
#include "ludex/web/pages.h"
#include "ludex/web/places.h"

#include <glib.h>

enum { FEW_ROWS = 12 }; /* that leave room on the screen for the steps under them */

Model *tool_meanings(const Tool *tool) {
    Model *meanings = model_new();
    for (size_t i = 0; i < tool->width + tool->extras; i++)
        put_text(meanings, tool->columns[i].name, tool->columns[i].description);
    return meanings;
}

/* Its request is NULL if the rows do not have the object. */
static Origin origin_in(const Listing *listing, Source source) {
    const Table *page = &listing->page;
    Origin origin = {.request = listing->request};
    if (page->height > 0) origin.row = table_named_row(page, 0);
    if (source == IN_FORM) return origin;
    origin.object = source == IN_EVERY_ROW ? buffer_text(&listing->objects)
                                           : row_text(origin.row, listing->guide->object);
    return *origin.object ? origin : (Origin){0};
}

/* Puts the picture of a tool's answer, if it has one. */
static bool illustrate(Request *request, const Listing *listing, Error *error) {
    const PageGuide *guide = listing->guide;
    const Origin origin = origin_in(listing, guide->picture_source);
    if (!guide->picture.command || !origin.request) return true;
    AUTO(address_free) Address address = step_address(&guide->picture, origin);
    if (!put_figure(request->model, request, &address, error)) return false;
    put_flag(request->model, "figure_leads", guide->picture_leads);
    return true;
}

static void put_next_steps(Request *request, const Listing *listing) {
    const PageGuide *guide = listing->guide;
    Origin origin = origin_in(listing, guide->steps_source);
    origin.is_first_of_many = guide->steps_source == IN_FIRST_ROW && listing->page.height > 1;
    if (origin.request) put_steps(guide->steps, origin);
    put_flag(request->model, "steps_lead", guide->picture_leads || listing->page.height > FEW_ROWS);
}

static bool run_tool(Request *request, const Tool *tool, Error *error) {
    AUTO(invocation_free) Invocation invocation = {0};
    if (!invocation_read(&invocation, tool_signature(tool), &request->address, error)) return false;
    AUTO(buffer_free) Buffer name = {0};
    tool_sql_name(tool, &name);
    AUTO(json_decrefp) Model *meanings = tool_meanings(tool);
    AUTO(listing_free)
    Listing listing = {
        .title = buffer_text(&name), .meanings = meanings, .guide = page_guide(tool->usage.name)};
    if (!listing_open(&listing, request, &invocation, error)) return false;
    ToolCall call = invocation_call(request, &invocation, listing.rows);
    if (!tool_run(tool, &call, error)) return false;
    if (listing.downloads) return listing_finish(&listing, error);
    if (picture_is_wanted(&request->address)) return illustrate(request, &listing, error);
    put_next_steps(request, &listing);
    /* The rows stand without a picture, and without a catalog for their labels to lead to. */
    Error cause;
    if (!illustrate(request, &listing, &cause) && !request->context.answer_is_no)
        put_reworded(request->model, "no_figure", request, cause.message);
    if (!request->catalog.db) catalog_open(&request->catalog, ACCESS_READ, &cause);
    if (!listing_finish(&listing, error)) return false;
    put_flag(json_object_get(request->model, "listing"), "teaches", true);
    return true;
}

/* With the seed in its address, a page gives the same again, as do its downloads and its command.
 */
static bool redirect_with_seed(Request *request) {
    char seed[NUMBER_SIZE];
    integer_format(g_random_int_range(0, 1000000000), seed);
    address_add(&request->address, seed_option.name, seed);
    return reply_redirect(&request->reply, &request->address);
}

static bool fail_no_tool(Request *request, Error *error) {
    g_autofree char *typed = g_strdelimit(g_strdup(request->name), "/", ' ');
    Nearest nearest = nearest_to(span_of(typed));
    for (size_t i = 0; tool_numbered(i); i++) nearest_offer(&nearest, tool_numbered(i)->usage.name);
    error_set(error, "no such tool: %.80s", typed);
    nearest_suggest(&nearest, "", error);
    return fail_not_found(request);
}

bool answer_tool(Request *request, Error *error) {
    const Tool *tool = tool_at(request->address.path);
    if (!tool) return fail_no_tool(request, error);
    const bool has_seed = address_value(&request->address, seed_option.name) != NULL;
    if (page_guide(tool->usage.name)->draws_seed && !has_seed && redirect_with_seed(request))
        return true;
    return put_question(request, tool_signature(tool), error) && run_tool(request, tool, error);
}

/* The tools and pictures among some pages, in their order. */
static void put_tasks(Request *request, const char *title, const PageGuide *pages) {
    Model *group = put_item(request->model, "groups");
    put_text(group, "name", title);
    for (const PageGuide *page = pages; page->name; page++) {
        if (!page->task) continue;
        const Address address = example_address(&(Example){.command = page->name});
        Model *entry = put_item(group, "entries");
        put_text(entry, "name", page->task);
        put_text(entry, "command", page->name);
        put_reworded(entry, "summary", request, usage_at(address.path)->summary);
        put_address(entry, "link", address);
    }
}

bool answer_tools(Request *request, Error *error) {
    (void)error;
    for (size_t i = 0; families[i]; i++)
        put_tasks(request, families[i]->name, families[i]->guide->pages);
    put_tasks(request, "any family", pages_of_no_family);
    return true;
}
