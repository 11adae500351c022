/* One sudoku on a page. */
#ifndef LUDEX_DRAW_SUDOKU_GRID_H
#define LUDEX_DRAW_SUDOKU_GRID_H

#include "ludex/draw/canvas.h"
#include "ludex/sudoku/grid.h"

/* Candidates stand in a cell as the keys of a telephone do. `side` is that of a cell. */
Point candidate_place(Point corner, double side, int cell, int digit);
Point cell_centre(Point corner, double side, int cell);

/* Givens are bold and black; other digits are blue. `candidates` may be NULL. */
void draw_grid(Canvas *canvas, const Grid *givens, const Grid *filled, const uint16_t *candidates,
               Point corner, double size);

#endif
