/* The tools of `ludex sudoku` that take any number of puzzles, and the list of them all. */
#include "ludex/sudoku/tools.h"
#include "ludex/base/number.h"
#include "ludex/read/flags.h"
#include "ludex/sudoku/family.h"
#include "ludex/sudoku/source.h"

#define NOT_ALL_SOLVED "any puzzle has no solution or several, after giving all the rows"

static const Option max_solutions_option = {.name = "max-solutions",
                                            .label = "Most solutions",
                                            .kind = OPTION_INTEGER,
                                            .value = "N",
                                            .preset = "2",
                                            .least = 2,
                                            .most = 100000000,
                                            .help = "stop counting at this many"};

static const Column solve_columns[] = {
    {"puzzle", CELL_TEXT, "Its 81 cells, with dots for blanks"},
    {"solutions", CELL_INTEGER, "How many solutions it has, up to --max-solutions"},
    {"solution", CELL_TEXT, "The solution; NULL unless there is just one"},
};

static bool give_solution(void *state, const Attempt *attempt, const Insight *insight, Sink *rows,
                          Error *error) {
    (void)state, (void)insight;
    const bool unique = attempt->solutions == 1;
    const GridText puzzle = grid_format(&attempt->puzzle),
                   solution = grid_format(unique ? &attempt->solution : &attempt->puzzle);
    return SINK_ROW(rows, error, cell_span((Span){puzzle.text, CELLS}),
                    cell_integer(attempt->solutions),
                    unique ? cell_span((Span){solution.text, CELLS}) : cell_null());
}

static void sketch_solution(const Attempt *attempt, Buffer *screen) {
    grid_draw(&attempt->solution, NULL, screen);
}

static bool run_solve(ToolCall *call, Error *error) {
    const int limit = (int)option_integer(call->arguments, &max_solutions_option);
    const Survey survey = {.limit = limit, .give = give_solution, .sketch = sketch_solution};
    return survey_run(call, &survey, error);
}

static const Tool solve_tool = {
    .usage = {.name = "sudoku solve",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Solve puzzles, and prove each solution unique.",
              .details = PUZZLE_DETAILS,
              .is_no = NOT_ALL_SOLVED,
              .example = EXAMPLE("sudoku solve", WORD(WORKED_EXAMPLE)),
              .options = OPTIONS(&max_solutions_option, &skip_bad_option)},
    .reads_files = true,
    .sql_option = &encoding_option,
    TOOL_COLUMNS(solve_columns),
    .sql_words = 1,
    .run = run_solve,
};

static void study_grade(Attempt *attempt, Insight *insight) {
    (void)insight;
    attempt_grade(attempt);
}

static bool give_grade(void *state, const Attempt *attempt, const Insight *insight, Sink *rows,
                       Error *error) {
    (void)state, (void)insight;
    return attempt_row(attempt, rows, error);
}

static void sketch_grade(const Attempt *attempt, Buffer *screen) {
    grid_draw(&attempt->puzzle, NULL, screen);
    buffer_printf(screen, "%s: %d clues, %s (grade %d of %d)\n", grid_label(&attempt->puzzle).text,
                  grid_clues(&attempt->puzzle), grade_name(attempt), attempt->grade, SEARCH);
}

static bool run_grade(ToolCall *call, Error *error) {
    const Survey survey = {
        .limit = 2, .study = study_grade, .give = give_grade, .sketch = sketch_grade};
    return survey_run(call, &survey, error);
}

static const Tool grade_tool = {
    .usage = {.name = "sudoku grade",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Grade puzzles by the hardest technique that they need.",
              .details = PUZZLE_DETAILS,
              .is_no = NOT_ALL_SOLVED,
              .example = EXAMPLE("sudoku grade", WORD(WORKED_EXAMPLE)),
              .options = OPTIONS(&skip_bad_option)},
    .reads_files = true,
    .sql_option = &encoding_option,
    TOOL_COLUMNS_AND_EXTRAS(puzzle_columns, 1),
    .sql_words = 1,
    .run = run_grade,
};

static const Column rate_columns[] = {
    {"puzzle", CELL_TEXT, "Its 81 cells, with dots for blanks"},
    {"level", CELL_TEXT, "easy, medium, hard, expert or extreme; or no_solution or multiple"},
    {"hardest", CELL_TEXT, "The hardest technique in its explanation"},
    {"steps", CELL_INTEGER, "How many steps that explanation has"},
};

static void study_rating(Attempt *attempt, Insight *insight) {
    if (attempt->solutions == 1) insight->rating = attempt_rate(attempt);
}

static bool give_rating(void *state, const Attempt *attempt, const Insight *insight, Sink *rows,
                        Error *error) {
    (void)state;
    const GridText puzzle = grid_format(&attempt->puzzle);
    if (attempt->solutions != 1)
        return SINK_ROW(rows, error, cell_text(puzzle.text), cell_text(grade_name(attempt)),
                        cell_null(), cell_null());
    const Rating rating = insight->rating;
    return SINK_ROW(rows, error, cell_text(puzzle.text),
                    cell_text(level_name(level_of(rating.hardest))),
                    cell_text(rating.steps > 0 ? method_name(rating.hardest) : NULL),
                    cell_integer(rating.steps));
}

static bool run_rate(ToolCall *call, Error *error) {
    const Survey survey = {.limit = 2, .study = study_rating, .give = give_rating};
    return survey_run(call, &survey, error);
}

static const Tool rate_tool = {
    .usage = {.name = "sudoku rate",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Give each puzzle a level, from easy to extreme.",
              .details = "An easy puzzle needs only singles; a medium one, locked candidates, "
                         "pairs or triples; a hard one, fish, quads or wings; an expert one, "
                         "chains; and an extreme one, more than chains.\n" PUZZLE_DETAILS,
              .is_no = NOT_ALL_SOLVED,
              .example = EXAMPLE("sudoku rate", WORD(WORKED_EXAMPLE)),
              .options = OPTIONS(&skip_bad_option)},
    .reads_files = true,
    TOOL_COLUMNS(rate_columns),
    .sql_words = 1,
    .run = run_rate,
};

static const Column identify_columns[] = {
    {"puzzle", CELL_TEXT, "Its 81 cells, with dots for blanks"},
    {"canonical", CELL_TEXT, "The form that it shares with all its disguises"},
    {"symmetries", CELL_INTEGER,
     "How many ways of moving its rows and columns leave it the same, up to renaming the digits"},
    {"same_as", CELL_INTEGER,
     "The number, from 1, of the first earlier puzzle with that form; else NULL"},
};

static void study_form(Attempt *attempt, Insight *insight) {
    insight->canonical = grid_canonical(&attempt->puzzle);
}

static bool give_form(void *state, const Attempt *attempt, const Insight *insight, Sink *rows,
                      Error *error) {
    const Canonical *canonical = &insight->canonical;
    int64_t same_as = 0;
    if (!repeats_add(state, canonical, &same_as, error)) return false;
    const GridText puzzle = grid_format(&attempt->puzzle), least = grid_format(&canonical->grid);
    return SINK_ROW(rows, error, cell_text(puzzle.text), cell_text(least.text),
                    cell_integer(canonical->symmetries),
                    same_as ? cell_integer(same_as) : cell_null());
}

static bool run_identify(ToolCall *call, Error *error) {
    AUTO(repeats_free) Repeats repeats = {0};
    const Survey survey = {.study = study_form, .give = give_form, .state = &repeats};
    if (!survey_run(call, &survey, error)) return false;
    if (repeats.puzzles > 1)
        context_note(call->context, "puzzles that repeat an earlier one: %s of %s%s",
                     with_commas(repeats.puzzles - repeats.forms.count).text,
                     call->rows->full ? "the first " : "", with_commas(repeats.puzzles).text);
    return true;
}

static const Tool identify_tool = {
    .usage = {.name = "sudoku identify",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Find the puzzles that are another in disguise.",
              .details = "A disguise renames the digits, turns or flips the grid, or swaps rows or "
                         "columns without breaking up a box.\n" PUZZLE_DETAILS,
              .example = EXAMPLE("sudoku identify", WORD(WORKED_EXAMPLE)),
              .options = OPTIONS(&skip_bad_option)},
    .reads_files = true,
    TOOL_COLUMNS(identify_columns),
    .sql_words = 1,
    .run = run_identify,
};

const Tool *const sudoku_tools[] = {&solve_tool,          &grade_tool,
                                    &rate_tool,           &identify_tool,
                                    &sudoku_explain_tool, &sudoku_candidates_tool,
                                    &sudoku_new_tool,     NULL};
