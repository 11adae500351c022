/* A sudoku. Cells count from 0, row by row; units are the 9 boxes, the 9 rows and the 9 columns. */
#ifndef LUDEX_SUDOKU_GRID_H
#define LUDEX_SUDOKU_GRID_H

#include "ludex/base/buffer.h"
#include "ludex/base/random.h"

enum { NINE = 9, CELLS = 81, UNITS = 27, ALL_NINE = 0x1FF, FIRST_ROW = 9, FIRST_COLUMN = 18 };
enum { UNIT_BOX, UNIT_ROW, UNIT_COLUMN, UNIT_KINDS }; /* the kind of a unit is unit / NINE */
enum { BAND_CELLS = 27 };                             /* a band is three boxes side by side */

typedef struct {
    uint8_t digit[CELLS]; /* 0 for a blank */
} Grid;

/* Where a cell is: in a box, a row and a column, and at which place in each. */
typedef struct {
    uint8_t unit[UNIT_KINDS], place[UNIT_KINDS];
} CellPlace;

/* From a unit and a place to the cell, and back. */
typedef struct {
    uint8_t cell[UNITS][NINE];
    CellPlace address[CELLS];
} UnitMap;

const UnitMap *unit_map(void);

bool cells_see_each_other(int a, int b);

/* For printf: CELL_NAME with CELL_AT(cell) gives r1c3. */
#define CELL_NAME "r%dc%d"
#define CELL_AT(cell) (cell) / NINE + 1, (cell) % NINE + 1

typedef struct {
    char text[CELLS + 1];
} GridText;

GridText grid_format(const Grid *grid); /* with dots for blanks */
GridText grid_label(const Grid *grid);  /* sudoku_ and the FNV-1a hash of that text */

/* Exactly 81 digits and dots, as ludex writes them. */
bool grid_from_text(const char *text, Grid *grid);

int grid_clues(const Grid *grid);

/* The same puzzle in disguise. With `centred`, a half turn that kept its pattern still does. */
Grid grid_disguised(const Grid *grid, bool centred, Random random);

/* Adds a picture; with `candidates`, a bit for each digit of each open cell, a larger one. */
void grid_draw(const Grid *grid, const uint16_t *candidates, Buffer *out);

/* A puzzle and what is found out about it. Both solvers fill this in, and say the same. */
typedef struct {
    Grid puzzle;
    Grid solution; /* the first found, if any */
    int solutions;
    int grade; /* a Rung, which attempt_grade sets */
} Attempt;

#endif
