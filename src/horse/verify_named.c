/* The list of boards is written out again here, and each is rated from exact fractions. */
#include "ludex/horse/verify_named.h"

#include "ludex/base/job.h"
#include "ludex/horse/exact.h"
#include "ludex/horse/sweep.h"
#include "ludex/rows/table.h"

#include <stdio.h>

enum { NAME, LABEL, SCRATCHES, SCRATCH_BY, TOTAL, FIGURES };

static const struct {
    const char *name;
    int half[HALF];
} in_use[] = {
    {"usual", {3, 6, 8, 11, 14, 17}},
    {"sold", {3, 6, 8, 11, 14, 16}},
    {"short", {3, 4, 5, 6, 7, 8}},
    {"builders", {4, 6, 8, 10, 12, 14}},
    {"proportional", {1, 2, 3, 4, 5, 6}},
    {"proportional_doubled", {2, 4, 6, 8, 10, 12}},
    {"proportional_tripled", {3, 6, 9, 12, 15, 18}},
};

/* A task is one board under one set of rules. */
typedef struct {
    Context *context;
    const Sweeps *sweeps;
    Table rows;
    Odds odds[JOB_WINDOW];
    Check check;
} Verifier;

static bool compute_exact(void *state, size_t task, Error *error) {
    Verifier *verifier = state;
    const Rules *rules = &verifier->sweeps->rules[task / COUNT_OF(in_use)];
    const Board board = board_from_half(&rules->dice, in_use[task % COUNT_OF(in_use)].half);
    ExactOdds exact;
    exact_init(&exact);
    const bool ok = exact_odds(verifier->context, rules, &board, &exact, error);
    verifier->odds[task % JOB_WINDOW] = exact_rounded(&exact);
    exact_clear(&exact);
    return ok;
}

static bool is_board(const Cell *row, const Rules *rules, const int half[HALF]) {
    char label[80];
    snprintf(label, sizeof label, "board_%02d_%02d_%02d_%02d_%02d_%02d", half[0], half[1], half[2],
             half[3], half[4], half[5]);
    const int total = 2 * (half[0] + half[1] + half[2] + half[3] + half[4]) + half[5];
    return same_text(as_text(row[LABEL]), label) && as_integer(row[TOTAL]) == total &&
           as_integer(row[SCRATCHES]) == rules->scratches &&
           same_text(as_text(row[SCRATCH_BY]), scratch_by_name(rules->scratch_by));
}

static bool has_figures(const Cell *row, const Odds *odds) {
    double least = 1, most = 0, l1 = 0, squares = 0, kl = 0;
    for (int lane = 0; lane < HORSES; lane++) {
        const double win = odds->win[lane], excess = win - 1.0 / HORSES;
        least = fmin(least, win);
        most = fmax(most, win);
        l1 += fabs(excess);
        squares += excess * excess;
        kl += win * log(HORSES * win);
    }
    const double figures[] = {
        least, most, l1, sqrt(squares), kl, odds->expected_moves, odds->expected_rolls};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (!(fabs(as_real(row[FIGURES + i]) - figures[i]) < 1e-13 * (1 + figures[i])))
            return false;
    return true;
}

static bool compare_exact(void *state, size_t task, Error *error) {
    (void)error;
    Verifier *verifier = state;
    const Rules *rules = &verifier->sweeps->rules[task / COUNT_OF(in_use)];
    const char *name = in_use[task % COUNT_OF(in_use)].name;
    const Cell *row = task < verifier->rows.height ? table_row(&verifier->rows, task) : NULL;
    CHECK(&verifier->check,
          row && same_text(as_text(row[NAME]), name) &&
              is_board(row, rules, in_use[task % COUNT_OF(in_use)].half) &&
              has_figures(row, &verifier->odds[task % JOB_WINDOW]),
          "%s is missing or differs, with %d scratches", name, rules->scratches);
    return true;
}

bool verify_named_boards(Audit *audit, const Sweeps *sweeps, Error *error) {
    Verifier verifier = {.context = audit->context,
                         .sweeps = sweeps,
                         .rows = table_new(),
                         .check.name = "the boards in use agree with exact fractions"};
    const Job job = {.name = "computing exact fractions",
                     .tasks = (size_t)sweeps->count * COUNT_OF(in_use),
                     .state = &verifier,
                     .work = compute_exact,
                     .collect = compare_exact};
    Cursor *rows = audit->read(audit, "horse_named_boards",
                               "name, label, scratches, scratch_by, total_steps, min_win, max_win, "
                               "l1, l2, kl, expected_moves, expected_rolls",
                               error);
    const bool ok =
        cursor_pour(rows, &verifier.rows.sink, error) && job_run(audit->context, &job, error);
    if (verifier.rows.height > job.tasks) check_fail(&verifier.check, "there are rows left over");
    table_free(&verifier.rows);
    return ok && audit_report(audit, &verifier.check, error);
}
