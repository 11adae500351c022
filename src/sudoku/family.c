#include "ludex/sudoku/family.h"

#include "ludex/base/number.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/invent.h"
#include "ludex/sudoku/solve.h"
#include "ludex/sudoku/verify.h"

static const Option sample_size_option = {.name = "puzzles",
                                          .kind = OPTION_INTEGER,
                                          .value = "N",
                                          .preset = "2000",
                                          .least = 1,
                                          .most = MAX_NEW,
                                          .help = "how many puzzles the sample has"};

static const Option sample_seed_option = {.name = "seed",
                                          .kind = OPTION_INTEGER,
                                          .value = "S",
                                          .preset = "1",
                                          .most = INT64_MAX,
                                          .help = "the same seed gives the same sample"};

/* How many puzzles of each grade a sample of this size is sure to have. */
static int sample_quota(int size) {
    enum { MOST_PER_GRADE = 5 };
    const int share = (size - 1) / SEARCH; /* one puzzle is the worked example */
    return share < MOST_PER_GRADE ? share : MOST_PER_GRADE;
}

static bool plan_sample(const Arguments *arguments, Plan *plan, Error *error) {
    enum { BYTES_PER_PUZZLE = 280 };
    const int size = (int)option_integer(arguments, &sample_size_option);
    plan->bytes = (double)size * BYTES_PER_PUZZLE;
    buffer_printf(&plan->completeness,
                  "A sample of %s puzzles, not a complete list: the worked example, %d of each "
                  "grade, and the rest as they came by chance.",
                  with_commas(size).text, sample_quota(size));
    return buffer_check(&plan->completeness, error);
}

static bool store_puzzle(void *taker, const Attempt *attempt, Error *error) {
    Store *store = taker;
    const GridText label = grid_label(&attempt->puzzle), puzzle = grid_format(&attempt->puzzle),
                   solution = grid_format(&attempt->solution);
    const Rating rating = attempt_rate(attempt);
    return STORE_ROW(
        store, "sudoku_puzzle_rows", error, {"label", cell_text(label.text)},
        {"puzzle", cell_text(puzzle.text)}, {"solution", cell_text(solution.text)},
        {"clues", cell_integer(grid_clues(&attempt->puzzle))},
        {"grade", cell_text(grade_name(attempt))}, {"grade_rank", cell_integer(attempt->grade)},
        {"level", cell_text(level_name(level_of(rating.hardest)))},
        {"hardest", cell_text(method_name(rating.hardest))}, {"steps", cell_integer(rating.steps)});
}

static bool generate_sample(Context *context, const Arguments *arguments, Store *store,
                            Error *error) {
    const int size = (int)option_integer(arguments, &sample_size_option);
    const int quota = sample_quota(size);
    Attempt example = {0};
    grid_from_text(WORKED_EXAMPLE, &example.puzzle);
    if (!solve_many(context, vectors_available(), &example, 1, 2, error)) return false;
    attempt_grade(&example);
    if (!store_puzzle(store, &example, error)) return false;
    AUTO(lexicon_free) Lexicon made = {0};
    for (int grade = ANY_GRADE; grade <= SEARCH; grade++) {
        const Commission commission = {
            .grade = grade,
            .count = grade == ANY_GRADE ? size - 1 - SEARCH * quota : quota,
            .seed = (uint64_t)option_integer(arguments, &sample_seed_option),
            .take = store_puzzle,
            .taker = store};
        if (!invent_sudoku(context, commission, &made, error)) return false;
    }
    return true;
}

static bool sudoku_verify(Audit *audit, const Arguments *arguments, Error *error) {
    const int size = (int)option_integer(arguments, &sample_size_option);
    return verify_sample(audit, size, sample_quota(size), error);
}

static void sketch_puzzle(const char *view, const Table *rows, bool color, Buffer *out) {
    (void)view, (void)color;
    Grid puzzle;
    if (grid_from_text(as_text(table_cell(rows, 0, "puzzle")), &puzzle))
        grid_draw(&puzzle, NULL, out);
}

static bool read_label(const char *text, LabelFacts *facts, Error *error) {
    enum { HASH_DIGITS = 16 };
    const char *hash = text + strlen("sudoku_");
    if (strspn(hash, "0123456789abcdef") != HASH_DIGITS || hash[HASH_DIGITS])
        return FAIL(error, "a puzzle's label is sudoku_ and %d hexadecimal digits", HASH_DIGITS);
    buffer_add_text(&facts->label, text);
    facts->reason = "it holds a sample, and a label is a hash that does not give the puzzle back";
    facts->tool = "sudoku grade";
    facts->tool_word = "PUZZLE";
    return true;
}

static const Start starts[] = {
    {"Solve a puzzle step by step", {.command = "sudoku explain"}},
    {"Make a sheet of new puzzles",
     EXAMPLE("sudoku new", FLAG("puzzles", "6"), FLAG("level", "easy"))},
    {"Puzzles that need an X-wing",
     EXAMPLE("query", WORD("sudoku_puzzles"), WHERE("grade", "'x_wing'"))},
    {0},
};

const Family sudoku_family = {
    .name = "sudoku",
    .summary = "A sample of sudoku, graded by the techniques that they need",
    .definition = "A puzzle is 81 characters, row by row, with a dot for a blank. Fourteen solving "
                  "techniques are numbered from the simplest. Its grade is the hardest that it "
                  "needs, or search if they do not finish it. The catalog holds a "
                  "sample, not a complete list.",
    .checked_against =
        "Each puzzle solved again by a plain backtracking solver, given its grade and level by a "
        "plain grader, and graded in a random disguise; for each clue, a second solution without "
        "it.",
    .version = 3,
    .options = OPTIONS(&sample_size_option, &sample_seed_option),
    .things = "sudoku",
    .label_columns = "label",
    .placeholders = "PUZZLE PUZZLES",
    .mentions = (const Mention[]){{"sudoku_", "sudoku_puzzles", "label"}, {0}},
    .links = (const Link[]){{"sudoku_levels", "label", "sudoku_puzzles", "label"}, {0}},
    .companion = "sudoku_levels",
    .gaps = (const Gap[]){{.views = "sudoku_puzzles sudoku_levels",
                           .more = "'ludex generate sudoku --puzzles N' stores more, and 'ludex "
                                   "sudoku new' makes them to order"},
                          {0}},
    .starts = starts,
    .emblem = EXAMPLE("draw sudoku", WORD(WORKED_EXAMPLE)),
    .tools = sudoku_tools,
    .guide = &sudoku_guide,
    .read_label = read_label,
    .sketch = sketch_puzzle,
    .plan = plan_sample,
    .generate = generate_sample,
    .verify = sudoku_verify,
};
