/* Worksheets of sudoku, and single steps of a solution. */
#ifndef LUDEX_DRAW_SUDOKU_H
#define LUDEX_DRAW_SUDOKU_H

#include "ludex/draw/picture.h"

extern const Picture sudoku_picture;

#endif
