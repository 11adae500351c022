/* The page of a tool: its form, its rows and their picture. And the list of tools. */
#include "ludex/base/nearest.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/draw/pictures.h"
#include "ludex/read/flags.h"
#include "ludex/web/form.h"
#include "ludex/web/listing.h"
#include "ludex/web/pages.h"
#include "ludex/web/places.h"

#include <glib.h>

/* The picture that shows what a tool answers, or NULL. */
static const Picture *picture_for(const Tool *tool, const Illustration **how) {
    for (size_t i = 0; i < PICTURE_COUNT; i++)
        for (*how = pictures[i]->illustrates; *how && (*how)->tool; ++*how)
            if (same_text((*how)->tool, tool->usage.name)) return pictures[i];
    return NULL;
}

/* Returns false if the tool was given a flag that the picture could not obey. */
static bool add_same_arguments(Address *address, const Picture *picture, const Illustration *how,
                               const Tool *tool, const Address *of_tool) {
    for (size_t i = 0; i < of_tool->count; i++) {
        const AddressField *field = &of_tool->fields[i];
        const Span name = span_of(field->name);
        if (how->ignores && span_is_one_of(name, how->ignores)) continue;
        const bool is_input =
            span_is(name, box_name(0).text) || option_find(OPTIONS(READER_OPTIONS), name);
        if (is_input || option_find(picture->usage.options, name))
            address_add(address, field->name, field->value);
        else if (option_find(tool->usage.options, name)) return false;
    }
    return true;
}

/* It fails unless all the rows are on the page, with that column. */
static bool add_cells(Address *address, const Listing *listing, const char *name, Error *error) {
    const Table *page = &listing->page;
    size_t column = 0;
    if (listing->sink.rows > (int64_t)page->height)
        return FAIL(error, "a page draws at most %d rows; 'ludex draw' takes more", PAGE_ROWS);
    if (!columns_find(page->columns, page->sink.width, span_of(name), &column, error)) return false;
    AUTO(buffer_free) Buffer lines = {0};
    for (size_t row = 0; row < page->height; row++)
        buffer_printf(&lines, "%s\n", as_text(table_row(page, row)[column]));
    address_add(address, box_name(0).text, buffer_text(&lines));
    return true;
}

/* Puts the picture of a tool's answer, if it has one. */
static bool illustrate(Request *request, const Tool *tool, const Listing *listing, Error *error) {
    const Illustration *how = NULL;
    const Picture *picture = picture_for(tool, &how);
    if (!picture) return true;
    AUTO(address_free) Address address = usage_address(&picture->usage);
    if (!add_same_arguments(&address, picture, how, tool, &request->address)) return true;
    if (how->flag) address_add(&address, how->flag->name, "1");
    if (how->column && !add_cells(&address, listing, how->column, error)) return false;
    return put_figure(request->model, request, &address, error);
}

/* So that the other pages, the downloads and the command all give these same rows. */
static bool keep_seed(Request *request, const ToolCall *call, Invocation *invocation,
                      Error *error) {
    if (!call->drew_seed) return true;
    char seed[NUMBER_SIZE];
    integer_format((int64_t)call->seed, seed);
    address_add(&request->address, seed_option.name, seed);
    return arguments_set(&invocation->arguments, &seed_option, span_of(seed), error);
}

static bool run_tool(Request *request, const Tool *tool, Error *error) {
    AUTO(invocation_free) Invocation invocation = {0};
    if (!invocation_read(&invocation, tool_signature(tool), &request->address, error)) return false;
    AUTO(buffer_free) Buffer name = {0};
    tool_sql_name(tool, &name);
    AUTO(listing_free) Listing listing = {.title = buffer_text(&name)};
    if (!listing_open(&listing, request, &invocation, error)) return false;
    ToolCall call = invocation_call(request, &invocation, listing.rows);
    if (!tool_run(tool, &call, error)) return false;
    if (!keep_seed(request, &call, &invocation, error)) return false;
    if (listing.downloads) return listing_finish(&listing, error);
    /* The rows stand without a picture, and without a catalog for their labels to lead to. */
    Error cause;
    if (!illustrate(request, tool, &listing, &cause))
        put_text(request->model, "no_figure", cause.message);
    if (!request->catalog.db) catalog_open(&request->catalog, ACCESS_READ, &cause);
    return listing_finish(&listing, error);
}

static bool fail_no_tool(Request *request, Error *error) {
    g_autofree char *typed = g_strdelimit(g_strdup(request->name), "/", ' ');
    Nearest nearest = nearest_to(span_of(typed));
    for (size_t i = 0; families[i]; i++)
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++)
            nearest_offer(&nearest, (*tool)->usage.name);
    error_set(error, "no such tool: %.80s", typed);
    nearest_suggest(&nearest, "", error);
    return fail_not_found(request);
}

bool answer_tool(Request *request, Error *error) {
    const Tool *tool = tool_at(request->address.path);
    if (!tool) return fail_no_tool(request, error);
    if (request->is_bare && !take_example(request, &tool->usage, error)) return false;
    put_form(request->model, tool_signature(tool), &request->address);
    return run_tool(request, tool, error);
}

static void put_usage(Model *group, const Usage *usage) {
    Model *entry = put_item(group, "entries");
    put_text(entry, "name", usage->name);
    put_text(entry, "summary", usage->summary);
    put_address(entry, "link", usage_address(usage));
}

bool answer_tools(Request *request, Error *error) {
    (void)error;
    for (size_t i = 0; families[i]; i++) {
        Model *group = put_item(request->model, "groups");
        put_text(group, "name", families[i]->name);
        for (const Tool *const *tool = families[i]->tools; tool && *tool; tool++)
            put_usage(group, &(*tool)->usage);
    }
    Model *group = put_item(request->model, "groups");
    put_text(group, "name", "things to print");
    for (size_t i = 0; i < PICTURE_COUNT; i++) put_usage(group, &pictures[i]->usage);
    return true;
}
