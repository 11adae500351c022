/* Puzzles as users give them: typed, as labels, or in files of any length and many shapes. */
#ifndef LUDEX_SUDOKU_SOURCE_H
#define LUDEX_SUDOKU_SOURCE_H

#include "ludex/family/tool.h"
#include "ludex/sudoku/scan.h"

extern const Option skip_bad_option, givens_option;

/* The titles that a file gives its puzzles: a line of words above one, a column called title or
 * name, or in a file with no header the words beside it. Start from {0}. */
typedef struct {
    Buffer title; /* of the latest puzzle; empty if it has none */
    Buffer above; /* words that wait for their puzzle */
    int64_t above_line;
    bool has_header;
    size_t column; /* of titles, from 1; 0 for none */
} Titles;

void titles_free(Titles *titles);

typedef struct {
    ToolCall *call;
    size_t word; /* the next to open */
    bool is_open, is_file;
    Reader reader;
    int64_t found, skipped; /* `found` counts within the word */
    Scanner scanner;
    Play list;      /* the cells listed so far in this word */
    bool has_play;  /* the latest puzzle is in progress, and scanner.play has it */
    int64_t plays;  /* that source_next gave as their givens alone */
    Titles *titles; /* if the caller wants them */
    Buffer typed;   /* the words at hand, if they are pieces of one puzzle */
} PuzzleSource;

/* Start from {.call = call}. `got` is false at the end. Of a puzzle in progress it gives the
 * givens. */
bool source_next(PuzzleSource *source, Grid *puzzle, bool *got, Error *error);

/* Also tells how many bad puzzles were skipped, and of any pencil marks that went unused. */
void source_close(PuzzleSource *source);

/* For a tool that takes just one, which may be in progress. It heeds --givens. */
bool source_play(ToolCall *call, Play *play, Error *error);

/* For the help of the tools that read them. */
#define PUZZLE_DETAILS                                                                             \
    "A puzzle is 81 cells, row by row, with . 0 - * _ or x for a blank; or a label in the "        \
    "catalog; or a file, which may "                                                               \
    "have a puzzle on each line or as grids, with titles, ids and solutions beside them."

#endif
