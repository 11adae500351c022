#include "ludex/sudoku/family.h"

static const NextStep puzzle_steps[] = {
    {.text = "Get a hint", .to = EXAMPLE("sudoku explain", FLAG("limit", "1"))},
    {.text = "Solve it step by step", .to.command = "sudoku explain"},
    {.text = "See the solution", .to.command = "sudoku solve"},
    {.text = "Print it with a title or pencil marks", .to.command = "draw sudoku"},
    {0},
};

/* It may have pencil marks, which the other tools do not take. */
static const NextStep in_progress_steps[] = {
    {.text = "Only a hint", .to = EXAMPLE("sudoku explain", FLAG("limit", "1"))},
    {.text = "Every step", .to = EXAMPLE("sudoku explain", FLAG("limit", ""))},
    {.text = "The candidates of each cell", .to.command = "sudoku candidates"},
    {0},
};

#define STEPS_OF_FIRST_PUZZLE                                                                      \
    .object = "puzzle", .steps = puzzle_steps, .steps_source = IN_FIRST_ROW

static const PageGuide pages[] = {
    {.name = "sudoku_", .steps = puzzle_steps},

    {.name = "sudoku explain",
     .task = "Get a hint, or every step",
     .fields = "givens",
     .columns = "step action reason technique",
     .picture = EXAMPLE("draw sudoku", FLAG("step", "1")),
     .steps = in_progress_steps},
    {.name = "sudoku solve",
     .task = "Solve a sudoku",
     .columns = "solutions solution",
     .picture.command = "draw sudoku",
     STEPS_OF_FIRST_PUZZLE},
    {.name = "sudoku rate",
     .task = "See how hard a sudoku is",
     .columns = "level hardest steps",
     .picture.command = "draw sudoku",
     STEPS_OF_FIRST_PUZZLE},
    {.name = "sudoku new",
     .task = "Make a booklet of new puzzles",
     .fields = "puzzles level symmetric",
     .columns = "level grade clues",
     .object = "puzzle",
     .picture.command = "draw sudoku",
     .picture_source = IN_EVERY_ROW,
     .picture_leads = true,
     .steps = STEPS({.text = "Make others", .to = EXAMPLE("sudoku new", FLAG("seed", ""))},
                    {.text = "Solve it step by step", .to.command = "sudoku explain"}),
     .steps_source = IN_FIRST_ROW,
     .needs_no_example = true,
     .draws_seed = true},
    {.name = "draw sudoku",
     .task = "Print your own puzzles",
     .fields = "title per-page captions candidates"},
    {.name = "sudoku grade",
     .task = "Find the hardest technique that a sudoku needs",
     .columns = "grade level clues puzzle solution",
     .picture.command = "draw sudoku",
     STEPS_OF_FIRST_PUZZLE},
    {.name = "sudoku candidates",
     .task = "Fill in the pencil marks",
     .picture = EXAMPLE("draw sudoku", SWITCH("candidates")),
     .steps = in_progress_steps},
    {.name = "sudoku identify",
     .task = "Find repeats in a collection",
     .columns = "same_as symmetries"},

    {.name = "sudoku_puzzles",
     .columns = "label grade clues",
     .object = "label",
     .picture = EXAMPLE("draw plot", FLAG("x", "clues"), FLAG("y", "grade_rank"))},
    {.name = "sudoku_levels", .object = "label"},
    {0},
};

const Guide sudoku_guide = {
    .keywords = "sudokus puzzle number place",
    .pages = pages,
    .grids = "puzzle solution canonical",
    .identifier = "sudoku grade",
};
