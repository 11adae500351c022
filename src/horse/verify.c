/* Every board's measures, ranks and frontier are worked out again from its stored chances, and
 * verify_odds.c integrates those again. Exact fractions are too slow for all boards: they are for
 * the fairest by each measure, the two extremes, and a seeded sample. */
#include "ludex/horse/verify.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/base/random.h"
#include "ludex/horse/exact.h"
#include "ludex/horse/options.h"
#include "ludex/horse/sweep.h"
#include "ludex/horse/verify_named.h"
#include "ludex/horse/verify_odds.h"
#include "ludex/horse/verify_scratches.h"
#include "ludex/horse/verify_views.h"

enum { TOP = 5, SAMPLE = 24, MOST_EXACT = MEASURE_COUNT * TOP + SAMPLE + 2 };
enum { LABEL_LENGTH = sizeof "board_03_06_08_11_14_17" - 1 };
enum { LIST, SUMS, MEASURES, RANKS, FRONTIER, ODDS, EXACT, CHECKS };
enum {
    ID,
    LABEL,
    SCRATCHES,
    SCRATCH_BY,
    STEPS,
    TOTAL = STEPS + HALF,
    WIN,
    MIN_WIN = WIN + HALF,
    MAX_WIN,
    MEASURE,
    RANK = MEASURE + MEASURE_COUNT,
    MOVES = RANK + MEASURE_COUNT,
    ROLLS,
    ON_FRONTIER
};

static const double tolerance = 1e-13;

typedef struct {
    double value;
    RatedBoard *board;
} SortKey;

typedef struct {
    Context *context;
    const Rules *rules;
    int max_steps;
    RatedBoard *boards;
    SortKey *keys;
    size_t count, capacity;
    const RatedBoard *chosen[MOST_EXACT];
    size_t chosen_count;
    Odds exact[MOST_EXACT];
    Check checks[CHECKS];
    RatedBoard *unscratched[SCRATCH_BY_CARDS + 1]; /* the sweeps with no scratches, if any */
    Cursor *comparison;
    Check compared;
} Verifier;

typedef struct {
    char text[48];
} Id;

static Id id_of(const Rules *rules, const uint8_t steps[HALF]) {
    Id id = {"board"};
    char *at = id.text + strlen(id.text);
    for (int i = 0; i < HALF; i++) {
        *at++ = '_';
        *at++ = (char)('0' + steps[i] / 10);
        *at++ = (char)('0' + steps[i] % 10);
    }
    at = stpcpy(at, "_k");
    at += integer_format(rules->scratches, at);
    stpcpy(at, rules->scratch_by == SCRATCH_BY_CARDS ? "_cards" : "");
    return id;
}

static bool next_steps(uint8_t steps[HALF], int most) {
    int lane = HALF - 1;
    while (lane >= 0 && steps[lane] == most) lane--;
    if (lane >= 0) memset(steps + lane, steps[lane] + 1, (size_t)(HALF - lane));
    return lane >= 0;
}

static bool is_board(const Cell *row, const Rules *rules, const uint8_t steps[HALF],
                     const char *id) {
    if (as_integer(row[SCRATCHES]) != rules->scratches) return false;
    if (!same_text(as_text(row[SCRATCH_BY]), scratch_by_name(rules->scratch_by))) return false;
    int total = -steps[HALF - 1];
    for (int i = 0; i < HALF; i++) {
        if (as_integer(row[STEPS + i]) != steps[i]) return false;
        total += 2 * steps[i];
    }
    const char *label = as_text(row[LABEL]);
    return same_text(as_text(row[ID]), id) && strlen(label) == LABEL_LENGTH &&
           starts_with(id, label) && as_integer(row[TOTAL]) == total;
}

static void check_board(Verifier *verifier, const Cell *row, RatedBoard *board) {
    const char *id = as_text(row[ID]);
    double sum = 0, least = 1, most = 0, l1 = 0, squares = 0, entropy = 0;
    for (int i = 0; i < HALF; i++) {
        const double win = board->win[i] = as_real(row[WIN + i]), lanes = i + 1 < HALF ? 2 : 1;
        sum += lanes * win;
        least = fmin(least, win);
        most = fmax(most, win);
        l1 += lanes * fabs(HORSES * win - 1) / HORSES;
        squares += lanes * pow(HORSES * win - 1, 2);
        entropy -= win > 0 ? lanes * win * log(win) : 0;
    }
    const double measures[] = {l1, sqrt(squares) / HORSES, log(HORSES) - entropy};
    bool right = as_real(row[MIN_WIN]) == least && as_real(row[MAX_WIN]) == most;
    for (int i = 0; i < MEASURE_COUNT; i++) {
        board->unfairness[i] = as_real(row[MEASURE + i]);
        board->rank[i] = (int32_t)as_integer(row[RANK + i]);
        right &= fabs(board->unfairness[i] - measures[i]) < tolerance;
    }
    board->expected_moves = as_real(row[MOVES]);
    board->expected_rolls = as_real(row[ROLLS]);
    board->on_frontier = as_integer(row[ON_FRONTIER]) == 1;
    CHECK(&verifier->checks[SUMS], fabs(sum - 1) < tolerance && least >= 0, "%s sums to %.15g", id,
          sum);
    CHECK(&verifier->checks[MEASURES], right, "%s is wrong", id);
}

/* Reads one sweep's boards; `whole` tells whether they were all there, in order. */
static bool read_sweep(Verifier *verifier, Cursor *rows, bool *whole, Error *error) {
    uint8_t steps[HALF] = {1, 1, 1, 1, 1, 1};
    verifier->count = 0;
    do {
        const Cell *row = cursor_next(rows);
        const Id id = id_of(verifier->rules, steps);
        *whole =
            CHECK(&verifier->checks[LIST], row && is_board(row, verifier->rules, steps, id.text),
                  "%s is missing or wrong", id.text);
        if (!*whole) return true;
        if (!grow(&verifier->boards, &verifier->capacity, verifier->count + 1, sizeof(RatedBoard),
                  error))
            return false;
        RatedBoard *board = &verifier->boards[verifier->count++];
        memcpy(board->steps, steps, HALF);
        check_board(verifier, row, board);
    } while (next_steps(steps, verifier->max_steps));
    return true;
}

static int compare_keys(const void *a, const void *b) {
    const double x = ((const SortKey *)a)->value, y = ((const SortKey *)b)->value;
    return (x > y) - (x < y);
}

/* By a measure or, after the last of them, by rolls. */
static void sort_boards(const Verifier *verifier, Measure measure) {
    for (size_t i = 0; i < verifier->count; i++) {
        RatedBoard *board = &verifier->boards[i];
        const double value =
            measure < MEASURE_COUNT ? board->unfairness[measure] : board->expected_rolls;
        verifier->keys[i] = (SortKey){isnan(value) ? INFINITY : value, board};
    }
    qsort(verifier->keys, verifier->count, sizeof(SortKey), compare_keys);
}

static void choose(Verifier *verifier, const RatedBoard *board) {
    for (size_t i = 0; i < verifier->chosen_count; i++)
        if (verifier->chosen[i] == board) return;
    verifier->chosen[verifier->chosen_count++] = board;
}

static void check_ranks(Verifier *verifier, Measure measure) {
    sort_boards(verifier, measure);
    const SortKey *keys = verifier->keys;
    for (size_t i = 0, fairer = 0; i < verifier->count; i++) {
        if (i > 0 && keys[i].value - keys[i - 1].value > TIE_WIDTH) fairer = i;
        CHECK(&verifier->checks[RANKS], keys[i].board->rank[measure] == (int64_t)fairer + 1,
              "%s should have rank %zu", id_of(verifier->rules, keys[i].board->steps).text,
              fairer + 1);
        if (i < TOP) choose(verifier, keys[i].board);
    }
}

static void check_frontier(Verifier *verifier) {
    sort_boards(verifier, MEASURE_COUNT);
    const SortKey *keys = verifier->keys;
    int32_t best_quicker = INT32_MAX;
    for (size_t i = 0, quicker = 0; i < verifier->count; i++) {
        for (; quicker < i && keys[quicker].value < keys[i].value * (1 - TIE_WIDTH); quicker++)
            if (keys[quicker].board->rank[MEASURE_L2] < best_quicker)
                best_quicker = keys[quicker].board->rank[MEASURE_L2];
        const RatedBoard *board = keys[i].board;
        CHECK(&verifier->checks[FRONTIER],
              board->on_frontier == (best_quicker >= board->rank[MEASURE_L2]),
              "%s is wrongly %s it", id_of(verifier->rules, board->steps).text,
              board->on_frontier ? "on" : "off");
    }
}

static bool compute_exact(void *state, size_t task, Error *error) {
    Verifier *verifier = state;
    Board board = {{0}};
    for (int i = 0; i < HALF; i++)
        board.steps[i] = board.steps[HORSES - 1 - i] = verifier->chosen[task]->steps[i];
    ExactOdds exact;
    exact_init(&exact);
    const bool ok = exact_odds(verifier->context, verifier->rules, &board, &exact, error);
    verifier->exact[task] = exact_rounded(&exact);
    exact_clear(&exact);
    return ok;
}

static bool compare_exact(void *state, size_t task, Error *error) {
    (void)error;
    Verifier *verifier = state;
    const RatedBoard *board = verifier->chosen[task];
    const Odds *exact = &verifier->exact[task];
    bool close = fabs(board->expected_moves / exact->expected_moves - 1) < tolerance &&
                 fabs(board->expected_rolls / exact->expected_rolls - 1) < tolerance;
    for (int i = 0; i < HALF; i++) close &= fabs(board->win[i] - exact->win[i]) < tolerance;
    CHECK(&verifier->checks[EXACT], close, "%s differs", id_of(verifier->rules, board->steps).text);
    return true;
}

static bool check_sweep(Verifier *verifier, Error *error) {
    verifier->keys = allocate(verifier->count, sizeof(SortKey), error);
    if (!verifier->keys) return false;
    verifier->chosen_count = 0;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) check_ranks(verifier, measure);
    check_frontier(verifier);
    free(verifier->keys);

    choose(verifier, &verifier->boards[0]);
    choose(verifier, &verifier->boards[verifier->count - 1]);
    Random random = random_start(0, (uint64_t)verifier->rules->scratches);
    for (int i = 0; i < SAMPLE; i++)
        choose(verifier, &verifier->boards[random_below(&random, (int)verifier->count)]);
    const Job job = {.name = "computing exact fractions",
                     .tasks = verifier->chosen_count,
                     .state = verifier,
                     .work = compute_exact,
                     .collect = compare_exact};
    return job_run(verifier->context, &job, error) &&
           verify_odds(verifier->context, verifier->rules, verifier->boards, verifier->count,
                       &verifier->checks[ODDS], error);
}

/* A sweep with no scratches is kept until the one with four, which comes later. */
static void compare_sweep(Verifier *verifier) {
    const Rules *rules = verifier->rules;
    RatedBoard **none = &verifier->unscratched[rules->scratch_by];
    if (rules->scratches == 4 && *none)
        verify_comparison(verifier->comparison, rules->scratch_by, *none, verifier->boards,
                          verifier->count, &verifier->compared);
    if (rules->scratches > 0) return;
    *none = verifier->boards;
    verifier->boards = NULL;
    verifier->capacity = 0;
}

/* `whole` tells whether every board was there. */
static bool check_sweeps(Verifier *verifier, const Sweeps *sweeps, Cursor *rows, bool *whole,
                         Error *error) {
    for (int i = 0; i < sweeps->count; i++) {
        verifier->rules = &sweeps->rules[i];
        if (!read_sweep(verifier, rows, whole, error)) return false;
        if (!*whole) return true;
        if (!check_sweep(verifier, error)) return false;
        compare_sweep(verifier);
    }
    if (cursor_next(rows)) check_fail(&verifier->checks[LIST], "there are rows left over");
    if (verifier->compared.failures > 0) return true; /* its cursor may have ended */
    CHECK(&verifier->compared, !cursor_next(verifier->comparison), "there are rows left over");
    return true;
}

static bool check_boards(Audit *audit, const Sweeps *sweeps, Error *error) {
    Verifier verifier = {
        .context = audit->context,
        .max_steps = sweeps->max_steps,
        .compared.name = "horse_comparison sets each board beside itself",
        .checks = {[LIST].name = "every board is there once, under its label",
                   [SUMS].name = "each board's chances sum to 1",
                   [MEASURES].name = "each board's measures follow from its chances",
                   [RANKS].name = "the ranks follow from the measures",
                   [FRONTIER].name = "the frontier is the boards that no other beats in both ways",
                   [ODDS].name =
                       "each board's chances, moves and rolls agree with a second integration",
                   [EXACT].name = "the fairest boards and a sample agree with exact fractions"},
    };
    Cursor *rows =
        audit->read(audit, "horse_boards",
                    "id, label, scratches, scratch_by, "
                    "steps_2, steps_3, steps_4, steps_5, steps_6, steps_7, total_steps, "
                    "win_2, win_3, win_4, win_5, win_6, win_7, min_win, max_win, l1, l2, kl, "
                    "rank_l1, rank_l2, rank_kl, expected_moves, expected_rolls, on_frontier",
                    error);
    if (!rows) return false;
    verifier.comparison = comparison_open(audit, error);
    bool whole = true;
    bool ok = verifier.comparison && check_sweeps(&verifier, sweeps, rows, &whole, error);
    free(verifier.boards);
    for (size_t i = 0; i < COUNT_OF(verifier.unscratched); i++) free(verifier.unscratched[i]);
    ok = cursor_finish(verifier.comparison, ok, error);
    ok = cursor_finish(rows, ok, error);
    /* With a board missing, the other checks have nothing sound to go on. */
    for (int i = 0; ok && i < (whole ? CHECKS : 1); i++)
        ok = audit_report(audit, &verifier.checks[i], error);
    return ok && (!whole || audit_report(audit, &verifier.compared, error));
}

bool horse_verify(Audit *audit, const Arguments *arguments, Error *error) {
    const Sweeps sweeps = sweeps_chosen(arguments);
    const bool has_scratch_sets = audit->version >= 2;
    return check_boards(audit, &sweeps, error) && verify_lanes(audit, error) &&
           verify_named_boards(audit, &sweeps, error) &&
           (!has_scratch_sets || verify_scratches(audit, &sweeps, error));
}
