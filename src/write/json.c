/* JSON, as an array of objects, and JSON Lines, as an object a line. */
#include "ludex/write/writer.h"

static void add_value(const Writer *writer, Cell cell) {
    Buffer *out = &writer->output->pending;
    if (cell.type == CELL_BLOB) buffer_add_char(out, '"');
    if (cell.type == CELL_NULL) buffer_add_text(out, "null");
    else if (cell.type == CELL_TEXT) text_add_json(out, cell.text);
    else style_format(&writer->style, cell, out);
    if (cell.type == CELL_BLOB) buffer_add_char(out, '"');
}

static bool keep_keys(Sink *sink, const Column *columns, Error *error) {
    Writer *writer = (Writer *)sink;
    writer->columns = columns_copy(columns, sink->width, true, error);
    return writer->columns != NULL;
}

static bool write_object(Sink *sink, const Cell *cells, Error *error) {
    const Writer *writer = (Writer *)sink;
    Buffer *out = &writer->output->pending;
    const bool array = writer->style.format == FORMAT_JSON;
    if (array) buffer_add_text(out, sink->rows == 0 ? "[\n" : ",\n");
    for (size_t i = 0; i < sink->width; i++) {
        buffer_add_char(out, i == 0 ? '{' : ',');
        text_add_json(out, span_of(writer->columns[i].name));
        buffer_add_char(out, ':');
        add_value(writer, cells[i]);
    }
    buffer_add_text(out, array ? "}" : "}\n");
    return output_drain(writer->output, error);
}

static bool close_array(Sink *sink, Error *error) {
    const Writer *writer = (Writer *)sink;
    if (writer->style.format == FORMAT_JSON)
        buffer_add_text(&writer->output->pending, sink->rows == 0 ? "[]\n" : "\n]\n");
    return output_drain(writer->output, error);
}

const WriterKind json_writer = {
    .size = sizeof(Writer),
    .methods = {.begin = keep_keys, .row = write_object, .end = close_array},
};
