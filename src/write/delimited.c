/* CSV (RFC 4180) and TSV, which is the same with tabs. NULL is an empty field; empty text is "". */
#include "ludex/write/writer.h"

#include "ludex/base/number.h"
#include "ludex/rows/spreadsheet.h"

typedef struct {
    Writer writer;
    char delimiter;
    bool special[256]; /* the bytes that make a field need quotes */
} Delimited;

static bool needs_quotes(const Delimited *delimited, Span text) {
    /* Readers trim spaces that stand outside quotes. */
    if (text.length == 0 || span_trim(text).length != text.length) return true;
    bool special = false;
    for (size_t i = 0; i < text.length; i++)
        special |= delimited->special[(unsigned char)text.start[i]];
    return special;
}

static void add_text(Delimited *delimited, Span text) {
    Writer *writer = &delimited->writer;
    const bool guard = !writer->style.raw && spreadsheet_needs_guard(text);
    if (guard || writer->output->terminal_width > 0) {
        writer->scratch.length = 0;
        writer->guarded += guard;
        if (guard) buffer_add_char(&writer->scratch, '\'');
        if (writer->output->terminal_width > 0) text_add_printable(&writer->scratch, text);
        else buffer_add(&writer->scratch, text.start, text.length);
        text = buffer_span(&writer->scratch);
    }
    Buffer *out = &writer->output->pending;
    if (needs_quotes(delimited, text) || (guard && is_in_apostrophes(text)))
        buffer_add_quoted(out, text.start, text.length, '"');
    else buffer_add(out, text.start, text.length);
}

static void add_cell(Delimited *delimited, const Cell *cell) {
    const Style *style = &delimited->writer.style;
    Buffer *out = &delimited->writer.output->pending;
    if (cell->type == CELL_TEXT) {
        add_text(delimited, cell->text);
        return;
    }
    const size_t start = out->length;
    style_format(style, *cell, out);
    for (size_t i = start; style->decimal_comma && i < out->length; i++)
        if (out->bytes[i] == '.') out->bytes[i] = ',';
}

static bool end_line(const Writer *writer, Error *error) {
    if (writer->style.excel) buffer_add_char(&writer->output->pending, '\r');
    buffer_add_char(&writer->output->pending, '\n');
    return buffer_check(&writer->scratch, error) && output_drain(writer->output, error);
}

static bool write_header(Sink *sink, const Column *columns, Error *error) {
    Delimited *delimited = (Delimited *)sink;
    const Style *style = &delimited->writer.style;
    Buffer *out = &delimited->writer.output->pending;
    delimited->delimiter = style->decimal_comma ? ';' : ',';
    if (style->format == FORMAT_TSV) delimited->delimiter = '\t';
    /* Readers tell the delimiter from the header, so there every likely one is quoted. */
    for (const char *c = "\"\r\n,;|\t"; *c; c++) delimited->special[(unsigned char)*c] = true;

    if (style->no_header) return true;
    if (style->excel) buffer_add_text(out, "\xEF\xBB\xBF");
    for (size_t i = 0; i < sink->width; i++) {
        if (i > 0) buffer_add_char(out, delimited->delimiter);
        add_text(delimited, span_of(columns[i].name));
    }
    /* With one column no line shows the delimiter, so all lines must be as careful. */
    for (const char *c = ",;|\t"; *c && sink->width > 1; c++)
        delimited->special[(unsigned char)*c] = *c == delimited->delimiter;
    return end_line(&delimited->writer, error);
}

static bool write_row(Sink *sink, const Cell *cells, Error *error) {
    Delimited *delimited = (Delimited *)sink;
    for (size_t i = 0; i < sink->width; i++) {
        if (i > 0) buffer_add_char(&delimited->writer.output->pending, delimited->delimiter);
        add_cell(delimited, &cells[i]);
    }
    return end_line(&delimited->writer, error);
}

static bool warn_of_length(Sink *sink, Error *error) {
    (void)error;
    if (sink->rows >= SPREADSHEET_ROWS)
        context_note(((Writer *)sink)->output->context,
                     "there are more rows than the %s of a spreadsheet, which would drop the rest "
                     "without a word",
                     with_commas(SPREADSHEET_ROWS).text);
    return true;
}

const WriterKind delimited_writer = {
    .size = sizeof(Delimited),
    .methods = {.begin = write_header, .row = write_row, .end = warn_of_length},
};
