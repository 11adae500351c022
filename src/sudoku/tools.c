/* `ludex sudoku ...`: from arguments to the methods, and from their results to rows. */
#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number_format.h"
#include "ludex/read/flags.h"
#include "ludex/rows/table.h"
#include "ludex/sudoku/family.h"
#include "ludex/sudoku/invent.h"
#include "ludex/sudoku/reason.h"
#include "ludex/sudoku/solve_fast.h"
#include "ludex/sudoku/source.h"

#define PUZZLE_DETAILS                                                                             \
    "A puzzle is 81 cells, row by row, with . 0 - * _ or x for a blank; or a label in the "        \
    "catalog; or a file, which may "                                                               \
    "have a puzzle on each line or as grids, with titles, ids and solutions beside them."

enum { CHUNK = 512, TASKS_PER_ROUND = 16 * JOB_WINDOW, MOST_NAMED = 5 };

/* Puzzles stream through a ring of chunks: each is refilled as soon as its rows are given. */
typedef struct {
    ToolCall *call;
    PuzzleSource source;
    bool grading, drained;
    atomic_bool verdict_only; /* no more rows are wanted, so grades are not either */
    int limit;
    struct {
        Attempt *attempts;
        size_t count, capacity;
    } chunks[JOB_WINDOW];
    int64_t puzzles, improper, clashes;
    Attempt first;
} Stream;

static bool note_clash(Context *context, const Grid *puzzle, int64_t number) {
    int a = 0, b = 0;
    if (!grid_clash(puzzle, &a, &b)) return false;
    context_note(context,
                 "puzzle %s has no solution: the givens r%dc%d and r%dc%d clash, both being %d",
                 with_commas(number).text, a / NINE + 1, a % NINE + 1, b / NINE + 1, b % NINE + 1,
                 puzzle->digit[a]);
    return true;
}

static bool refill(Stream *stream, size_t slot, Error *error) {
    size_t *count = &stream->chunks[slot].count;
    for (*count = 0; *count < CHUNK && !stream->drained; *count += !stream->drained) {
        bool got = false;
        if (!grow(&stream->chunks[slot].attempts, &stream->chunks[slot].capacity, *count + 1,
                  sizeof(Attempt), error) ||
            !source_next(&stream->source, &stream->chunks[slot].attempts[*count].puzzle, &got,
                         error))
            return false;
        stream->drained = !got;
    }
    return true;
}

static bool solve_chunk(void *state, size_t task, Error *error) {
    Stream *stream = state;
    Attempt *attempts = stream->chunks[task % JOB_WINDOW].attempts;
    const size_t count = stream->chunks[task % JOB_WINDOW].count;
    if (count > 0 && !solve_many(stream->call->context, vectors_available(), attempts, count,
                                 stream->limit, error))
        return false;
    for (size_t i = 0; stream->grading && !stream->verdict_only && i < count; i++)
        attempt_grade(&attempts[i]);
    return true;
}

static bool give_solution(const Attempt *attempt, Sink *rows, Error *error) {
    const bool unique = attempt->solutions == 1;
    const GridText puzzle = grid_format(&attempt->puzzle),
                   solution = grid_format(unique ? &attempt->solution : &attempt->puzzle);
    return SINK_ROW(rows, error, cell_span((Span){puzzle.text, CELLS}),
                    cell_integer(attempt->solutions),
                    unique ? cell_span((Span){solution.text, CELLS}) : cell_null());
}

static bool give_chunk(void *state, size_t task, Error *error) {
    Stream *stream = state;
    for (size_t i = 0; i < stream->chunks[task % JOB_WINDOW].count; i++) {
        const Attempt *attempt = &stream->chunks[task % JOB_WINDOW].attempts[i];
        if (stream->puzzles++ == 0) stream->first = *attempt;
        stream->improper += attempt->solutions != 1;
        stream->call->context->answer_is_no |= attempt->solutions != 1;
        if (attempt->solutions == 0 && stream->clashes < MOST_NAMED)
            stream->clashes += note_clash(stream->call->context, &attempt->puzzle, stream->puzzles);
        if (stream->call->rows->full) continue;
        if (!(stream->grading ? attempt_row : give_solution)(attempt, stream->call->rows, error))
            return false;
    }
    stream->verdict_only = stream->call->rows->full;
    return refill(stream, task % JOB_WINDOW, error);
}

static bool run_stream(ToolCall *call, bool grading, int limit, Error *error) {
    Stream stream = {.call = call, .source = {.call = call}, .grading = grading, .limit = limit};
    size_t filled = 0;
    bool ok = true;
    while (ok && filled < JOB_WINDOW && !stream.drained) ok = refill(&stream, filled++, error);
    while (ok && stream.chunks[0].count > 0)
        ok = job_run(call->context,
                     &(Job){.tasks = stream.drained ? filled : TASKS_PER_ROUND,
                            .state = &stream,
                            .work = solve_chunk,
                            .collect = give_chunk,
                            .brief = true},
                     error);
    source_close(&stream.source);
    for (size_t i = 0; i < JOB_WINDOW; i++) free(stream.chunks[i].attempts);
    if (ok && stream.improper > 0)
        context_note(call->context, "improper, with no solution or several: %s of %s",
                     with_commas(stream.improper).text, with_commas(stream.puzzles).text);
    if (ok && call->screen && stream.puzzles == 1 && stream.improper == 0) {
        grid_draw(grading ? &stream.first.puzzle : &stream.first.solution, NULL, call->screen);
        if (grading)
            buffer_printf(call->screen, "%s: %d clues, %s (rung %d of %d)\n",
                          grid_label(&stream.first.puzzle).text, grid_clues(&stream.first.puzzle),
                          grade_name(&stream.first), stream.first.grade, SEARCH);
    }
    return ok;
}

static const Option max_solutions_option = {.name = "max-solutions",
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

static bool run_solve(ToolCall *call, Error *error) {
    return run_stream(call, false, (int)option_integer(call->arguments, &max_solutions_option),
                      error);
}

static const Tool solve_tool = {
    .usage = {.name = "sudoku solve",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Solve puzzles, and prove each solution unique.",
              .details = PUZZLE_DETAILS
              " It exits 1 if any puzzle is improper, after giving all the rows.",
              .example = "ludex sudoku solve " WORKED_EXAMPLE,
              .options = OPTIONS(&max_solutions_option, &skip_bad_option)},
    .reads_files = true,
    .sql_option = &encoding_option,
    TOOL_COLUMNS(solve_columns),
    .sql_words = 1,
    .run = run_solve,
};

static const Column grade_columns[] = {
    {"label", CELL_TEXT, "sudoku_ and the FNV-1a hash of the puzzle"},
    {"puzzle", CELL_TEXT, "Its 81 cells, with dots for blanks"},
    {"solution", CELL_TEXT, "The solution; NULL unless there is just one"},
    {"clues", CELL_INTEGER, "How many cells are given"},
    {"grade", CELL_TEXT, "The hardest technique that it needs; or search, no_solution or multiple"},
    {"grade_rank", CELL_INTEGER, "That grade's rung, 1 to 15; NULL if it is improper"},
};

static bool run_grade(ToolCall *call, Error *error) { return run_stream(call, true, 2, error); }

static const Tool grade_tool = {
    .usage = {.name = "sudoku grade",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Grade puzzles by the hardest technique that they need.",
              .details = PUZZLE_DETAILS " With --into it catalogs your collection. It exits 1 if "
                                        "any puzzle is improper, after giving all the rows.",
              .example = "ludex sudoku grade " WORKED_EXAMPLE,
              .options = OPTIONS(&skip_bad_option)},
    .reads_files = true,
    .sql_option = &encoding_option,
    TOOL_COLUMNS(grade_columns),
    .sql_words = 1,
    .run = run_grade,
};

static const Column explain_columns[] = {
    {"step", CELL_INTEGER, "The step's number, from 1"},
    {"technique", CELL_TEXT, "The simplest that applies; guess where none does"},
    {"action", CELL_TEXT, "r1c3=6 writes a digit in; r4c2-7 rubs a candidate out"},
    {"reason", CELL_TEXT, "Why, in words that can be checked on the grid"},
};

static bool run_explain(ToolCall *call, Error *error) {
    Attempt attempt;
    if (!source_single(call, &attempt.puzzle, error) ||
        !solve_many(call->context, vectors_available(), &attempt, 1, 2, error))
        return false;
    if (attempt.solutions != 1) {
        if (!note_clash(call->context, &attempt.puzzle, 1))
            context_note(call->context, "this puzzle has %s, so no reasoning can finish it",
                         attempt.solutions ? "several solutions" : "no solution");
        call->context->answer_is_no = true;
        return true;
    }
    Pencil pencil;
    Step step;
    Buffer action = {0}, reason = {0};
    bool ok = true, guessed = false;
    pencil_in(&pencil, &attempt.puzzle);
    for (int number = 1; ok && pencil.open > 0 && !call->rows->full;
         number++, step_take(&pencil, &step)) {
        step_find(&pencil, &attempt.solution, &step);
        if (step.rung == SEARCH && !guessed)
            context_note(call->context, "the ladder stalls at step %d, and goes on by a guess",
                         number);
        guessed |= step.rung == SEARCH;
        action.length = reason.length = 0;
        step_action(&step, &action);
        step_reason(&pencil, &step, &reason);
        ok = buffer_check(&action, error) && buffer_check(&reason, error) &&
             SINK_ROW(call->rows, error, cell_integer(number),
                      cell_text(step.rung == SEARCH ? "guess" : techniques[step.rung].name),
                      cell_buffer(&action), cell_buffer(&reason));
    }
    buffer_free(&action);
    buffer_free(&reason);
    return ok;
}

static const Tool explain_tool = {
    .usage = {.name = "sudoku explain",
              .words = "PUZZLE",
              .least_words = 1,
              .most_words = 1,
              .summary = "Solve a puzzle step by step, as a person would.",
              .details =
                  PUZZLE_DETAILS " --limit 1 is a hint. It exits 1 if the puzzle is improper.",
              .example = "ludex sudoku explain --limit 1 " WORKED_EXAMPLE},
    .reads_files = true,
    .sql_option = &encoding_option,
    TOOL_COLUMNS(explain_columns),
    .sql_words = 1,
    .run = run_explain,
};

static const Column candidates_columns[] = {
    {"cell", CELL_TEXT, "An open cell, r1c1 to r9c9"},
    {"candidates", CELL_INTEGER,
     "The digits that its row, column and box lack, run together; NULL if there are none"},
};

static bool run_candidates(ToolCall *call, Error *error) {
    Grid puzzle;
    Pencil pencil;
    if (!source_single(call, &puzzle, error)) return false;
    call->context->answer_is_no |= note_clash(call->context, &puzzle, 1);
    pencil_in(&pencil, &puzzle);
    if (call->screen) grid_draw(&puzzle, pencil.candidates, call->screen);
    for (int cell = 0; cell < CELLS; cell++) {
        int64_t digits = 0;
        for (unsigned left = pencil.candidates[cell]; left; left &= left - 1)
            digits = 10 * digits + __builtin_ctz(left) + 1;
        const char name[] = {'r', (char)('1' + cell / NINE), 'c', (char)('1' + cell % NINE), '\0'};
        if (!puzzle.digit[cell] && !SINK_ROW(call->rows, error, cell_text(name),
                                             digits ? cell_integer(digits) : cell_null()))
            return false;
    }
    return true;
}

static const Tool candidates_tool = {
    .usage = {.name = "sudoku candidates",
              .words = "PUZZLE",
              .least_words = 1,
              .most_words = 1,
              .summary = "List the candidates of each open cell.",
              .details = PUZZLE_DETAILS,
              .example = "ludex sudoku candidates " WORKED_EXAMPLE},
    .reads_files = true,
    .sql_option = &encoding_option,
    TOOL_COLUMNS(candidates_columns),
    .sql_words = 1,
    .run = run_candidates,
};

static const Option grade_option = {.name = "grade",
                                    .kind = OPTION_CHOICE,
                                    .value = GRADE_NAMES,
                                    .help = "only puzzles of this grade"};
static const Option puzzles_option = {.name = "puzzles",
                                      .kind = OPTION_INTEGER,
                                      .value = "N",
                                      .preset = "1",
                                      .least = 1,
                                      .most = MAX_NEW,
                                      .help = "how many to make"};
static const Option symmetric_option = {.name = "symmetric",
                                        .help = "the pattern of clues is the same upside down"};

/* A condition on the column grade keeps the seed's own puzzle, if that meets it. */
static bool prefer_ungraded(Context *context, Commission *commission, Error *error) {
    Commission ungraded = *commission;
    ungraded.grade = ANY_GRADE;
    Lexicon made = {0};
    Table one = table_new();
    const bool ok = sink_begin(&one.sink, grade_columns, COUNT_OF(grade_columns), error) &&
                    invent_sudoku(context, ungraded, &made, &one.sink, error);
    if (ok && as_integer(table_cell(&one, 0, "grade_rank")) == commission->grade)
        *commission = ungraded;
    table_free(&one);
    lexicon_free(&made);
    return ok;
}

static bool run_new(ToolCall *call, Error *error) {
    Commission commission = {.grade = option_choice(call->arguments, &grade_option) + 1,
                             .count = (int)option_integer(call->arguments, &puzzles_option),
                             .symmetric = option_given(call->arguments, &symmetric_option),
                             .seed = tool_fresh_seed(call)};
    if (call->arguments->presets && !prefer_ungraded(call->context, &commission, error))
        return false;
    Lexicon made = {0};
    Table one = table_new();
    const bool shown = call->screen && commission.count == 1;
    const bool ok =
        (!shown || sink_begin(&one.sink, grade_columns, COUNT_OF(grade_columns), error)) &&
        invent_sudoku(call->context, commission, &made, shown ? &one.sink : call->rows, error);
    Grid puzzle;
    if (ok && shown && grid_from_text(as_text(one.cells[1]), &puzzle)) {
        grid_draw(&puzzle, NULL, call->screen);
        buffer_printf(call->screen, "%d clues, %s\n%s\n", grid_clues(&puzzle),
                      as_text(one.cells[4]), as_text(one.cells[1]));
    }
    table_free(&one);
    lexicon_free(&made);
    return ok;
}

static const Tool new_tool = {
    .usage = {.name = "sudoku new",
              .words = "",
              .summary = "Make proper puzzles of any grade, with no clue to spare.",
              .example = "ludex sudoku new --grade x_wing --symmetric --seed 7",
              .options = OPTIONS(&grade_option, &puzzles_option, &seed_option, &symmetric_option)},
    TOOL_COLUMNS(grade_columns),
    .column_options = OPTIONS(&grade_option),
    .sample_option = &puzzles_option,
    .run = run_new,
};

const Tool *const sudoku_tools[] = {&solve_tool,      &grade_tool, &explain_tool,
                                    &candidates_tool, &new_tool,   NULL};
