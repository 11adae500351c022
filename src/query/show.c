#include "ludex/query/look_up.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/catalog/families.h"
#include "ludex/catalog/schema.h"
#include "ludex/write/writer.h"

#include <stdio.h>

static const Column field_columns[] = {
    {"view", CELL_TEXT, "The view that the fact is from"},
    {"item", CELL_INTEGER,
     "Which of that view's rows about the label, from 1; NULL for a count of rows"},
    {"field", CELL_TEXT, "The view's column"},
    {"value", CELL_NULL, "Its value"},
};

static bool give_count(const Finding *finding, Sink *rows, Error *error) {
    /* A view may link to a label by several columns, which are then told apart. */
    char field[NAME_SIZE] = "rows";
    if (!is_one_of(finding->column, family_owning(finding->view)->label_columns))
        snprintf(field, sizeof field, "rows_by_%s", finding->column);
    return SINK_ROW(rows, error, cell_text(finding->view), cell_null(), cell_text(field),
                    cell_integer(finding->count));
}

static bool give_fields(const Finding *finding, Sink *rows, Error *error) {
    const Table *table = &finding->rows;
    for (size_t row = 0; row < table->height; row++)
        for (size_t i = 0; i < table->sink.width; i++)
            if (!SINK_ROW(rows, error, cell_text(finding->view), cell_integer((int64_t)row + 1),
                          cell_text(table->columns[i].name), table_row(table, row)[i]))
                return false;
    return true;
}

bool show_fields(const Dossier *dossier, Sink *rows, Error *error) {
    if (!sink_begin(rows, field_columns, COUNT_OF(field_columns), error)) return false;
    for (size_t i = 0; i < dossier->count; i++) {
        const Finding *finding = &dossier->findings[i];
        if (!(finding->many ? give_count : give_fields)(finding, rows, error)) return false;
    }
    return true;
}

/* The first field, which names each row, becomes the header. */
static bool write_sideways(Output *output, Style style, const Finding *finding, Error *error) {
    const Table *table = &finding->rows;
    const size_t width = 1 + table->height;
    AUTO(free_pointer) Column *columns = allocate(width, sizeof(Column), error);
    AUTO(free_pointer) Cell *cells = allocate(width, sizeof(Cell), error);
    AUTO(sink_release) Sink *sink = writer_open(output, style, error);
    if (!columns || !cells || !sink) return false;
    for (size_t i = 0; i < width; i++)
        columns[i].name = i == 0 ? finding->view : as_text(table_row(table, i - 1)[0]);
    if (!sink_begin(sink, columns, width, error)) return false;
    for (size_t field = 1; field < table->sink.width; field++) {
        bool any = false;
        cells[0] = cell_text(table->columns[field].name);
        for (size_t i = 1; i < width; i++) {
            cells[i] = table_row(table, i - 1)[field];
            any |= cells[i].type != CELL_NULL;
        }
        if (any && !sink_row(sink, cells, width, error)) return false;
    }
    return sink_end(sink, error);
}

bool show_for_reading(const Dossier *dossier, Output *output, Style style, Error *error) {
    Buffer *out = &output->pending;
    const Finding *end = dossier->findings + dossier->count;
    for (const Finding *finding = dossier->findings; finding < end; finding++) {
        if (finding->many) continue;
        if (!write_sideways(output, style, finding, error)) return false;
        buffer_add_char(out, '\n');
        const Family *family = family_owning(finding->view);
        const size_t before = out->length;
        if (family->sketch && output->terminal_width > 0)
            family->sketch(finding->view, &finding->rows, style.color, out);
        if (out->length > before) buffer_add_char(out, '\n');
    }
    for (const Finding *finding = dossier->findings; finding < end; finding++) {
        if (!finding->many) continue;
        buffer_printf(out, "%s row%s: ludex query %s --where \"%s = '",
                      with_commas(finding->count).text, plural(finding->count), finding->view,
                      finding->column);
        text_add_printable(out, buffer_span(&dossier->label));
        buffer_add_text(out, "'\"\n");
    }
    buffer_printf(out, "The fields are explained by: ludex describe %s\n",
                  dossier->findings[0].view);
    return true;
}
