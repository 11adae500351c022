/* One sudoku on a page: its grid alone, or with a step of `sudoku explain` drawn on it. */
#ifndef LUDEX_DRAW_SUDOKU_GRID_H
#define LUDEX_DRAW_SUDOKU_GRID_H

#include "ludex/draw/canvas.h"
#include "ludex/family/tool.h"
#include "ludex/sudoku/grid.h"

/* Givens are bold and black; other digits are blue. `candidates` may be NULL. */
void draw_grid(Canvas *canvas, const Grid *givens, const Grid *filled, const uint16_t *candidates,
               Point corner, double size);

/* The puzzle's label, in small letters under its grid's bottom right corner. */
void draw_grid_label(Canvas *canvas, const Grid *givens, Point corner);

/* It reads the call's puzzle, which may be in progress. Steps count from 1. */
bool draw_sudoku_step(ToolCall *call, Canvas *canvas, int wanted, Error *error);

#endif
