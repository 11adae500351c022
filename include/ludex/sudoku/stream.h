/* Any number of puzzles, worked on by all threads and answered in their order. */
#ifndef LUDEX_SUDOKU_STREAM_H
#define LUDEX_SUDOKU_STREAM_H

#include "ludex/family/tool.h"
#include "ludex/sudoku/canonical.h"
#include "ludex/sudoku/hint.h"

/* What a tool may find of a puzzle, beyond its solution and grade. */
typedef union {
    Rating rating;
    Canonical canonical;
} Insight;

typedef struct {
    int limit; /* of solutions to count; 0 not to solve them */
    void (*study)(Attempt *attempt, Insight *insight); /* on any thread; may be NULL */
    bool (*give)(void *state, const Attempt *attempt, const Insight *insight, Sink *rows,
                 Error *error);
    void *state;
    /* Adds a picture of a single proper puzzle for a terminal, instead of its row; may be NULL. */
    void (*sketch)(const Attempt *attempt, Buffer *screen);
} Survey;

/* If it solves them, an improper puzzle makes the answer no. */
bool survey_run(ToolCall *call, const Survey *survey, Error *error);

/* Notes two digits that clash, if there are any, in the puzzle of that number. */
bool note_clash(Context *context, const Grid *puzzle, int64_t number);

#endif
