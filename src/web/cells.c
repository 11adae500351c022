/* Cells as a person reads them. */
#include "ludex/base/number.h"
#include "ludex/draw/pictures.h"
#include "ludex/web/listing.h"

#include <glib.h>

enum {
    SHOWN_DIGITS = 4,
    MOST_DECIMALS = 8,
    GRID_CELLS = 81,
    LONG_TEXT = 48,      /* bytes; more may be broken over lines */
    FOLDED_TEXT = 400,   /* and more than this shows only its start until it is opened */
    LONGEST_TEXT = 2000, /* and more than this is cut, */
    KEPT_TEXT = 1000,    /* to so much */
    LONGEST_BLOB = 32,   /* bytes that are shown in hexadecimal */
};

static int decimals_for(double size, int digits) { return digits - 1 - (int)floor(log10(size)); }

Style column_style(const Table *table, size_t column, const Arguments *arguments) {
    if (first_given(arguments, OPTIONS(&digits_option, &decimals_option)))
        return style_of_flags(arguments);
    double least = INFINITY, most = 0;
    for (size_t row = 0; row < table->height; row++) {
        const double size = fabs(as_real(table_row(table, row)[column]));
        if (!isfinite(size) || size == 0) continue;
        least = fmin(least, size);
        most = fmax(most, size);
    }
    if (most == 0) return (Style){.digits = SHOWN_DIGITS};
    const int decimals =
        MAX(1, MAX(decimals_for(most, SHOWN_DIGITS), decimals_for(least, SHOWN_DIGITS - 1)));
    return (Style){.digits = SHOWN_DIGITS,
                   .fixed = decimals <= MOST_DECIMALS && most < 1e12,
                   .decimals = decimals};
}

Cell cell_shortened(Cell cell, Buffer *room) {
    if (cell.type == CELL_BLOB && cell.text.length > LONGEST_BLOB) {
        buffer_printf(room, "(a blob of %s bytes)", with_commas((int64_t)cell.text.length).text);
        return cell_buffer(room);
    }
    if (cell.type != CELL_TEXT || cell.text.length <= LONGEST_TEXT) return cell;
    Span rest = cell.text;
    while (cell.text.length - rest.length < KEPT_TEXT) utf8_next(&rest); /* whole characters */
    buffer_add(room, cell.text.start, cell.text.length - rest.length);
    buffer_printf(room, "… (%s bytes in all)", with_commas((int64_t)cell.text.length).text);
    return cell_buffer(room);
}

static void put_number(Model *model, Cell cell, const Style *style) {
    Buffer text = {0};
    style_format(style, cell, &text);
    put_buffer(model, "text", &text);
    put_text(model, "class", "number");
    if (cell.type != CELL_REAL) return;
    cell_format(cell, USUAL_DIGITS, &text);
    put_buffer(model, "exact", &text);
}

/* A JSON array of reals is rounded as a real is. Returns false for any other text. */
static bool put_reals(Model *model, Span text, const Style *style) {
    if (!starts_with(text.start, "[")) return false;
    AUTO(json_decrefp) json_t *list = json_loadb(text.start, text.length, 0, NULL);
    AUTO(buffer_free) Buffer rounded = {0};
    bool has_reals = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (!json_is_number(item)) return false;
        has_reals |= json_is_real(item);
        buffer_separate(&rounded, ", ");
        if (json_is_real(item)) style_format(style, cell_real(json_real_value(item)), &rounded);
        else style_format(style, cell_integer(json_integer_value(item)), &rounded);
    }
    if (!has_reals) return false;
    put_format(model, "text", "[%s]", buffer_text(&rounded));
    put_span(model, "exact", text);
    return true;
}

static void put_words(Model *model, Cell cell) {
    AUTO(buffer_free) Buffer whole = {0}, text = {0};
    cell_format(cell, USUAL_DIGITS, &whole);
    text_add_printable(&text, buffer_span(&whole));
    const char *shown = buffer_text(&text);
    if (text.length > LONG_TEXT)
        put_text(model, "class", strchr(shown, ' ') ? "long" : "long code");
    if (text.length > FOLDED_TEXT) {
        g_autofree char *start = g_utf8_substring(shown, 0, LONG_TEXT);
        put_text(model, "start", start);
    }
    put_buffer(model, "text", &text);
}

void put_cell(Model *model, Request *request, Row row, size_t column, bool many,
              const Style *style) {
    AUTO(buffer_free) Buffer room = {0};
    const Cell cell = cell_shortened(row.cells[column], &room);
    if (cell.type == CELL_NULL) put_flag(model, "null", true);
    else if (!cell_has_bytes(cell)) put_number(model, cell, style);
    else if (cell.type == CELL_BLOB || !put_reals(model, cell.text, style)) put_words(model, cell);
    if (cell.type != CELL_TEXT) return;
    if (!many && cell.text.length == GRID_CELLS && is_grid_column(row.columns[column].name)) {
        put_flag(model, "grid", true);
        put_text(model, "class", "");
    }
    const Origin origin = {request, model_text(model, "text"), .row = row};
    const Address page = object_address(origin);
    if (!page.path) return;
    put_address(model, "link", page);
    put_text(model, "class", "label");
    put_flag(model, "pictured", label_has_picture(origin.object));
}
