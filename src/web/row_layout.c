/* A page of rows as a table or a gallery, and the tabs that lead from one to the other. */
#include "ludex/query/query.h"
#include "ludex/web/listing.h"

#include <glib.h>

enum { CAPTION_CELLS = 3, CAPTION_CELL_SIZE = 20 };

/* Whether some row has a value there. */
static bool is_filled(const Table *rows, const char *column) {
    for (size_t row = 0; row < rows->height; row++)
        if (table_cell(rows, row, column).type != CELL_NULL) return true;
    return false;
}

/* The rank and what it goes by stand on either side of the first that the guide names. */
void lead_columns(Table *rows, const PageGuide *guide, const Arguments *arguments) {
    if (!guide || !guide->columns || option_given(arguments, &columns_option)) return;
    g_auto(GStrv) names = g_strsplit(guide->columns, " ", 0);
    const char *first = NULL;
    for (size_t i = g_strv_length(names); i-- > 0;) {
        if (!is_filled(rows, names[i])) continue;
        first = names[i];
        table_move_to_front(rows, span_of(first));
    }
    const char *ranked = option_text(arguments, &rank_by_option);
    if (!ranked || !first) return;
    table_move_to_front(rows, (Span){ranked, strcspn(ranked, " ")});
    table_move_to_front(rows, span_of(first));
    table_move_to_front(rows, span_of("rank"));
}

/* A click sorts upwards, and another downwards. The rows stay the same ones. */
static void put_sorting(Model *header, const RowLayout *layout, const char *name) {
    g_autofree char *down = g_strconcat(name, " desc", NULL);
    const char *order = option_text(layout->arguments, &sort_option);
    if (!order) order = option_text(layout->arguments, &order_by_option);
    const bool rising = order && same_name(order, name);
    if (rising) put_text(header, "sorted", "ascending");
    if (order && same_name(order, down)) put_text(header, "sorted", "descending");
    put_variant(header, "link", layout->address, "page sort", "sort", rising ? down : name);
}

static bool has_numbers(const Table *rows, size_t column) {
    for (size_t row = 0; row < rows->height; row++) {
        const Cell cell = table_row(rows, row)[column];
        if (cell.type != CELL_NULL) return !cell_has_bytes(cell);
    }
    return false;
}

static void put_header(Model *model, const RowLayout *layout, size_t column) {
    const char *name = layout->rows->columns[column].name;
    const char *meaning = model_text(layout->meanings, name);
    Model *header = put_item(model, "headers");
    put_text(header, "name", name);
    if (meaning) put_reworded(header, "meaning", layout->request, meaning);
    put_flag(header, "number", has_numbers(layout->rows, column));
    if (meaning) put_flag(model, "explained", true);
    if (layout->is_query && !option_given(layout->arguments, &count_option))
        put_sorting(header, layout, name);
}

/* Whether a column tells the rows apart. */
static bool varies(const Model *model, size_t height, size_t column) {
    for (size_t row = 1; row < height; row++)
        if (!json_equal(cell_at(model, 0, column), cell_at(model, row, column))) return true;
    return height == 1;
}

/* Puts one column of every row, and returns whether it has pictures of the rows' own objects.
 * Without a guide, any labels that tell the rows apart are taken for those. */
static bool put_column(Model *model, const RowLayout *layout, size_t column) {
    const Table *table = layout->rows;
    const Style style = column_style(table, column, layout->arguments);
    bool pictured = false;
    for (size_t row = 0; row < table->height; row++) {
        Model *cell = put_item(model_item(model, "rows", row), "cells");
        put_cell(cell, layout->request, table_named_row(table, row), column, table->height > 1,
                 &style);
        pictured |= is_pictured(cell);
    }
    if (!pictured) return false;
    if (!layout->guide) return varies(model, table->height, column);
    return g_strcmp0(layout->guide->object, table->columns[column].name) == 0;
}

/* A picture of one cell, over the first few others that are short and tell the rows apart. */
static void put_exhibit(Model *model, const RowLayout *layout, size_t row, size_t pictured) {
    const Table *table = layout->rows;
    Model *exhibit = put_item(model, "gallery");
    const Model *label = cell_at(model, row, pictured);
    put_text(exhibit, "label", model_text(label, "text"));
    put_text(exhibit, "link", model_text(label, "link"));
    const Origin origin = {layout->request, model_text(label, "text"),
                           .row = table_named_row(table, row)};
    if (is_pictured(label)) put_address(exhibit, "picture", preview_address(origin));
    for (size_t column = 0, shown = 0; column < table->sink.width; column++) {
        const char *text = model_text(cell_at(model, row, column), "text");
        if (column == pictured || !text || strlen(text) > CAPTION_CELL_SIZE) continue;
        if (!varies(model, table->height, column)) continue;
        Model *fact = put_item(exhibit, "facts");
        put_text(fact, "name", table->columns[column].name);
        put_text(fact, "text", text);
        if (++shown == CAPTION_CELLS) break;
    }
}

static void put_tab(Model *model, const RowLayout *layout, const char *name, const char *current) {
    Model *tab = put_item(model, "tabs");
    put_text(tab, "name", name);
    put_flag(tab, "current", same_name(name, current));
    put_variant(tab, "link", layout->address, "as", "as", same_text(name, "table") ? NULL : name);
}

bool put_rows(Model *model, const RowLayout *layout, Error *error) {
    const Table *table = layout->rows;
    const char *as = address_value(layout->address, "as");
    if (!as) as = "table";
    for (size_t row = 0; row < table->height; row++) put_item(model, "rows");
    size_t pictured = SIZE_MAX, numbers = 0;
    for (size_t column = 0; column < table->sink.width; column++) {
        put_header(model, layout, column);
        numbers += has_numbers(table, column);
        if (put_column(model, layout, column) && pictured == SIZE_MAX) pictured = column;
    }
    const bool has_gallery = pictured != SIZE_MAX,
               has_plot = layout->is_query && (numbers >= 2 || same_name(as, "plot"));
    if (has_gallery || has_plot) put_tab(model, layout, "table", as);
    if (has_gallery) put_tab(model, layout, "gallery", as);
    if (has_plot) put_tab(model, layout, "plot", as);
    put_flag(model, "tabbed", has_gallery || has_plot);
    if (same_name(as, "plot"))
        return has_plot || FAIL(error, "only a view has a plot here; /draw/plot plots any query");
    put_flag(model, "paged", true);
    if (has_gallery && same_name(as, "gallery"))
        for (size_t row = 0; row < table->height; row++) put_exhibit(model, layout, row, pictured);
    else put_flag(model, "table", true);
    return true;
}
