/* The forms in which pencil marks are written. scan.c asks each whether a line is its. */
#ifndef LUDEX_SUDOKU_SCAN_MARKS_H
#define LUDEX_SUDOKU_SCAN_MARKS_H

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

#endif
