/* A GitHub-style Markdown table in which text stays text: no emphasis, HTML or hidden links. */
#include "ludex/write/writer.h"

static bool is_markup(Span text, size_t i) {
    const char c = text.start[i];
    const bool inner = i > 0 && i + 1 < text.length;
    /* Neither board_03_06 nor [3,6,8] is markup, and they read better bare. */
    if (c == '_')
        return !(inner && is_word(text.start[i - 1]) && is_word(text.start[i + 1]) &&
                 text.start[i - 1] != '_' && text.start[i + 1] != '_');
    if (c == '(') return i > 0 && text.start[i - 1] == ']';
    return c != '\0' && strchr("\\|*`<>&~$", c);
}

static bool starts_address(Span text) {
    static const char *const starts[] = {"http://", "https://", "www."};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const size_t length = strlen(starts[i]);
        if (text.length > length && memcmp(text.start, starts[i], length) == 0)
            return is_letter(text.start[length]) || is_digit(text.start[length]);
    }
    return false;
}

/* GitHub links a bare web address, and shows any backslash inside it. So one that it is sure to
 * take whole is written as it is. Gives the length of such an address at `i`, or 0. */
static size_t whole_address(Span text, size_t i) {
    const Span rest = span_after(text, i);
    if ((i > 0 && text.start[i - 1] != ' ') || !starts_address(rest) || memchr(text.start, '[', i))
        return 0;
    size_t length = 0;
    bool in_host = true;
    for (; length < rest.length && rest.start[length] != ' '; length++) {
        const char c = rest.start[length];
        if (length > strlen("https:/") && c == '/') in_host = false;
        const char *signs = in_host ? "-.:/" : "-._~:/?#@!$&*+,;=%()";
        if (c == '\0' || !(is_letter(c) || is_digit(c) || strchr(signs, c))) return 0;
    }
    const char last = rest.start[length - 1];
    return is_letter(last) || is_digit(last) || last == '/' ? length : 0;
}

/* Any other address is kept from being linked, by a backslash before its : or first dot. */
static bool would_link(Span text, size_t i) {
    if (text.start[i] == ':') return i + 2 < text.length && memcmp(text.start + i, "://", 3) == 0;
    return text.start[i] == '.' && i >= 3 && memcmp(text.start + i - 3, "www", 3) == 0;
}

static void add_text(Buffer *out, Span text) {
    size_t plain = 0; /* where the text not yet written starts */
    for (size_t i = 0; i < text.length; i++) {
        i += whole_address(text, i);
        if (i == text.length) break;
        const bool line_end = text.start[i] == '\n';
        if (!line_end && !is_markup(text, i) && !would_link(text, i)) continue;
        text_add_printable(out, (Span){text.start + plain, i - plain});
        buffer_add_text(out, line_end ? "<br>" : "\\");
        plain = i + line_end;
    }
    text_add_printable(out, span_after(text, plain));
}

static void add_cell(const Writer *writer, Cell cell, size_t column) {
    Buffer *out = &writer->output->pending;
    buffer_add_text(out, column == 0 ? "| " : " ");
    if (cell.type == CELL_TEXT) add_text(out, cell.text);
    else style_format(&writer->style, cell, out);
    buffer_add_text(out, column + 1 == writer->sink.width ? " |\n" : " |");
}

/* The rule under the header sets the alignment, so it waits for the first row. */
static void add_rule(const Writer *writer, const Cell *first) {
    for (size_t i = 0; i < writer->sink.width; i++) {
        const bool number = first && (first[i].type == CELL_INTEGER || first[i].type == CELL_REAL);
        buffer_add_text(&writer->output->pending, number ? "|--:" : "|---");
    }
    buffer_add_text(&writer->output->pending, "|\n");
}

static bool write_header(Sink *sink, const Column *columns, Error *error) {
    const Writer *writer = (Writer *)sink;
    for (size_t i = 0; i < sink->width; i++) add_cell(writer, cell_text(columns[i].name), i);
    return output_drain(writer->output, error);
}

static bool write_row(Sink *sink, const Cell *cells, Error *error) {
    const Writer *writer = (Writer *)sink;
    if (sink->rows == 0) add_rule(writer, cells);
    for (size_t i = 0; i < sink->width; i++) add_cell(writer, cells[i], i);
    return output_drain(writer->output, error);
}

static bool end_table(Sink *sink, Error *error) {
    const Writer *writer = (Writer *)sink;
    if (sink->rows == 0) add_rule(writer, NULL);
    return output_drain(writer->output, error);
}

const WriterKind markdown_writer = {
    .size = sizeof(Writer),
    .methods = {.begin = write_header, .row = write_row, .end = end_table},
};
