#include "ludex/sudoku/family.h"

#include "ludex/base/number.h"
#include "ludex/sudoku/invent.h"
#include "ludex/sudoku/options.h"
#include "ludex/sudoku/solve_fast.h"
#include "ludex/sudoku/verify.h"

static bool plan_sample(const Arguments *arguments, Plan *plan, Error *error) {
    enum { BYTES_PER_PUZZLE = 260 };
    const int size = (int)option_integer(arguments, &sample_size_option);
    plan->bytes = (double)size * BYTES_PER_PUZZLE;
    buffer_printf(&plan->completeness,
                  "A sample of %s puzzles, not a complete list: the worked example, %d of each "
                  "grade, and the rest as they came by chance.",
                  with_commas(size).text, sample_quota(size));
    return buffer_check(&plan->completeness, error);
}

static bool generate_sample(Context *context, const Arguments *arguments, Store *store,
                            Error *error) {
    const int size = (int)option_integer(arguments, &sample_size_option),
              quota = sample_quota(size);
    Sink *rows = store->table(store, "sudoku_puzzle_rows", error);
    Attempt example;
    Lexicon made = {0};
    bool ok = rows && grid_from_text(WORKED_EXAMPLE, &example.puzzle) &&
              solve_many(context, vectors_available(), &example, 1, 2, error);
    if (ok) attempt_grade(&example);
    ok = ok && attempt_row(&example, rows, error);
    for (int grade = ANY_GRADE; ok && grade <= SEARCH; grade++) {
        const Commission commission = {
            .grade = grade,
            .count = grade == ANY_GRADE ? size - 1 - SEARCH * quota : quota,
            .seed = (uint64_t)option_integer(arguments, &sample_seed_option)};
        ok = invent_sudoku(context, commission, &made, rows, error);
    }
    lexicon_free(&made);
    return ok;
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
    buffer_add_text(&facts->command, "sudoku grade PUZZLE");
    return true;
}

static const Start starts[] = {
    {"Solve a puzzle step by step", "sudoku explain " WORKED_EXAMPLE},
    {"Make a sheet of new puzzles", "sudoku new --puzzles 6 --level easy --clues 36 --seed 1"},
    {"Puzzles that need an X-wing",
     "query sudoku_puzzles --where \"grade = 'x_wing'\" --columns label,clues,grade"},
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
        "Each puzzle solved again by a plain backtracking solver, and graded again by a plain "
        "grader and in a random disguise; for each clue, a second solution without it.",
    .version = 2,
    .options = OPTIONS(&sample_size_option, &sample_seed_option),
    .mentions = (const Mention[]){{"sudoku_", "sudoku_puzzles", "label"}, {0}},
    .starts = starts,
    .emblem = "draw sudoku " WORKED_EXAMPLE,
    .tools = sudoku_tools,
    .read_label = read_label,
    .sketch = sketch_puzzle,
    .plan = plan_sample,
    .generate = generate_sample,
    .verify = sudoku_verify,
};
