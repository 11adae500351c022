/* The titles that a file gives its puzzles: a line of words above one, a column called title or
 * name, or in a file with no header the words beside it. */
#ifndef LUDEX_SUDOKU_TITLES_H
#define LUDEX_SUDOKU_TITLES_H

#include "ludex/read/reader.h"

/* Start from {0}. */
typedef struct {
    Buffer title; /* of the latest puzzle; empty if it has none */
    Buffer above; /* words that wait for their puzzle */
    int64_t above_line;
    bool has_header;
    size_t column; /* of titles, from 1; 0 for none */
} Titles;

/* For a line of words. What will not be a title is noted as passed over. */
void titles_take_words(Titles *titles, Reader *reader, Span line);

/* For the line on which a puzzle ends. `whole` says that all of it is on that line. */
void titles_take_puzzle(Titles *titles, Span line, bool whole);

/* It can then be used for another file. */
void titles_free(Titles *titles);

#endif
