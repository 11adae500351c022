/* The cells of a row that may hold a board: a label, a list, or a run of numbers. */
#ifndef LUDEX_HORSE_BOARD_CELLS_H
#define LUDEX_HORSE_BOARD_CELLS_H

#include "ludex/read/records.h"

bool is_lane_number(const char *text);

/* The first gives the row's first label, and the second the list in a cell; NULL for none. */
const char *row_label(const Record *row);
const char *row_list(const Record *row, size_t column);

/* The cell without any "Name:" before it. */
const char *row_lane(const Record *row, size_t column);

typedef struct {
    size_t first, count;
} CellRun;

/* The cells from the first number, at or after the column `from`, to the last. */
CellRun row_numbers(const Record *row, size_t from);

#endif
