/* What one row of a file of boards says: a header what its columns hold, and any other row a board.
 *
 * A row may give its board as a label, as a list in one cell, or with a lane in each cell, with
 * perhaps a name or a note beside it. If it gives the board in more ways than one, they must agree.
 */
#ifndef LUDEX_HORSE_BOARD_ROW_H
#define LUDEX_HORSE_BOARD_ROW_H

#include "ludex/horse/entry.h"
#include "ludex/read/heading.h"

enum { LAST_HORSE = 26 /* of 4d6, and more */, RULE_COLUMNS = 3 };

/* Each is a column, or NO_COLUMN. */
typedef struct {
    const Record *header;        /* NULL if the file has none */
    size_t lane[LAST_HORSE + 1]; /* by horse */
    int lanes;                   /* how many columns those are */
    size_t rule[RULE_COLUMNS];   /* in the order of RULE_OPTIONS */
    size_t horse, length;        /* in a file with a lane on each row */
} BoardColumns;

BoardColumns board_columns_of(const Record *header);

/* Reads one or two horses, as in "lane 7", "steps_7", "7" and "6/8". Returns how many. */
int horses_named(const char *text, int horses[2]);

RowKind board_row_judge(DataFile *file, size_t row);

/* The row's first label, or NULL. */
const char *board_row_label(const Record *row);

/* The row's rules, and its board if it has a label. Its rules hold unless the flags give others. */
bool board_row_rules(const BoardColumns *columns, const Record *row, const Arguments *flags,
                     Entry *entry, Error *error);

bool board_row_parse(const BoardColumns *columns, const Record *row, const Arguments *flags,
                     Entry *entry, Error *error);

/* Whether the numbers in a column count holes, by its header or by --holes. */
bool column_counts_holes(const BoardColumns *columns, size_t column, const Arguments *flags);

#endif
