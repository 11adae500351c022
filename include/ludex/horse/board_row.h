/* The board on one row of a file.
 *
 * A row may give its board as a label, as a list in one cell, or with a lane in each cell, with
 * perhaps a name or a note beside it. If it gives the board in more ways than one, they must agree.
 */
#ifndef LUDEX_HORSE_BOARD_ROW_H
#define LUDEX_HORSE_BOARD_ROW_H

#include "ludex/horse/board_header.h"
#include "ludex/horse/entry.h"

/* The row's rules, and its board if it has a label. Its rules hold unless the flags give others. */
bool board_row_rules(const BoardColumns *columns, const Record *row, const Arguments *flags,
                     Entry *entry, Error *error);

bool board_row_parse(const BoardColumns *columns, const Record *row, const Arguments *flags,
                     Entry *entry, Error *error);

#endif
