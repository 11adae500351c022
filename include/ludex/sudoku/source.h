/* Puzzles as users give them: typed, as labels, or in files of any length and many shapes. */
#ifndef LUDEX_SUDOKU_SOURCE_H
#define LUDEX_SUDOKU_SOURCE_H

#include "ludex/family/tool.h"
#include "ludex/read/input.h"
#include "ludex/sudoku/grid.h"

extern const Option skip_bad_option;

/* Reads a line at a time. Start from {0}. */
typedef struct {
    Grid grid;
    int rows;    /* of a grid that is spread over lines */
    char blank;  /* what that grid has used for a blank */
    bool broken; /* one of its rows was bad */
    bool under_title, after_grid, double_spaced;
    Span label;
} Parser;

typedef enum { PARSED_NOTHING, PARSED_PUZZLE, PARSED_LABEL, PARSED_BAD } Parsed;

/* The line ends with a NUL. A NULL line is the end of the text. */
Parsed parse_line(Parser *parser, const char *line, size_t length, Error *error);

typedef struct {
    ToolCall *call;
    size_t word; /* the next to open */
    bool is_open, is_file;
    Input input;
    Buffer text;
    size_t at;
    int64_t line, found, skipped; /* `found` counts within the word */
    Parser parser;
} PuzzleSource;

/* Start from {.call = call}. `got` is false at the end. */
bool source_next(PuzzleSource *source, Grid *puzzle, bool *got, Error *error);

/* Also tells how many bad puzzles were skipped. */
void source_close(PuzzleSource *source);

/* For a tool that takes just one. */
bool source_single(ToolCall *call, Grid *puzzle, Error *error);

#endif
