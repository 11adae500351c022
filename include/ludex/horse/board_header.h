/* Which row of a file of boards is its header, and what that says. */
#ifndef LUDEX_HORSE_BOARD_HEADER_H
#define LUDEX_HORSE_BOARD_HEADER_H

#include "ludex/horse/board_cells.h"
#include "ludex/read/heading.h"

enum { RULE_COLUMNS = 3 };

/* Each place is a column, or NO_COLUMN. */
typedef struct {
    const Record *header;        /* NULL if the file has none */
    size_t lane[LAST_HORSE + 1]; /* by horse */
    int lanes;                   /* how many columns those are */
    size_t rule[RULE_COLUMNS];   /* in the order of RULE_OPTIONS */
    size_t horse, length;        /* in a file with a lane on each row */
    bool has_ids;                /* the first column numbers the boards */
    bool under_holes;            /* a line above the header says "holes" */
} BoardColumns;

RowKind board_row_judge(DataFile *file, size_t row);

bool board_columns_of(const DataFile *file, BoardColumns *columns, Error *error);

bool column_is_of_lists(const BoardColumns *columns, size_t column);
bool column_says_steps(const BoardColumns *columns, size_t column);

/* Whether a cell's numbers count holes: by its column's name, its row's name, or --holes. */
bool cell_counts_holes(const BoardColumns *columns, const Record *row, size_t column,
                       const Arguments *flags);

#endif
