/* The tools that help with one puzzle, which may be in progress. */
#include "ludex/sudoku/tools.h"

#include "ludex/read/flags.h"
#include "ludex/sudoku/family.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/source.h"

#define PLAY_DETAILS                                                                               \
    PUZZLE_DETAILS "\nIt may be in progress, with pencil marks: a grid of candidates, SDX, 729 "   \
                   "characters, a line of HoDoKu, or the rows of 'sudoku candidates'."

static void note_no_solution(const ToolCall *call, const Play *play) {
    if (!note_clash(call->context, &play->givens, 1))
        context_note(call->context, "this puzzle has no solution, so no reasoning can finish it");
    if (!option_given(call->arguments, &givens_option))
        context_note(call->context,
                     "if some of its digits are yours, --givens PUZZLE names the wrong ones");
}

bool play_read_sound(ToolCall *call, Play *play, Grid *solution, bool *sound, Error *error) {
    PlayVerdict verdict = PLAY_SOUND;
    if (!source_play(call, play, error)) return false;
    if (!play_judge(call->context, play, solution, &verdict, error)) return false;
    *sound = verdict == PLAY_SOUND;
    if (verdict == PLAY_MANY_SOLUTIONS)
        context_note(call->context,
                     "this puzzle has several solutions, so no reasoning can finish it");
    if (verdict == PLAY_NO_SOLUTION) note_no_solution(call, play);
    return true;
}

static const Column explain_columns[] = {
    {"step", CELL_INTEGER, "The step's number, from 1"},
    {"technique", CELL_TEXT, "The simplest that applies; guess where none does"},
    {"action", CELL_TEXT, "r1c3=6 writes a digit in; r4c2-7 rubs a candidate out"},
    {"reason", CELL_TEXT, "Why, in words that can be checked on the grid"},
};

static bool run_explain(ToolCall *call, Error *error) {
    Play play;
    Grid solution;
    bool sound = false;
    if (!play_read_sound(call, &play, &solution, &sound, error)) return false;
    call->context->answer_is_no |= !sound;
    Pencil pencil;
    Hint hint;
    AUTO(buffer_free) Buffer action = {0};
    AUTO(buffer_free) Buffer reason = {0};
    bool guessed = false;
    play_pencil(&play, &pencil);
    for (int number = 1; sound && pencil.open > 0 && !call->rows->full; number++) {
        hint_find(&pencil, &solution, &hint);
        if (hint.method == METHOD_GUESS && !guessed)
            context_note(call->context, "no technique helps at step %d, so it goes on by a guess",
                         number);
        guessed |= hint.method == METHOD_GUESS;
        action.length = reason.length = 0;
        step_action(&hint.step, &action);
        hint_reason(&pencil, &hint, &reason);
        if (!buffer_check(&action, error) || !buffer_check(&reason, error)) return false;
        if (!SINK_ROW(call->rows, error, cell_integer(number), cell_text(method_name(hint.method)),
                      cell_buffer(&action), cell_buffer(&reason)))
            return false;
        step_take(&pencil, &hint.step);
    }
    return true;
}

const Tool sudoku_explain_tool = {
    .usage = {.name = "sudoku explain",
              .words = "PUZZLE",
              .least_words = 1,
              .most_words = CELLS,
              .summary = "Solve a puzzle step by step, as a person would.",
              .details = PLAY_DETAILS " --limit 1 is a hint.",
              .is_no = "the puzzle has no solution or several, or a mistake in it",
              .example = EXAMPLE("sudoku explain", FLAG("limit", "1"), WORD(WORKED_EXAMPLE)),
              .options = OPTIONS(&givens_option)},
    .reads_files = true,
    .sql_option = &encoding_option,
    .later_options = 1,
    TOOL_COLUMNS(explain_columns),
    .sql_words = 1,
    .run = run_explain,
};

static const Column candidates_columns[] = {
    {"cell", CELL_TEXT, "An open cell, r1c1 to r9c9"},
    {"candidates", CELL_INTEGER,
     "The digits that it may still hold, run together; NULL if there are none"},
};

static bool run_candidates(ToolCall *call, Error *error) {
    Play play;
    Grid solution;
    PlayVerdict verdict = PLAY_SOUND;
    if (!source_play(call, &play, error)) return false;
    if (play_has_begun(&play) && !play_judge(call->context, &play, &solution, &verdict, error))
        return false;
    if (verdict == PLAY_NO_SOLUTION) note_no_solution(call, &play);
    if (verdict == PLAY_MANY_SOLUTIONS)
        context_note(call->context,
                     "this puzzle has several solutions, so your work was not checked");
    call->context->answer_is_no |= verdict == PLAY_MISTAKEN || verdict == PLAY_NO_SOLUTION ||
                                   note_clash(call->context, &play.filled, 1);
    Pencil pencil;
    play_pencil(&play, &pencil);
    if (call->screen && !play.guessed_digits)
        grid_draw(&play.filled, pencil.candidates, call->screen);
    for (int cell = 0; cell < CELLS; cell++) {
        if (play.filled.digit[cell]) continue;
        int64_t digits = 0;
        for (unsigned left = pencil.candidates[cell]; left; left &= left - 1)
            digits = 10 * digits + __builtin_ctz(left) + 1;
        const char name[] = {'r', (char)('1' + cell / NINE), 'c', (char)('1' + cell % NINE), '\0'};
        if (!SINK_ROW(call->rows, error, cell_text(name),
                      digits ? cell_integer(digits) : cell_null()))
            return false;
    }
    return true;
}

const Tool sudoku_candidates_tool = {
    .usage = {.name = "sudoku candidates",
              .words = "PUZZLE",
              .least_words = 1,
              .most_words = CELLS,
              .summary = "List the candidates of each open cell.",
              .details = PLAY_DETAILS,
              .example = EXAMPLE("sudoku candidates", WORD(WORKED_EXAMPLE)),
              .options = OPTIONS(&givens_option)},
    .reads_files = true,
    .sql_option = &encoding_option,
    .later_options = 1,
    TOOL_COLUMNS(candidates_columns),
    .sql_words = 1,
    .run = run_candidates,
};
