#include "ludex/sudoku/tool_new.h"

#include "ludex/rows/table.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/invent.h"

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

static const Option level_option = {.name = "level",
                                    .kind = OPTION_CHOICE,
                                    .value = LEVEL_NAMES,
                                    .help =
                                        "only puzzles of this level, as 'sudoku rate' gives it"};
static const Option clues_option = {
    .name = "clues",
    .kind = OPTION_INTEGER,
    .value = "N",
    .least = 20,
    .most = CELLS - 1,
    .help = "just so many clues, even if fewer would do; beginners want 36 or more"};

static bool check_level(const Commission *commission, Error *error) {
    if (commission->grade == ANY_GRADE || !commission->levels) return true;
    const Level level = level_of((Method)commission->grade);
    const unsigned possible =
        commission->grade == SEARCH ? 1U << LEVEL_EXPERT | 1U << LEVEL_EXTREME : 1U << level;
    return (commission->levels & possible) ||
           FAIL(error, "--grade %s is of the level %s%s; give just one of --grade and --level",
                techniques[commission->grade].name, level_name(level),
                commission->grade == SEARCH ? " or extreme" : "");
}

/* A condition on the column grade keeps the seed's own puzzle, if that meets it. */
static bool prefer_ungraded(Context *context, Commission *commission, Error *error) {
    Commission ungraded = *commission;
    ungraded.grade = ANY_GRADE;
    Lexicon made = {0};
    Table one = table_new();
    const bool ok = sink_begin(&one.sink, puzzle_columns, COUNT_OF(puzzle_columns), error) &&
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
                             .clues = (int)option_integer(call->arguments, &clues_option)};
    if (option_given(call->arguments, &level_option))
        commission.levels = 1U << option_choice(call->arguments, &level_option);
    if (!check_level(&commission, error)) return false;
    commission.seed = tool_fresh_seed(call);
    if (call->arguments->presets && !prefer_ungraded(call->context, &commission, error))
        return false;
    Lexicon made = {0};
    Table one = table_new();
    const bool shown = call->screen && commission.count == 1;
    const bool ok =
        (!shown || sink_begin(&one.sink, puzzle_columns, COUNT_OF(puzzle_columns), error)) &&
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

const Tool sudoku_new_tool = {
    .usage = {.name = "sudoku new",
              .words = "",
              .summary = "Make new puzzles, each with one solution, of any level or grade.",
              .details = "Without --clues, no clue can be taken away and leave one solution.",
              .example = "ludex sudoku new --grade x_wing --symmetric --seed 7",
              .options = OPTIONS(&grade_option, &puzzles_option, &seed_option, &symmetric_option,
                                 &level_option, &clues_option)},
    TOOL_COLUMNS(puzzle_columns),
    .column_options = OPTIONS(&grade_option),
    .sample_option = &puzzles_option,
    .run = run_new,
};
