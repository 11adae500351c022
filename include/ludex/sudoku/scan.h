/* One line of a file of puzzles. It is a whole puzzle, perhaps among ids, ratings and a solution; a
 * row of one; a rule between rows; or words, such as a title, which may stand between puzzles. */
#ifndef LUDEX_SUDOKU_SCAN_H
#define LUDEX_SUDOKU_SCAN_H

#include "ludex/base/text.h"
#include "ludex/sudoku/play.h"

/* A cell in a grid of candidates: 1289, or for a digit that is filled in 4, u4 (the player's) or
 * [4]. Flags such as # and @ beside it are passed over. */
typedef struct {
    uint16_t digits;
    char sign; /* 'u', '[' or 0 */
} MarkedCell;

/* Whether the text is nine such cells. It is then plain if it could be a row of a solved grid. */
bool scan_marked_row(Span text, MarkedCell row[NINE], bool *plain);

/* A lone digit is filled in, unless the grid has brackets for that. */
Play play_of_cells(const MarkedCell cells[CELLS]);

typedef enum { MARKS_ABSENT, MARKS_READ, MARKS_BAD } MarksFound;

/* A whole play on one line: 729 characters, nine for each cell; or HoDoKu's
 * :TECHNIQUE:DIGITS:CELLS:REMOVED:..., with + before the player's digits. */
MarksFound scan_marked_line(Span line, Play *play, Error *error);

/* Rows of `sudoku candidates`, in any of its formats: r1c1,1389. They are added to a play that
 * started from {0}. */
MarksFound scan_listed_cells(Span line, Play *play, Error *error);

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

/* How many cells a word has, if it could be a piece of a puzzle typed with spaces in it. */
enum { NOT_A_PIECE = -1 };
int scan_piece(const char *word);

#endif
