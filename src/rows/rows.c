#include "ludex/rows/rows.h"

#include "ludex/base/lexicon.h"
#include "ludex/base/memory.h"
#include "ludex/base/nearest.h"
#include "ludex/base/number.h"

#include <stdio.h>

const char *cell_type_name(CellType type) {
    static const char *const names[] = {"", "INTEGER", "REAL", "TEXT", "BLOB"};
    return names[type];
}

void cell_format(Cell cell, int digits, Buffer *out) {
    switch (cell.type) {
    case CELL_NULL: break;
    case CELL_INTEGER: buffer_add_integer(out, cell.integer); break;
    case CELL_REAL: {
        char *end = buffer_reserve(out, NUMBER_SIZE);
        if (end) out->length += real_format(cell.real, digits, end);
        break;
    }
    case CELL_TEXT: buffer_add(out, cell.text.start, cell.text.length); break;
    case CELL_BLOB:
        buffer_add_text(out, "x'");
        for (size_t i = 0; i < cell.text.length; i++)
            buffer_printf(out, "%02x", (unsigned char)cell.text.start[i]);
        buffer_add_char(out, '\'');
        break;
    }
}

Cell row_cell(Row row, const char *column) {
    for (size_t i = 0; i < row.width; i++) {
        const char *name = row.columns[i].name;
        /* The first letters are compared here, since verifiers ask for millions of cells. */
        if (*name == *column && same_text(name, column)) return row.cells[i];
    }
    return cell_null();
}

bool sink_begin(Sink *sink, const Column *columns, size_t width, Error *error) {
    sink->width = width;
    return sink->begin(sink, columns, error);
}

bool sink_row(Sink *sink, const Cell *cells, size_t width, Error *error) {
    if (width < sink->width)
        return FAIL(error, "internal fault: a row of %zu cells for %zu columns", width,
                    sink->width);
    if (sink->full) return true;
    if (!sink->row(sink, cells, error)) return false;
    sink->rows++;
    return true;
}

bool sink_end(Sink *sink, Error *error) { return !sink->end || sink->end(sink, error); }

void sink_free(Sink *sink) {
    if (sink) sink->free(sink);
}

/* The number of a name among those met, ignoring the case of A to Z as SQL does; -1 on failure. */
static int number_name(Lexicon *met, const char *name, Error *error) {
    AUTO(buffer_free) Buffer lower = {0};
    for (; *name; name++) buffer_add_char(&lower, lower_case(*name));
    return buffer_check(&lower, error) ? lexicon_add(met, buffer_span(&lower), error) : -1;
}

/* Adds to each repeated name a number that makes it new. Each name has room after it for that. */
static bool make_distinct(Column *columns, size_t width, Error *error) {
    AUTO(lexicon_free) Lexicon met = {0};
    AUTO(free_pointer) size_t *uses = allocate(width, sizeof(size_t), error);
    if (!uses) return false;
    for (size_t i = 0; i < width; i++)
        if (number_name(&met, columns[i].name, error) < 0) return false;
    for (size_t i = 0; i < width; i++) {
        const int name = number_name(&met, columns[i].name, error), known = met.count;
        if (name < 0) return false;
        if (uses[name]++ == 0) continue;
        char *end = (char *)columns[i].name + strlen(columns[i].name);
        for (size_t number = uses[name]; met.count == known; number++) {
            snprintf(end, NUMBER_SIZE, "_%zu", number);
            if (number_name(&met, columns[i].name, error) < 0) return false;
        }
    }
    return true;
}

Column *columns_copy(const Column *columns, size_t width, bool distinct, Error *error) {
    size_t size = width * sizeof(Column);
    for (size_t i = 0; i < width; i++) size += strlen(columns[i].name) + NUMBER_SIZE;
    Column *copy = allocate(size, 1, error);
    if (!copy) return NULL;
    char *name = (char *)(copy + width);
    for (size_t i = 0; i < width; i++) {
        copy[i] = (Column){.name = name, .type = columns[i].type};
        name = stpcpy(name, columns[i].name) + NUMBER_SIZE;
    }
    if (!distinct || make_distinct(copy, width, error)) return copy;
    free(copy);
    return NULL;
}

bool columns_find(const Column *columns, size_t width, Span name, size_t *index, Error *error) {
    for (*index = 0; *index < width; ++*index)
        if (span_is(name, columns[*index].name)) return true;
    Nearest nearest = nearest_to(name);
    for (size_t i = 0; i < width; i++) nearest_offer(&nearest, columns[i].name);
    error_set(error, "no such column: %.*s", SPAN_SHOWN(name));
    if (!nearest_suggest(&nearest, "", error))
        for (size_t i = 0; i < width; i++)
            error_append(error, "%s%s", i ? ", " : "; there are ", columns[i].name);
    return false;
}

bool cursor_pour(Cursor *cursor, Sink *sink, Error *error) {
    AUTO(cursor_release) Cursor *rows = cursor;
    if (!rows || !sink_begin(sink, rows->columns, rows->width, error)) return false;
    for (const Cell *row; !sink->full && (row = cursor_next(rows));)
        if (!sink_row(sink, row, rows->width, error)) return false;
    return cursor_check(rows, error);
}
