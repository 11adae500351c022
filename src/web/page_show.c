/* The page of one object: a few sentences, its picture and next steps, then all its facts and the
 * rows that refer to it. */
#include "ludex/base/embedded.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/draw/pictures.h"
#include "ludex/query/query.h"
#include "ludex/web/form.h"
#include "ludex/web/listing.h"
#include "ludex/web/pages.h"
#include "ludex/web/places.h"

#include <glib.h>

enum { RELATIVES_SHOWN = 8 }; /* rows of each view */

static const Option *const show_options[] = {&columns_option, &limit_option, STYLE_OPTIONS, NULL};

/* A statement's :label is the label, and a parameter that is named as a rule has its value. */
static void bind_summary(sqlite3_stmt *statement, const char *label, const Address *address) {
    for (int number = 1; number <= sqlite3_bind_parameter_count(statement); number++) {
        const char *name = sqlite3_bind_parameter_name(statement, number) + 1;
        g_autofree char *field = g_strdelimit(g_strdup(name), "_", '-');
        const char *value = same_text(name, "label") ? label : address_value(address, field);
        sqlite3_bind_text(statement, number, value, -1, SQLITE_STATIC);
    }
}

/* Each statement of sql/summaries/PREFIX.sql may give a `sentence`, and a `title` that replaces any
 * before it. One that reads a view which this catalog lacks is left out. */
static bool put_summary(Request *request, const char *label, Error *error) {
    g_autofree char *path =
        g_strdup_printf("sql/summaries/%.*s.sql", (int)strcspn(label, "_"), label);
    g_auto(GStrv) statements = g_strsplit(embedded_text(path), ";\n", 0);
    for (char **sql = statements; *sql; sql++) {
        sqlite3_stmt *statement = NULL;
        sqlite3_prepare_v2(request->catalog.db, *sql, -1, &statement, NULL);
        if (!statement) continue;
        bind_summary(statement, label, &request->address);
        AUTO(cursor_release) Cursor *rows = statement_cursor(&request->catalog, statement, error);
        for (Row row; cursor_row(rows, &row);) {
            const char *title = row_text(row, "title"), *sentence = row_text(row, "sentence");
            if (*title) put_text(request->model, "title", title);
            if (*sentence) put_text(put_item(request->model, "sentences"), "text", sentence);
        }
        if (!cursor_check(rows, error)) return false;
    }
    return true;
}

/* The form has the label's rules, and the paper to print on. */
static void put_form(Request *request, const char *label) {
    Model *form = put_part(request->model, "form");
    put_address(form, "action", address_new("/show/%s", label));
    for (OptionList rule = label_rules(label); rule && *rule; rule++)
        put_option(form, "flags", request, *rule);
    put_flag(form, "has_rules", label_rules(label) != NULL);
    for (const Option *const *option = show_options; *option; option++)
        if (*option != &format_option && address_value(&request->address, (*option)->name))
            put_option(form, "flags", request, *option);
    const Address preview = preview_address((Origin){request, .object = label});
    if (!preview.path) return;
    put_address(request->model, "preview", preview);
    put_option(form, "flags", request, &paper_option);
    put_flag(form, "prints", true);
    const char *printer = label_guide(label)->printer;
    put_text(form, "task", printer ? page_guide(printer)->task : "Print it");
}

/* Each other object that the page mentions is pictured once, with how it is related. */
static void put_kin(Request *request, const Model *cell, const char *relation) {
    Model *model = request->model;
    const char *label = model_text(cell, "text"), *own = model_text(model, "subtitle");
    if (!is_pictured(cell)) return;
    /* A label that only adds to another, as a board's id does, names the same object. */
    if (starts_with(label, own) || starts_with(own, label)) return;
    if (model_find(json_object_get(model, "gallery"), "label", label)) return;
    Model *exhibit = put_item(model, "gallery");
    put_text(exhibit, "label", label);
    put_text(exhibit, "link", model_text(cell, "link"));
    put_address(exhibit, "picture", preview_address((Origin){request, .object = label}));
    put_text(put_item(exhibit, "facts"), "name", relation);
    put_flag(model, "has_kin", true);
}

/* Each of an object's rows is under its own rules. */
static void put_fact_heading(Model *facts, Row row, const char *label) {
    Buffer heading = {0};
    for (OptionList rule = label_rules(label); rule && *rule; rule++) {
        g_autofree char *column = g_strdelimit(g_strdup((*rule)->name), "-", '_');
        g_autofree char *title = option_title(*rule);
        buffer_separate(&heading, "\n");
        buffer_printf(&heading, "%s: ", title);
        cell_format(row_cell(row, column), USUAL_DIGITS, &heading);
    }
    if (heading.length == 0) buffer_add_text(&heading, "Value");
    put_buffer(put_item(facts, "headings"), "text", &heading);
}

/* The object's own rows, turned on their side. It takes over the address of where they are from. */
static void put_facts(Request *request, const char *name, Address source, const Table *table,
                      const Model *meanings, const Arguments *arguments) {
    Model *facts = put_item(request->model, "facts");
    put_text(facts, "view", name);
    put_address(facts, "link", source);
    for (size_t row = 0; row < table->height; row++)
        put_fact_heading(facts, table_named_row(table, row),
                         model_text(request->model, "subtitle"));
    for (size_t column = 0; column < table->sink.width; column++) {
        const char *fact = table->columns[column].name;
        const Style style = column_style(table, column, arguments);
        Model *field = put_item(facts, "fields");
        put_text(field, "name", fact);
        put_text(field, "meaning", model_text(meanings, fact));
        for (size_t row = 0; row < table->height; row++) {
            Model *cell = put_item(field, "cells");
            put_cell(cell, request, table_named_row(table, row), column, false, &style);
            put_kin(request, cell, fact);
        }
    }
}

/* The other labels in such rows are related to those rows' objects, and not to this one. */
static void put_kin_of_rows(const Model *relatives, const RowLayout *layout,
                            const char *referring) {
    const Table *table = layout->rows;
    g_autofree char *relation = g_strdup_printf("has this as its %s", referring);
    for (size_t column = 0; column < table->sink.width; column++) {
        if (g_strcmp0(table->columns[column].name, layout->guide->object) != 0) continue;
        for (size_t row = 0; row < table->height; row++)
            put_kin(layout->request, cell_at(relatives, row, column), relation);
    }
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
    const RowLayout layout = {request,          &rows,    &query.arguments, meanings,
                              page_guide(view), &address, .is_query = true};
    lead_columns(&rows, layout.guide, &query.arguments);
    if (!put_rows(model, &layout, error)) return false;
    if (finding->count <= RELATIVES_SHOWN) put_kin_of_rows(model, &layout, finding->column);
    return true;
}

static bool put_findings(Request *request, const Invocation *invocation, const Dossier *dossier,
                         Error *error) {
    put_command(put_part(request->model, "source"), request, invocation, "");
    for (const Finding *finding = dossier->findings; finding < dossier->findings + dossier->count;
         finding++) {
        if (finding->many) {
            if (!put_relatives(request, finding, buffer_text(&dossier->label), error)) return false;
            continue;
        }
        AUTO(json_decrefp) Model *meanings = view_meanings(&request->catalog, finding->view);
        put_facts(request, finding->view, address_new("/view/%s", finding->view), &finding->rows,
                  meanings, &invocation->arguments);
    }
    return true;
}

/* For an object that the catalog does not store. */
static bool put_facts_of_tool(Request *request, const char *label, const Arguments *arguments,
                              Error *error) {
    const Tool *tool = label_tool(label);
    const Origin origin = {request, .object = label};
    AUTO(address_free)
    Address address = step_address(&(Example){.command = tool->usage.name}, origin);
    AUTO(invocation_free) Invocation invocation = {0};
    AUTO(table_free) Table rows = table_new();
    AUTO(json_decrefp) Model *meanings = tool_meanings(tool);
    if (!invocation_read(&invocation, tool_signature(tool), &address, error)) return false;
    ToolCall call = invocation_call(request, &invocation, &rows.sink);
    if (!tool_run(tool, &call, error)) return false;
    put_facts(request, tool->usage.name, address_without(&address, ""), &rows, meanings, arguments);
    put_flag(request->model, "unstored", true);
    return true;
}

static bool put_object(Request *request, const Invocation *invocation, const Dossier *dossier,
                       Error *error) {
    const char *label = buffer_text(&dossier->label);
    const PageGuide *guide = label_guide(label);
    Origin origin = {request, .object = label};
    put_text(request->model, "subtitle", label);
    put_form(request, label);
    if (picture_is_wanted(&request->address)) {
        const Example printer = {.command = guide->printer ? guide->printer : "draw"};
        AUTO(address_free) Address address = step_address(&printer, origin);
        return put_figure(request->model, request, &address, error);
    }
    /* The tools behind the summary would speak of their own arguments. */
    request->context.muted = true;
    bool ok = put_summary(request, label, error);
    /* If a rule is at fault, the tool says so in the words of the form, and SQL does not. */
    const bool asks_tool = dossier->unstored || (!ok && label_rules(label));
    if (asks_tool && !put_facts_of_tool(request, label, &invocation->arguments, error)) ok = false;
    request->context.muted = request->context.answer_is_no = false;
    if (!ok) return false;
    /* An object with rules has a row for each, and none of those says which the user means. */
    if (dossier->count > 0 && !dossier->findings[0].many && !label_rules(label))
        origin.row = table_named_row(&dossier->findings[0].rows, 0);
    put_steps(guide->steps, origin);
    return dossier->unstored || put_findings(request, invocation, dossier, error);
}

/* The rules are checked as flags, though `ludex show` does not have them. */
static bool read_show(Request *request, Invocation *invocation, Error *error) {
    static const Usage plain = {.name = "show", .most_words = 1};
    g_autofree char *label = g_ascii_strdown(request->name, -1);
    AUTO(arguments_free) Arguments rules = {0};
    g_autoptr(GString) own = g_string_new("paper");
    request->options = label_rules(label);
    for (OptionList rule = request->options; rule && *rule; rule++) {
        const char *value = address_value(&request->address, (*rule)->name);
        if (value && !arguments_set(&rules, *rule, span_of(value), error)) return false;
        g_string_append_printf(own, " %s", (*rule)->name);
    }
    const Signature signature = {&plain, .shared = show_options, .own = own->str,
                                 .word = request->name};
    return invocation_read(invocation, signature, &request->address, error);
}

bool answer_show(Request *request, Error *error) {
    put_text(request->model, "title", request->name);
    AUTO(invocation_free) Invocation invocation = {0};
    if (!read_show(request, &invocation, error)) {
        put_form(request, request->name);
        return false;
    }
    AUTO(dossier_free) Dossier dossier = {0};
    if (!catalog_open(&request->catalog, ACCESS_READ_IF_THERE, error))
        return fail_not_found(request);
    const bool stored = catalog_look_up(&request->catalog, request->name, &dossier, error);
    const bool downloads = option_given(&invocation.arguments, &format_option);
    const bool tool_answers = dossier.unstored && label_tool(buffer_text(&dossier.label));
    if (!stored && (downloads || !tool_answers)) return fail_not_found(request);
    if (!downloads) return put_object(request, &invocation, &dossier, error);
    AUTO(listing_free) Listing download = {.title = buffer_text(&dossier.label)};
    return listing_open(&download, request, &invocation, error) &&
           show_fields(&dossier, download.rows, error) && listing_finish(&download, error);
}
