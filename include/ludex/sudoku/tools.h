/* What the tools of `ludex sudoku` share. Some take one puzzle, which may be in progress; the
 * others survey any number, which are worked on by all threads and answered in their order. */
#ifndef LUDEX_SUDOKU_TOOLS_H
#define LUDEX_SUDOKU_TOOLS_H

#include "ludex/family/tool.h"
#include "ludex/sudoku/canonical.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/play.h"

extern const Tool sudoku_explain_tool, sudoku_candidates_tool, sudoku_new_tool;

/* Reads the call's puzzle. If no reasoning can finish it, notes say why, and `sound` is false. */
bool play_read_sound(ToolCall *call, Play *play, Grid *solution, bool *sound, Error *error);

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

/* The columns of `sudoku grade` and `sudoku new`, and a graded attempt as a row of them. */
extern const Column puzzle_columns[7];
bool attempt_row(const Attempt *attempt, Sink *rows, Error *error);

/* Notes two digits that clash, if there are any, in the puzzle of that number. */
bool note_clash(Context *context, const Grid *puzzle, int64_t number);

#endif
