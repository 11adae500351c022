/* The table for people: aligned columns, with numbers lined up on their points.
 *
 * Rows are measured and written a page at a time, so any number of them streams. On a terminal
 * that is too narrow, a last column of sentences is wrapped; failing that, the columns are dealt
 * into blocks that fit, each led by the first column. Nothing is ever cut off. */
#include "ludex/write/writer.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/rows/table.h"

enum { PAGE_ROWS = 1000, BLOCK_ROWS = 40, GAP = 2, LEAST_WRAP = 24 };

typedef struct {
    size_t width;
    size_t whole, fraction; /* the widest parts of its numbers, before the point and from it on */
    bool has_text, has_spaces;
} Measure;

typedef struct {
    Writer writer;
    Table page;
    Measure *measures;
    bool header_due;
} Aligned;

/* The columns from `first` up to `end`, after column 0 if `first` is not 0. */
typedef struct {
    size_t first, end;
} Block;

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }
static bool is_number(Cell cell) { return cell.type == CELL_INTEGER || cell.type == CELL_REAL; }

static Span shown(Aligned *aligned, Cell cell) {
    Buffer *scratch = &aligned->writer.scratch;
    scratch->length = 0;
    if (cell.type == CELL_TEXT) text_add_printable(scratch, cell.text);
    else style_format(&aligned->writer.style, cell, scratch);
    return buffer_span(scratch);
}

static void measure_cell(Aligned *aligned, Cell cell, Measure *measure) {
    const Span text = shown(aligned, cell);
    size_t width = text_width(text);
    if (is_number(cell)) {
        const size_t whole = strcspn(text.start, ".e");
        measure->whole = larger(measure->whole, whole);
        measure->fraction = larger(measure->fraction, text.length - whole);
        width = measure->whole + measure->fraction;
    } else if (cell.type != CELL_NULL) {
        measure->has_text = true;
        measure->has_spaces |= strchr(text.start, ' ') != NULL;
    }
    aligned->header_due |= width > measure->width;
    measure->width = larger(measure->width, width);
}

static bool all_numbers(const Measure *measure) { return measure->whole > 0 && !measure->has_text; }

/* How many columns of the screen are left for a last column that starts at `start`, if it has to
 * be wrapped and can be; else 0. */
static size_t wrap_room(const Aligned *aligned, size_t column, size_t start) {
    const size_t screen = aligned->writer.output->terminal_width;
    const Measure *measure = &aligned->measures[column];
    const bool wraps = column + 1 == aligned->writer.sink.width && measure->has_spaces &&
                       start + measure->width > screen && start + LEAST_WRAP <= screen;
    return wraps ? screen - start : 0;
}

static Block block_from(const Aligned *aligned, size_t first) {
    const size_t screen = aligned->writer.output->terminal_width,
                 width = aligned->writer.sink.width;
    size_t start = first > 0 ? aligned->measures[0].width + GAP : 0;
    Block block = {first, first};
    for (; block.end < width; block.end++) {
        const size_t end = start + aligned->measures[block.end].width;
        const bool fits = screen == 0 || end <= screen || wrap_room(aligned, block.end, start);
        if (!fits && block.end > larger(first, 1)) break;
        start = end + GAP;
    }
    return block;
}

typedef enum { LINE_NAMES, LINE_RULE, LINE_CELLS } LineKind;

static void add_field(Aligned *aligned, LineKind kind, Cell cell, size_t column, size_t start) {
    Buffer *out = &aligned->writer.output->pending;
    const Measure *measure = &aligned->measures[column];
    const size_t room = wrap_room(aligned, column, start);
    if (kind == LINE_RULE) {
        buffer_repeat(out, '-', room ? room : measure->width);
        return;
    }
    const Span text = shown(aligned, cell);
    if (room) {
        text_add_wrapped(out, text, start, start + room);
        return;
    }
    const size_t spare = measure->width - text_width(text);
    size_t before = all_numbers(measure) ? spare : 0;
    if (all_numbers(measure) && is_number(cell))
        before = measure->width - measure->fraction - strcspn(text.start, ".e");
    buffer_repeat(out, ' ', before);
    buffer_add(out, text.start, text.length);
    buffer_repeat(out, ' ', spare - before);
}

static bool write_line(Aligned *aligned, Block block, LineKind kind, size_t row, Error *error) {
    Buffer *out = &aligned->writer.output->pending;
    size_t start = 0;
    for (size_t column = 0; column < block.end; column = larger(column + 1, block.first)) {
        const Cell cell = kind == LINE_CELLS ? table_row(&aligned->page, row)[column]
                                             : cell_text(aligned->page.columns[column].name);
        if (column > 0) buffer_repeat(out, ' ', GAP);
        add_field(aligned, kind, cell, column, start);
        start += aligned->measures[column].width + GAP;
    }
    while (out->length > 0 && out->bytes[out->length - 1] == ' ') out->length--;
    buffer_add_char(out, '\n');
    return output_drain(aligned->writer.output, error);
}

static bool write_block(Aligned *aligned, Block block, size_t top, size_t bottom, Error *error) {
    if (aligned->header_due) {
        const bool later = top > 0 || block.first > 0 || aligned->page.sink.rows > PAGE_ROWS;
        if (later) buffer_add_char(&aligned->writer.output->pending, '\n');
        if (!write_line(aligned, block, LINE_NAMES, 0, error)) return false;
        if (!write_line(aligned, block, LINE_RULE, 0, error)) return false;
    }
    for (size_t row = top; row < bottom; row++) {
        if (aligned->writer.left_out > 0 && row == aligned->page.height / 2)
            buffer_printf(&aligned->writer.output->pending, "... %s more ...\n",
                          with_commas(aligned->writer.left_out).text);
        if (!write_line(aligned, block, LINE_CELLS, row, error)) return false;
    }
    return true;
}

static bool write_page(Sink *sink, Error *error) {
    Aligned *aligned = (Aligned *)sink;
    const size_t height = aligned->page.height;
    const bool whole = block_from(aligned, 0).end == sink->width;
    const size_t step = whole ? PAGE_ROWS : BLOCK_ROWS;
    /* A file gets one header; a terminal gets another whenever the columns have moved. */
    if (aligned->page.sink.rows > PAGE_ROWS)
        aligned->header_due =
            !whole || (aligned->header_due && aligned->writer.output->terminal_width);
    for (size_t top = 0; top == 0 || top < height; top += step)
        for (Block block = {0, 0}; block.end < sink->width;) {
            block = block_from(aligned, block.end);
            if (!write_block(aligned, block, top, top + step < height ? top + step : height, error))
                return false;
        }
    aligned->header_due = false;
    table_clear(&aligned->page);
    return buffer_check(&aligned->writer.scratch, error);
}

static bool measure_names(Sink *sink, const Column *columns, Error *error) {
    Aligned *aligned = (Aligned *)sink;
    aligned->page = table_new();
    aligned->header_due = true;
    aligned->measures = allocate(sink->width, sizeof(Measure), error);
    if (!aligned->measures) return false;
    for (size_t i = 0; i < sink->width; i++)
        aligned->measures[i].width = text_width(shown(aligned, cell_text(columns[i].name)));
    return sink_begin(&aligned->page.sink, columns, sink->width, error);
}

static bool hold_row(Sink *sink, const Cell *cells, Error *error) {
    Aligned *aligned = (Aligned *)sink;
    if (aligned->page.height == PAGE_ROWS && !write_page(sink, error)) return false;
    for (size_t i = 0; i < sink->width; i++) measure_cell(aligned, cells[i], &aligned->measures[i]);
    return sink_row(&aligned->page.sink, cells, sink->width, error);
}

static void free_aligned(Sink *sink) {
    Aligned *aligned = (Aligned *)sink;
    table_free(&aligned->page);
    free(aligned->measures);
}

const WriterKind aligned_writer = {
    .size = sizeof(Aligned),
    .methods = {.begin = measure_names, .row = hold_row, .end = write_page, .free = free_aligned},
};
