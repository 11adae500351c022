#include "ludex/web/page_show.h"

#include "ludex/catalog/open.h"
#include "ludex/draw/pictures.h"
#include "ludex/query/look_up.h"
#include "ludex/query/query.h"
#include "ludex/web/cells.h"
#include "ludex/web/listing.h"
#include "ludex/web/page_view.h"
#include "ludex/web/places.h"
#include "ludex/web/row_layout.h"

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
    const char *label = model_text(cell, "text");
    const char *title = model_text(model, "title");
    const bool is_itself =
        starts_with(label, title) || starts_with(title, label); /* a board and its ids */
    if (is_itself || model_find(json_object_get(model, "gallery"), "label", label)) return;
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
    Model *facts = put_item(request->model, "facts"),
          *meanings = view_meanings(&request->catalog, finding->view);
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
    json_decref(meanings);
}

static void put_kin_of_rows(Model *model, const Model *relatives, const Table *table) {
    const Model *rows = json_object_get(relatives, "rows");
    for (size_t i = 0; i < table->height * table->sink.width; i++) {
        const size_t column = i % table->sink.width;
        const Model *cell = json_array_get(
            json_object_get(json_array_get(rows, i / table->sink.width), "cells"), column);
        if (json_object_get(cell, "pictured")) put_kin(model, table->columns[column].name, cell);
    }
}

/* The first rows of a view that refer to the object. */
static bool put_relatives(Request *request, const Finding *finding, const char *label,
                          Error *error) {
    Address address = address_new("/view/%s", finding->view);
    char *where = g_strdup_printf("%s = '%s'", finding->column, label);
    address_add(&address, where_option.name, where);
    Invocation query = {0};
    Table rows = table_new();
    Model *relatives = put_item(request->model, "relatives"),
          *meanings = view_meanings(&request->catalog, finding->view);
    const bool ok =
        arguments_add_word(&query.arguments, span_of(finding->view), error) &&
        invocation_read(&query, query_signature(), &address, error) &&
        catalog_query_part(&request->catalog, finding->view, &query.arguments,
                           (RowRange){0, RELATIVES_SHOWN}, &rows.sink, error) &&
        put_rows(relatives, &request->labels,
                 &(RowLayout){&rows, &query.arguments, meanings, &address, .is_query = true},
                 error);
    const bool whole = finding->count <= RELATIVES_SHOWN;
    if (ok && whole) put_kin_of_rows(request->model, relatives, &rows);
    if (ok) put_source(relatives, request, &query, &address);
    put_text(relatives, "title", finding->view);
    put_text(relatives, "column", finding->column);
    put_format(relatives, "count", "%s row%s", with_commas(finding->count).text,
               plural(finding->count));
    put_flag(relatives, "cut", !whole);
    put_address(relatives, "link", address);
    json_decref(meanings);
    table_free(&rows);
    invocation_free(&query);
    g_free(where);
    return ok;
}

static bool put_dossier(Request *request, const Invocation *invocation, const Dossier *dossier,
                        Error *error) {
    const char *label = buffer_text(&dossier->label);
    put_text(request->model, "title", label);
    put_object(request->model, label, true);
    put_source(put_part(request->model, "source"), request, invocation, &request->address);
    for (const Finding *finding = dossier->findings; finding < dossier->findings + dossier->count;
         finding++) {
        if (!finding->many) put_facts(request, finding, &invocation->arguments);
        else if (!put_relatives(request, finding, label, error)) return false;
    }
    return true;
}

static bool download(Request *request, const Invocation *invocation, const Dossier *dossier,
                     Error *error) {
    Listing listing = {.request = request,
                       .invocation = invocation,
                       .address = &request->address,
                       .title = buffer_text(&dossier->label)};
    const bool ok = listing_open(&listing, error) && show_fields(dossier, listing.rows, error);
    return listing_close(&listing, ok, NULL, error);
}

static bool look_up(Request *request, Dossier *dossier, Error *error) {
    if (catalog_open(&request->catalog, ACCESS_READ, error) &&
        catalog_look_up(&request->catalog, request->name, dossier, error))
        return true;
    put_object(request->model, request->name, false);
    return fail_not_found(request);
}

bool answer_show(Request *request, Error *error) {
    put_text(request->model, "title", request->name);
    Invocation invocation = {0};
    Dossier dossier = {0};
    const bool ok = arguments_add_word(&invocation.arguments, span_of(request->name), error) &&
                    invocation_read(&invocation, (Signature){&show_usage, 0, show_options, ""},
                                    &request->address, error) &&
                    look_up(request, &dossier, error) &&
                    (option_given(&invocation.arguments, &format_option) ? download : put_dossier)(
                        request, &invocation, &dossier, error);
    dossier_free(&dossier);
    invocation_free(&invocation);
    return ok;
}
