/* Puzzles as users give them: typed, as labels, or in files of any length and many shapes. */
#ifndef LUDEX_SUDOKU_SOURCE_H
#define LUDEX_SUDOKU_SOURCE_H

#include "ludex/family/tool.h"
#include "ludex/sudoku/grid.h"
#include "ludex/sudoku/scan.h"

extern const Option skip_bad_option;

typedef struct {
    ToolCall *call;
    size_t word; /* the next to open */
    bool is_open, is_file;
    Reader reader;
    int64_t found, skipped; /* `found` counts within the word */
    Scanner scanner;
} PuzzleSource;

/* Start from {.call = call}. `got` is false at the end. */
bool source_next(PuzzleSource *source, Grid *puzzle, bool *got, Error *error);

/* Also tells how many bad puzzles were skipped. */
void source_close(PuzzleSource *source);

/* For a tool that takes just one. */
bool source_single(ToolCall *call, Grid *puzzle, Error *error);

#endif
