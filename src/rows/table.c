#include "ludex/rows/table.h"

#include "ludex/base/memory.h"

/* Text lives in blocks that never move, so cells can point into them. */
struct TextBlock {
    TextBlock *older;
    size_t used, size;
    char bytes[];
};

enum { BLOCK_SIZE = 16384 };

static bool keep_text(Table *table, Span *text, Error *error) {
    TextBlock *block = table->texts;
    if (!block || block->size - block->used <= text->length) {
        const size_t size = text->length + BLOCK_SIZE;
        block = allocate(1, sizeof(TextBlock) + size, error);
        if (!block) return false;
        block->older = table->texts;
        block->size = size;
        table->texts = block;
    }
    if (text->length > 0) memcpy(block->bytes + block->used, text->start, text->length);
    text->start = block->bytes + block->used;
    block->used += text->length + 1;
    return true;
}

static bool keep_columns(Sink *sink, const Column *columns, Error *error) {
    Table *table = (Table *)sink;
    table->columns = columns_copy(columns, sink->width, false, error);
    return table->columns != NULL;
}

static bool keep_row(Sink *sink, const Cell *cells, Error *error) {
    Table *table = (Table *)sink;
    if (!grow(&table->cells, &table->capacity, (table->height + 1) * sink->width, sizeof(Cell),
              error))
        return false;
    Cell *row = table->cells + table->height * sink->width;
    for (size_t i = 0; i < sink->width; i++) {
        row[i] = cells[i];
        if (cell_has_bytes(row[i]) && !keep_text(table, &row[i].text, error)) return false;
    }
    table->height++;
    return true;
}

static void free_sink(Sink *sink) { table_free((Table *)sink); }

Table table_new(void) {
    return (Table){.sink = {.begin = keep_columns, .row = keep_row, .free = free_sink}};
}

void table_clear(Table *table) {
    while (table->texts) {
        TextBlock *older = table->texts->older;
        free(table->texts);
        table->texts = older;
    }
    table->height = 0;
}

void table_free(Table *table) {
    table_clear(table);
    free(table->columns);
    free(table->cells);
    *table = table_new();
}

Cell table_cell(const Table *table, size_t row, const char *column) {
    return row_cell(table_named_row(table, row), column);
}

bool table_pour_rows(const Table *table, Sink *sink, Error *error) {
    for (size_t row = 0; row < table->height; row++)
        if (!sink_row(sink, table_row(table, row), table->sink.width, error)) return false;
    return true;
}

bool table_pour(const Table *table, Sink *sink, Error *error) {
    return sink_begin(sink, table->columns, table->sink.width, error) &&
           table_pour_rows(table, sink, error);
}

void table_move_to_front(Table *table, Span column) {
    size_t place = 0;
    Error none;
    if (!columns_find(table->columns, table->sink.width, column, &place, &none)) return;
    const Column moved = table->columns[place];
    memmove(table->columns + 1, table->columns, place * sizeof(Column));
    table->columns[0] = moved;
    for (size_t row = 0; row < table->height; row++) {
        Cell *cells = table->cells + row * table->sink.width;
        const Cell cell = cells[place];
        memmove(cells + 1, cells, place * sizeof(Cell));
        cells[0] = cell;
    }
}
