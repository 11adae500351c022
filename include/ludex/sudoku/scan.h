/* One line of a file of puzzles. It is a whole puzzle, perhaps among ids, ratings and a solution; a
 * row of one; a rule between rows; or words, such as a title, which may stand between puzzles. */
#ifndef LUDEX_SUDOKU_SCAN_H
#define LUDEX_SUDOKU_SCAN_H

#include "ludex/base/text.h"
#include "ludex/sudoku/grid.h"
#include "ludex/sudoku/scan_marks.h"

/* Start from {0}. */
typedef struct {
    Grid grid;
    int rows;    /* of a grid that is spread over lines */
    char blank;  /* what that grid has used for a blank */
    bool broken; /* one of its rows was bad */
    bool under_title, after_grid, double_spaced;
    Span label;
    MarkedCell marked[CELLS]; /* the same grid, in case it turns out to have pencil marks */
    bool has_marks;
    Play play;
} Scanner;

typedef enum {
    SCANNED_NOTHING,
    SCANNED_TITLE,
    SCANNED_PUZZLE,
    SCANNED_PLAY, /* a puzzle in progress, in `play` */
    SCANNED_LABEL,
    SCANNED_BAD,       /* these two set the error */
    SCANNED_CUT_SHORT, /* the grid before the line is bad, and the line is still to be scanned */
} Scanned;

/* The line ends with a NUL. One whose start is NULL is the end of the text. */
Scanned scan_line(Scanner *scanner, Span line, Error *error);

/* How many cells a word has, if it could be a piece of a puzzle that was typed with spaces in it.
 */
enum { NOT_A_PIECE = -1 };
int scan_piece(const char *word);

#endif
