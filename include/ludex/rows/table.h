/* Rows held in memory: a sink that keeps what it is given. */
#ifndef LUDEX_ROWS_TABLE_H
#define LUDEX_ROWS_TABLE_H

#include "ludex/rows/rows.h"

typedef struct TextBlock TextBlock;

typedef struct {
    Sink sink;
    Column *columns;
    Cell *cells;
    size_t height, capacity; /* in rows; in cells */
    TextBlock *texts;
} Table;

/* An empty table. Release it with table_free, or with sink_free on its sink. */
Table table_new(void);
void table_free(Table *table);

/* Drops the rows and keeps the columns. */
void table_clear(Table *table);

static inline const Cell *table_row(const Table *table, size_t row) {
    return table->cells + row * table->sink.width;
}

static inline Row table_named_row(const Table *table, size_t row) {
    return (Row){table->columns, table_row(table, row), table->sink.width};
}

/* NULL if there is no such column. */
Cell table_cell(const Table *table, size_t row, const char *column);

/* Makes a column the first, if there is one of that name. */
void table_move_to_front(Table *table, Span column);

/* Gives the columns and all rows to another sink; or just the rows, to one that has begun. */
bool table_pour(const Table *table, Sink *sink, Error *error);
bool table_pour_rows(const Table *table, Sink *sink, Error *error);

#endif
