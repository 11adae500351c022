/* One step of `sudoku explain`, on its grid. */
#ifndef LUDEX_DRAW_SUDOKU_STEP_H
#define LUDEX_DRAW_SUDOKU_STEP_H

#include "ludex/draw/canvas.h"
#include "ludex/family/tool.h"

/* It reads the call's puzzle, which may be in progress. Steps count from 1. */
bool draw_sudoku_step(ToolCall *call, Canvas *canvas, int wanted, Error *error);

#endif
