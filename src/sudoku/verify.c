/* The generator solves with bit-boards and grades with the ladder; this uses the plain solver and
 * the plain grader. It also climbs the ladder on a disguise of each puzzle, where every pattern
 * lies elsewhere and is met in another order, and holds each step against the solution. */
#include "ludex/sudoku/verify.h"

#include "ludex/base/job.h"
#include "ludex/sudoku/family.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/solve.h"

enum { BATCH = 64 };
enum { SOLVED, MINIMAL, PLAINLY_GRADED, GRADED, LEVELLED, CHECKS };

typedef struct {
    Context *context;
    const Table *rows, *levels; /* in the same order */
    Check checks[CHECKS], parts[JOB_WINDOW][CHECKS];
} Verifier;

static bool is_solution_of(const Grid *grid, const Grid *puzzle) {
    unsigned rows[NINE] = {0}, columns[NINE] = {0}, boxes[NINE] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        if (puzzle->digit[cell] && puzzle->digit[cell] != grid->digit[cell]) return false;
        const unsigned digit = 1U << grid->digit[cell] >> 1;
        rows[cell / NINE] |= digit;
        columns[cell % NINE] |= digit;
        boxes[cell / BAND_CELLS * 3 + cell % NINE / 3] |= digit;
    }
    for (int i = 0; i < NINE; i++)
        if ((rows[i] & columns[i] & boxes[i]) != ALL_NINE) return false;
    return true;
}

/* The digits that no clue in the cell's row, column or box has, its own included. */
static unsigned other_digits(const Grid *puzzle, int cell) {
    const UnitMap *map = unit_map();
    unsigned taken = 0;
    for (int i = 0; i < UNIT_KINDS; i++)
        for (int place = 0; place < NINE; place++)
            taken |= 1U << puzzle->digit[map->cell[map->address[cell].unit[i]][place]] >> 1;
    return ALL_NINE & ~taken;
}

/* `spare` gets the cell of a clue that the puzzle can do without, or -1.
 *
 * A clue is needed if some full grid has another digit there and keeps all the other clues. The
 * plain solver would take seconds to find such grids, so the fast one proposes them. It is not
 * trusted: a grid counts only once it has been checked here, cell by cell. In each round,
 * every clue that is still in doubt tries one more digit. */
static bool find_spare_clue(Context *context, const Grid *puzzle, int *spare, Error *error) {
    int doubted[CELLS];
    unsigned untried[CELLS] = {0};
    size_t count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!puzzle->digit[cell]) continue;
        doubted[count++] = cell;
        untried[cell] = other_digits(puzzle, cell);
    }
    while (count > 0) {
        Attempt trials[CELLS];
        for (size_t i = 0; i < count; i++) {
            const int cell = *spare = doubted[i];
            if (!untried[cell]) return true;
            trials[i] = (Attempt){.puzzle = *puzzle};
            trials[i].puzzle.digit[cell] = (uint8_t)(__builtin_ctz(untried[cell]) + 1);
            untried[cell] &= untried[cell] - 1;
        }
        if (!solve_many(context, vectors_available(), trials, count, 1, error)) return false;
        size_t left = 0;
        for (size_t i = 0; i < count; i++)
            if (!is_solution_of(&trials[i].solution, &trials[i].puzzle))
                doubted[left++] = doubted[i];
        count = left;
    }
    *spare = -1;
    return true;
}

/* The highest rung that the puzzle needs; IMPROPER if a step goes against the solution. */
static Rung climb(const Grid *puzzle, const Grid *solution) {
    Pencil pencil;
    Step step;
    Rung highest = NAKED_SINGLE;
    for (pencil_in(&pencil, puzzle); pencil.open > 0; step_take(&pencil, &step)) {
        step_find(&pencil, solution, &step);
        if (step.removals == 0 && solution->digit[step.cell] != step.digit + 1) return IMPROPER;
        for (int i = 0; i < step.removals; i++)
            if (step.removed[i].digits << 1 >> solution->digit[step.removed[i].cell] & 1)
                return IMPROPER;
        if (step.rung > highest) highest = step.rung;
    }
    return highest;
}

/* The name of a chain and the number of steps depend on the order in which `explain` looks, so only
 * explaining again can give those. The plain grader says what they must agree with. */
static void check_level(const Attempt *attempt, PlainGrade plain, Row row, Check *check) {
    const GridText label = grid_label(&attempt->puzzle);
    const Rating rating = attempt_rate(attempt);
    const char *hardest = plain.rank < SEARCH ? plain.name : method_name(rating.hardest);
    const bool only_singles = rating.steps == CELLS - grid_clues(&attempt->puzzle);
    const bool agrees = same_text(row_text(row, "label"), label.text) &&
                        same_text(row_text(row, "level"), plain.level) &&
                        same_text(row_text(row, "hardest"), hardest) &&
                        row_integer(row, "steps") == rating.steps &&
                        only_singles == (plain.rank <= HIDDEN_SINGLE);
    CHECK(check, agrees, "%s is %s, by %s in %d steps", label.text, plain.level, hardest,
          rating.steps);
}

static void check_grade(const Attempt *attempt, PlainGrade plain, Row row, Random disguise,
                        Check *checks) {
    const char *label = row_text(row, "label"), *grade = row_text(row, "grade");
    const int64_t rank = row_integer(row, "grade_rank");
    CHECK(&checks[PLAINLY_GRADED], rank == plain.rank && same_text(grade, plain.name), "%s is %s",
          label, plain.name);
    const Grid puzzle = grid_disguised(&attempt->puzzle, false, disguise);
    const Grid solution = grid_disguised(&attempt->solution, false, disguise);
    const Rung rung = climb(&puzzle, &solution);
    CHECK(&checks[GRADED],
          rung != IMPROPER && rank == rung && same_text(grade, techniques[rung].name),
          "%s has another grade", label);
}

static bool check_batch(void *state, size_t task, Error *error) {
    Verifier *verifier = state;
    Check *checks = memset(verifier->parts[task % JOB_WINDOW], 0, sizeof verifier->checks);
    for (size_t i = task * BATCH; i < (task + 1) * BATCH && i < verifier->rows->height; i++) {
        const Row row = table_named_row(verifier->rows, i);
        const char *label = row_text(row, "label");
        Attempt attempt = {0};
        const bool is_grid = grid_from_text(row_text(row, "puzzle"), &attempt.puzzle);
        if (is_grid && !solve_plainly(verifier->context, &attempt, NULL, 2, error)) return false;
        const bool agrees =
            attempt.solutions == 1 &&
            same_text(grid_format(&attempt.solution).text, row_text(row, "solution")) &&
            same_text(grid_label(&attempt.puzzle).text, label) &&
            row_integer(row, "clues") == grid_clues(&attempt.puzzle);
        if (!CHECK(&checks[SOLVED], agrees, "%s is wrong", label)) continue;
        int spare = -1;
        if (!find_spare_clue(verifier->context, &attempt.puzzle, &spare, error)) return false;
        CHECK(&checks[MINIMAL], spare < 0, "%s does not need " CELL_NAME, label, CELL_AT(spare));
        const PlainGrade plain = grade_plainly(&attempt.puzzle);
        check_grade(&attempt, plain, row, random_start(i, 0), checks);
        if (i < verifier->levels->height)
            check_level(&attempt, plain, table_named_row(verifier->levels, i), &checks[LEVELLED]);
    }
    return true;
}

static bool merge_batch(void *state, size_t task, Error *error) {
    (void)error;
    Verifier *verifier = state;
    for (int i = 0; i < CHECKS; i++)
        check_merge(&verifier->checks[i], &verifier->parts[task % JOB_WINDOW][i]);
    return true;
}

static bool check_shares(Audit *audit, const Table *rows, int size, int quota, Error *error) {
    Check sample = {.name = "the sample has its size, and its share of every grade"};
    CHECK(&sample, rows->height == (size_t)size, "there are %zu puzzles", rows->height);
    const char *first = rows->height > 0 ? as_text(table_cell(rows, 0, "puzzle")) : "";
    CHECK(&sample, same_text(first, WORKED_EXAMPLE), "the worked example is not first");
    for (Rung rung = NAKED_SINGLE; rung <= SEARCH; rung++) {
        int found = 0;
        for (size_t i = 0; i < rows->height; i++)
            found += as_integer(table_cell(rows, i, "grade_rank")) == rung;
        CHECK(&sample, found >= quota, "%s has %d", techniques[rung].name, found);
    }
    return audit_report(audit, &sample, error);
}

bool verify_sample(Audit *audit, int size, int quota, Error *error) {
    AUTO(table_free) Table rows = table_new(), levels = table_new();
    if (!cursor_pour(audit->rows(audit, "sudoku_puzzles", error), &rows.sink, error)) return false;
    const bool has_levels = audit->version >= 3;
    if (has_levels && !cursor_pour(audit->rows(audit, "sudoku_levels", error), &levels.sink, error))
        return false;
    Verifier verifier = {
        .context = audit->context,
        .rows = &rows,
        .levels = &levels,
        .checks = {[SOLVED].name = "the plain solver finds each solution, and no other",
                   [MINIMAL].name = "every clue of each puzzle is needed",
                   [PLAINLY_GRADED].name = "the plain grader gives each puzzle its grade",
                   [GRADED].name = "each puzzle has the same grade in disguise, by sound steps",
                   [LEVELLED].name =
                       "each puzzle has the plain grader's level, and its explanation's steps"}};
    const Job job = {.name = "solving again",
                     .tasks = (rows.height + BATCH - 1) / BATCH,
                     .state = &verifier,
                     .work = check_batch,
                     .collect = merge_batch};
    if (!job_run(audit->context, &job, error)) return false;
    for (int i = 0; i < (has_levels ? CHECKS : LEVELLED); i++)
        if (!audit_report(audit, &verifier.checks[i], error)) return false;
    return check_shares(audit, &rows, size, quota, error);
}
