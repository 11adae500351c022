/* `ludex sudoku new`. */
#include "ludex/sudoku/tools.h"

#include "ludex/sudoku/invent.h"

static const Option grade_option = {.name = "grade",
                                    .kind = OPTION_CHOICE,
                                    .value = GRADE_NAMES,
                                    .help = "only puzzles of this grade"};
static const Option puzzles_option = {
    .name = "puzzles",
    .label = "How many puzzles",
    .kind = OPTION_INTEGER,
    .value = "N",
    .preset = "1",
    .least = 1,
    .most = MAX_NEW,
    .help = "how many to make; with several levels, otherwise one of each"};
static const Option symmetric_option = {.name = "symmetric",
                                        .label = "Symmetric clues",
                                        .help = "the pattern of clues is the same upside down"};
static const Option level_option = {.name = "level",
                                    .kind = OPTION_CHOICES,
                                    .value = LEVEL_NAMES,
                                    .help = "only puzzles of this level; several, as in "
                                            "easy,medium,hard, share the puzzles in that order"};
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
    if (commission->levels & possible) return true;
    return FAIL(error, "--grade %s is of the level %s%s; give just one of --grade and --level",
                techniques[commission->grade].name, level_name(level),
                commission->grade == SEARCH ? " or extreme" : "");
}

static bool give_puzzle(void *rows, const Attempt *puzzle, Error *error) {
    return attempt_row(puzzle, rows, error);
}

static bool keep_puzzle(void *kept, const Attempt *puzzle, Error *error) {
    (void)error;
    *(Attempt *)kept = *puzzle;
    return true;
}

/* The first puzzle that the commission would give. */
static bool invent_one(Context *context, Commission commission, Attempt *one, Error *error) {
    AUTO(lexicon_free) Lexicon made = {0};
    commission.count = 1;
    commission.take = keep_puzzle;
    commission.taker = one;
    commission.enough = NULL;
    return invent_sudoku(context, commission, &made, error);
}

/* The first levels get one more where the puzzles do not share out evenly. */
static bool share_among_levels(ToolCall *call, Commission commission, int levels, Error *error) {
    const Arguments *arguments = call->arguments;
    if (option_given(arguments, &grade_option))
        return FAIL(error,
                    "a --grade has its own level, so it does not go with several in --level");
    const int total = option_given(arguments, &puzzles_option) ? commission.count : levels;
    if (total < levels)
        return FAIL(error, "--level has %d levels, so --puzzles must be %d or more", levels,
                    levels);
    commission.grade = ANY_GRADE; /* in SQL, a condition on the grade then picks among them */
    commission.seed = tool_fresh_seed(call);
    AUTO(lexicon_free) Lexicon made = {0};
    for (int nth = 0; nth < levels; nth++) {
        commission.levels = 1U << option_nth_choice(arguments, &level_option, nth);
        commission.count = total / levels + (nth < total % levels);
        if (!invent_sudoku(call->context, commission, &made, error)) return false;
    }
    return true;
}

static bool run_new(ToolCall *call, Error *error) {
    Commission commission = {.grade = option_choice(call->arguments, &grade_option) + 1,
                             .count = (int)option_integer(call->arguments, &puzzles_option),
                             .symmetric = option_given(call->arguments, &symmetric_option),
                             .clues = (int)option_integer(call->arguments, &clues_option),
                             .take = give_puzzle,
                             .taker = call->rows,
                             .enough = &call->rows->full};
    int levels = 0;
    while (option_nth_choice(call->arguments, &level_option, levels) >= 0) levels++;
    if (levels > 1) return share_among_levels(call, commission, levels, error);
    commission.levels = (unsigned)option_list(call->arguments, &level_option);
    if (!check_level(&commission, error)) return false;
    commission.seed = tool_fresh_seed(call);
    Attempt one = {0};
    /* In SQL, a condition on the column grade keeps the seed's own puzzle, if that meets it. */
    if (call->arguments->presets) {
        Commission ungraded = commission;
        ungraded.grade = ANY_GRADE;
        if (!invent_one(call->context, ungraded, &one, error)) return false;
        if (one.grade == commission.grade) commission = ungraded;
    }
    AUTO(lexicon_free) Lexicon made = {0};
    if (!call->screen || commission.count > 1)
        return invent_sudoku(call->context, commission, &made, error);
    if (!invent_one(call->context, commission, &one, error)) return false;
    grid_draw(&one.puzzle, NULL, call->screen);
    buffer_printf(call->screen, "%d clues, %s\n%s\n", grid_clues(&one.puzzle), grade_name(&one),
                  grid_format(&one.puzzle).text);
    return true;
}

const Tool sudoku_new_tool = {
    .usage = {.name = "sudoku new",
              .words = "",
              .summary = "Make new puzzles, each with one solution, of any level or grade.",
              .details = "Without --clues, no clue can be taken away and leave one solution.",
              .example = EXAMPLE("sudoku new", FLAG("grade", "x_wing"), SWITCH("symmetric"),
                                 FLAG("seed", "7")),
              .options = OPTIONS(&grade_option, &puzzles_option, &seed_option, &symmetric_option,
                                 &level_option, &clues_option)},
    TOOL_COLUMNS_AND_EXTRAS(puzzle_columns, 1),
    .column_options = OPTIONS(&grade_option),
    .sample_option = &puzzles_option,
    .run = run_new,
};
