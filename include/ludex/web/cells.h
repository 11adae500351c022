/* Cells as a person reads them, for web/cell.html. */
#ifndef LUDEX_WEB_CELLS_H
#define LUDEX_WEB_CELLS_H

#include "ludex/query/look_up.h"
#include "ludex/rows/table.h"
#include "ludex/web/model.h"
#include "ludex/write/style.h"

/* The flags' own --digits or --decimals. Without those, the decimal places that show a column's
 * reals to about four digits, with their points in line. */
Style column_style(const Table *table, size_t column, const Arguments *arguments);

/* As much of a cell as a page shows: the start and size of a long text, the size of a large blob,
 * and any other cell as it is. New text goes in `room`, which must be empty. */
Cell cell_shortened(Cell cell, Buffer *room);

/* The cell is shortened. A rounded real keeps its exact value at hand, and a label is a link.
 * Returns whether it is a label that has a picture. */
bool put_cell(Model *model, LabelTest *labels, Cell cell, const Style *style);

#endif
