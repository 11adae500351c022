/* The row stream, which joins everything that makes rows to everything that takes them.
 *
 * Whoever makes rows names the columns once and then adds rows:
 *
 *     sink_begin(sink, columns, 2, error) &&
 *         SINK_ROW(sink, error, cell_text("d6"), cell_integer(8))
 *
 * Whoever opened the sink calls sink_end if all went well, and sink_free in any case. A sink that
 * is freed without being ended takes back what it can. Cells and columns are only lent: a sink
 * copies what it wants to keep. */
#ifndef LUDEX_ROWS_ROWS_H
#define LUDEX_ROWS_ROWS_H

#include "ludex/base/text.h"

#include <math.h>

typedef enum { CELL_NULL, CELL_INTEGER, CELL_REAL, CELL_TEXT, CELL_BLOB } CellType;

typedef struct {
    CellType type;
    union {
        int64_t integer;
        double real;
        Span text; /* a blob's bytes too */
    };
} Cell;

typedef struct {
    const char *name;
    CellType type; /* CELL_NULL when it is not known in advance */
    const char *description;
} Column;

static inline Cell cell_null(void) { return (Cell){.type = CELL_NULL}; }
/* Field by field, since gcc builds a union's initialiser on the stack and stalls on copying it. */
static inline Cell cell_integer(int64_t value) {
    Cell cell;
    cell.type = CELL_INTEGER;
    cell.integer = value;
    return cell;
}
static inline Cell cell_real(double value) {
    Cell cell;
    cell.type = CELL_REAL;
    cell.real = value;
    return cell;
}
static inline Cell cell_span(Span text) { return (Cell){.type = CELL_TEXT, .text = text}; }
static inline Cell cell_text(const char *text) {
    return text ? cell_span(span_of(text)) : cell_null();
}
static inline Cell cell_buffer(const Buffer *buffer) { return cell_span(buffer_span(buffer)); }

/* For cells that may have been tampered with: one of another type gives a value that passes no
 * check. as_text needs a cell from a Table or a Cursor, whose text ends with a NUL. */
static inline int64_t as_integer(Cell cell) {
    return cell.type == CELL_INTEGER ? cell.integer : -1;
}
static inline double as_real(Cell cell) { return cell.type == CELL_REAL ? cell.real : NAN; }
static inline const char *as_text(Cell cell) {
    return cell.type == CELL_TEXT ? cell.text.start : "";
}

static inline bool cell_has_bytes(Cell cell) { return cell.type >= CELL_TEXT; }

/* "INTEGER", "REAL", "TEXT", "BLOB"; "" for CELL_NULL. */
const char *cell_type_name(CellType type);

/* The cell as plain text: nothing for NULL, a blob in hexadecimal. */
void cell_format(Cell cell, int digits, Buffer *out);

/* A row whose cells are found by the names of their columns. A name that it lacks gives NULL. */
typedef struct {
    const Column *columns;
    const Cell *cells;
    size_t width;
} Row;

Cell row_cell(Row row, const char *column);
static inline int64_t row_integer(Row row, const char *column) {
    return as_integer(row_cell(row, column));
}
static inline double row_real(Row row, const char *column) {
    return as_real(row_cell(row, column));
}
static inline const char *row_text(Row row, const char *column) {
    return as_text(row_cell(row, column));
}

typedef struct Sink Sink;

/* An implementation puts a Sink first in its own struct. `end` may be NULL. */
struct Sink {
    bool (*begin)(Sink *sink, const Column *columns, Error *error);
    bool (*row)(Sink *sink, const Cell *cells, Error *error);
    bool (*end)(Sink *sink, Error *error);
    void (*free)(Sink *sink);
    size_t width;      /* how many columns; 0 before sink_begin */
    int64_t rows;      /* how many so far */
    bool full;         /* it wants no more rows; making more does no harm */
    bool is_sheet;     /* it refuses more rows than a spreadsheet holds */
    uint64_t unwanted; /* a bit for each column that it ignores, whose cells may hold anything */
    bool takes_extras; /* it wants a tool's extra columns too (family/tool.h) */
    size_t extras;     /* how many of its last columns are those */
};

/* Good once the sink is begun. */
static inline bool sink_wants(const Sink *sink, size_t column) {
    return column < sink->width && (column >= 64 || !(sink->unwanted >> column & 1));
}

bool sink_begin(Sink *sink, const Column *columns, size_t width, Error *error);
/* Cells past the sink's width are extra columns that nobody asked for. */
bool sink_row(Sink *sink, const Cell *cells, size_t width, Error *error);
bool sink_end(Sink *sink, Error *error);
void sink_free(Sink *sink); /* takes NULL too */

/* For AUTO. */
static inline void sink_release(Sink **sink) { sink_free(*sink); }

#define SINK_ROW(sink, error, ...)                                                                 \
    sink_row((sink), (const Cell[]){__VA_ARGS__}, COUNT_OF(((const Cell[]){__VA_ARGS__})), (error))

/* A copy of the columns in one block, for free(). With `distinct`, a repeated name becomes name_2,
 * as JSON objects and SQL tables need. */
Column *columns_copy(const Column *columns, size_t width, bool distinct, Error *error);

/* Finds a column by name, or fails with the nearest one. */
bool columns_find(const Column *columns, size_t width, Span name, size_t *index, Error *error);

/* Rows that are pulled rather than pushed, as from an SQL statement. */

/* An implementation puts a Cursor first in its struct. */
typedef struct Cursor Cursor;

struct Cursor {
    const Cell *(*next)(Cursor *cursor);
    void (*free)(Cursor *cursor);
    const Column *columns;
    size_t width;
    bool failed;
    Error error; /* why it failed */
};

/* The next row, good until the next call; NULL at the end or after a failure. cursor_check tells
 * which. All these take the NULL of a cursor that failed to open, and leave its error as it is.
 *
 *     AUTO(cursor_release) Cursor *rows = catalog_select(..., error);
 *     for (const Cell *row; (row = cursor_next(rows));)
 *         if (!use(row, error)) return false;
 *     return cursor_check(rows, error); */
static inline const Cell *cursor_next(Cursor *cursor) {
    return cursor ? cursor->next(cursor) : NULL;
}

/* The same, for reading cells by name: for (Row row; cursor_row(rows, &row);) ... */
static inline bool cursor_row(Cursor *cursor, Row *row) {
    const Cell *cells = cursor_next(cursor);
    *row = cells ? (Row){cursor->columns, cells, cursor->width} : (Row){0};
    return cells != NULL;
}

static inline bool cursor_check(const Cursor *cursor, Error *error) {
    if (cursor && cursor->failed) *error = cursor->error;
    return cursor && !cursor->failed;
}

static inline void cursor_release(Cursor **cursor) {
    if (*cursor) (*cursor)->free(*cursor);
}

/* Checks a cursor and frees it. */
static inline bool cursor_close(Cursor *cursor, Error *error) {
    const bool ok = cursor_check(cursor, error);
    cursor_release(&cursor);
    return ok;
}

/* Gives a cursor's columns and rows to a sink, and closes it. */
bool cursor_pour(Cursor *cursor, Sink *sink, Error *error);

#endif
