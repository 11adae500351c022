/* The page of one object: its picture, its facts, and the rows that refer to it. */
#include "ludex/catalog/open.h"
#include "ludex/draw/pictures.h"
#include "ludex/query/query.h"
#include "ludex/web/listing.h"
#include "ludex/web/pages.h"
#include "ludex/web/places.h"

#include <glib.h>

enum { RELATIVES_SHOWN = 8 }; /* rows of each view */

static const Usage show_usage = {.name = "show", .most_words = 1};
static const Option *const show_options[] = {&columns_option, &limit_option, STYLE_OPTIONS, NULL};

static void put_picture(Model *model, const char *label) {
    if (!label_has_picture(label)) return;
    Model *picture = put_part(model, "picture");
    put_text(picture, "label", label);
    put_address(picture, "preview", preview_address(label));
    put_address(picture, "pdf", address_new("/picture/%s.pdf", label));
    put_address(picture, "svg", address_new("/picture/%s.svg", label));
    put_address(picture, "png", address_new("/picture/%s.png", label));
}

/* What can be said of a well-formed label without the catalog. */
static void put_object(Model *model, const char *label, bool stored) {
    const Address tool = label_tool_address(label);
    if (stored || tool.path) put_picture(model, label);
    if (!tool.path) return;
    put_text(model, "tool_name", tool_at(tool.path)->usage.name);
    put_address(model, "tool", tool);
}

/* Each other object that the page mentions is pictured once, under the name of its column. */
static void put_kin(Model *model, const char *column, const Model *cell) {
    const char *label = model_text(cell, "text"), *title = model_text(model, "title");
    /* A label that only adds to another, as a board's id does, names the same object. */
    if (starts_with(label, title) || starts_with(title, label)) return;
    if (model_find(json_object_get(model, "gallery"), "label", label)) return;
    Model *exhibit = put_item(model, "gallery");
    put_text(exhibit, "label", label);
    put_text(exhibit, "link", model_text(cell, "link"));
    put_address(exhibit, "picture", preview_address(label));
    put_text(put_item(exhibit, "facts"), "name", column);
    put_flag(model, "has_kin", true);
}

/* The object's own rows, turned on their side. */
static void put_facts(Request *request, const Finding *finding, const Arguments *arguments) {
    const Table *table = &finding->rows;
    Model *facts = put_item(request->model, "facts");
    AUTO(json_decrefp) Model *meanings = view_meanings(&request->catalog, finding->view);
    put_text(facts, "view", finding->view);
    put_address(facts, "link", address_new("/view/%s", finding->view));
    for (size_t column = 0; column < table->sink.width; column++) {
        const char *name = table->columns[column].name;
        const Style style = column_style(table, column, arguments);
        Model *field = put_item(facts, "fields");
        put_text(field, "name", name);
        put_text(field, "meaning", model_text(meanings, name));
        for (size_t row = 0; row < table->height; row++) {
            Model *cell = put_item(field, "cells");
            if (put_cell(cell, &request->labels, table_row(table, row)[column], &style))
                put_kin(request->model, name, cell);
        }
    }
}

static void put_kin_of_rows(Model *model, const Model *relatives, const Table *table) {
    for (size_t row = 0; row < table->height; row++)
        for (size_t column = 0; column < table->sink.width; column++)
            if (json_object_get(cell_at(relatives, row, column), "pictured"))
                put_kin(model, table->columns[column].name, cell_at(relatives, row, column));
}

/* The first rows of a view that refer to the object. */
static bool put_relatives(Request *request, const Finding *finding, const char *label,
                          Error *error) {
    const char *view = finding->view;
    AUTO(address_free) Address address = address_new("/view/%s", view);
    g_autofree char *where = g_strdup_printf("%s = '%s'", finding->column, label);
    address_add(&address, where_option.name, where);
    Model *model = put_item(request->model, "relatives");
    put_text(model, "title", view);
    put_text(model, "column", finding->column);
    put_format(model, "count", "%s row%s", with_commas(finding->count).text,
               plural(finding->count));
    put_flag(model, "cut", finding->count > RELATIVES_SHOWN);
    put_variant(model, "link", &address, "", NULL, NULL);

    AUTO(invocation_free) Invocation query = {0};
    AUTO(table_free) Table rows = table_new();
    AUTO(json_decrefp) Model *meanings = view_meanings(&request->catalog, view);
    if (!invocation_read(&query, query_signature(view), &address, error)) return false;
    const RowRange first = {0, RELATIVES_SHOWN};
    if (!catalog_query_part(&request->catalog, view, &query.arguments, first, &rows.sink, error))
        return false;
    const RowLayout layout = {&rows, &query.arguments, meanings, &address, .is_query = true};
    if (!put_rows(model, &request->labels, &layout, error)) return false;
    if (finding->count <= RELATIVES_SHOWN) put_kin_of_rows(request->model, model, &rows);
    put_source(model, request, &query, &address);
    return true;
}

static bool put_dossier(Request *request, const Invocation *invocation, const Dossier *dossier,
                        Error *error) {
    const char *label = buffer_text(&dossier->label);
    put_text(request->model, "title", label);
    put_object(request->model, label, true);
    put_source(put_part(request->model, "source"), request, invocation, &request->address);
    for (size_t i = 0; i < dossier->count; i++) {
        const Finding *finding = &dossier->findings[i];
        if (!finding->many) put_facts(request, finding, &invocation->arguments);
        else if (!put_relatives(request, finding, label, error)) return false;
    }
    return true;
}

bool answer_show(Request *request, Error *error) {
    put_text(request->model, "title", request->name);
    const Signature signature = {&show_usage, .shared = show_options, .own = "",
                                 .word = request->name};
    AUTO(invocation_free) Invocation invocation = {0};
    if (!invocation_read(&invocation, signature, &request->address, error)) return false;
    AUTO(dossier_free) Dossier dossier = {0};
    if (!catalog_open(&request->catalog, ACCESS_READ, error) ||
        !catalog_look_up(&request->catalog, request->name, &dossier, error)) {
        put_object(request->model, request->name, false);
        return fail_not_found(request);
    }
    if (!option_given(&invocation.arguments, &format_option))
        return put_dossier(request, &invocation, &dossier, error);
    AUTO(listing_free) Listing download = {.title = buffer_text(&dossier.label)};
    return listing_open(&download, request, &invocation, error) &&
           show_fields(&dossier, download.rows, error) && listing_finish(&download, error);
}
