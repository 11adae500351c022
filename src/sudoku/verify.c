/* The generator solves with bit-boards and grades with the ladder; this uses the plain solver and
 * the plain grader. It also climbs the ladder on a disguise of each puzzle, where every pattern
 * lies elsewhere and is met in another order, and holds each step against the solution. */
#include "ludex/sudoku/verify.h"

#include "ludex/base/job.h"
#include "ludex/rows/table.h"
#include "ludex/sudoku/family.h"
#include "ludex/sudoku/grade_plain.h"
#include "ludex/sudoku/ladder.h"
#include "ludex/sudoku/options.h"
#include "ludex/sudoku/solve_plain.h"
#include "ludex/sudoku/verify_minimal.h"

enum { LABEL, PUZZLE, SOLUTION, CLUES, GRADE, RANK, BATCH = 64 };
enum { SOLVED, MINIMAL, PLAINLY_GRADED, GRADED, CHECKS };

typedef struct {
    Context *context;
    Table rows;
    Check checks[CHECKS], parts[JOB_WINDOW][CHECKS];
} Verifier;

/* IMPROPER if a step goes against the solution. */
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

static void check_grade(const Attempt *attempt, const Cell *row, Random disguise, Check *checks) {
    const char *label = as_text(row[LABEL]), *grade = as_text(row[GRADE]);
    const PlainGrade plain = grade_plainly(&attempt->puzzle);
    CHECK(&checks[PLAINLY_GRADED],
          as_integer(row[RANK]) == plain.rank && same_text(grade, plain.name), "%s is %s", label,
          plain.name);
    const Grid puzzle = grid_disguised(&attempt->puzzle, false, disguise);
    const Grid solution = grid_disguised(&attempt->solution, false, disguise);
    const Rung rung = climb(&puzzle, &solution);
    CHECK(&checks[GRADED],
          rung != IMPROPER && as_integer(row[RANK]) == rung &&
              same_text(grade, techniques[rung].name),
          "%s has another grade", label);
}

static bool check_batch(void *state, size_t task, Error *error) {
    Verifier *verifier = state;
    Check *checks = memset(verifier->parts[task % JOB_WINDOW], 0, sizeof verifier->checks);
    for (size_t i = task * BATCH; i < (task + 1) * BATCH && i < verifier->rows.height; i++) {
        const Cell *row = table_row(&verifier->rows, i);
        const char *label = as_text(row[LABEL]);
        Attempt attempt = {0};
        if (grid_from_text(as_text(row[PUZZLE]), &attempt.puzzle) &&
            !solve_plainly(verifier->context, &attempt, 2, error))
            return false;
        if (!CHECK(&checks[SOLVED],
                   attempt.solutions == 1 &&
                       same_text(grid_format(&attempt.solution).text, as_text(row[SOLUTION])) &&
                       same_text(grid_label(&attempt.puzzle).text, label) &&
                       as_integer(row[CLUES]) == grid_clues(&attempt.puzzle),
                   "%s is wrong", label))
            continue;
        int spare = -1;
        if (!find_spare_clue(verifier->context, &attempt.puzzle, &spare, error)) return false;
        CHECK(&checks[MINIMAL], spare < 0, "%s does not need r%dc%d", label, spare / NINE + 1,
              spare % NINE + 1);
        check_grade(&attempt, row, random_start(i, 0), checks);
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

bool sudoku_verify(Audit *audit, const Arguments *arguments, Error *error) {
    const int size = (int)option_integer(arguments, &sample_size_option);
    Verifier verifier = {
        .context = audit->context,
        .rows = table_new(),
        .checks = {[SOLVED].name = "the plain solver finds each solution, and no other",
                   [MINIMAL].name = "every clue of each puzzle is needed",
                   [PLAINLY_GRADED].name = "the plain grader gives each puzzle its grade",
                   [GRADED].name = "each puzzle has the same grade in disguise, by sound steps"}};
    Check sample = {.name = "the sample has its size, and its share of every grade"};
    bool ok = cursor_pour(audit->read(audit, "sudoku_puzzles",
                                      "label, puzzle, solution, clues, grade, grade_rank", error),
                          &verifier.rows.sink, error) &&
              job_run(audit->context,
                      &(Job){.name = "solving again",
                             .tasks = (verifier.rows.height + BATCH - 1) / BATCH,
                             .state = &verifier,
                             .work = check_batch,
                             .collect = merge_batch},
                      error);
    CHECK(&sample, verifier.rows.height == (size_t)size, "there are %zu puzzles",
          verifier.rows.height);
    const char *first =
        as_text(verifier.rows.height > 0 ? table_row(&verifier.rows, 0)[PUZZLE] : cell_null());
    CHECK(&sample, same_text(first, WORKED_EXAMPLE), "the worked example is not first");
    for (Rung rung = NAKED_SINGLE; rung <= SEARCH; rung++) {
        int found = 0;
        for (size_t i = 0; i < verifier.rows.height; i++)
            found += as_integer(table_row(&verifier.rows, i)[RANK]) == rung;
        CHECK(&sample, found >= sample_quota(size), "%s has %d", techniques[rung].name, found);
    }
    table_free(&verifier.rows);
    for (int i = 0; ok && i < CHECKS; i++) ok = audit_report(audit, &verifier.checks[i], error);
    return ok && audit_report(audit, &sample, error);
}
