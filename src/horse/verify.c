/* Every board's measures, ranks and frontier are worked out again from its stored chances, and
 * verify_odds.c integrates those again. Exact fractions are too slow for all boards: they are for
 * the fairest by each measure, the two extremes, a seeded sample, and the boards in use. */
#include "ludex/horse/verify.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/base/random.h"
#include "ludex/horse/exact.h"

enum { TOP = 5, SAMPLE = 24, MOST_EXACT = MEASURE_COUNT * TOP + SAMPLE + 2 };
enum { LABEL_LENGTH = sizeof "board_03_06_08_11_14_17" - 1 };
enum { LIST, SUMS, MEASURES, RANKS, FRONTIER, ODDS, EXACT, CHECKS };

/* Some boards to be rated from exact fractions. */
typedef struct {
    Context *context;
    const Rules *rules;
    size_t count;
    const RatedBoard *boards[MOST_EXACT];
    Odds odds[MOST_EXACT];
} ExactSample;

typedef struct {
    double value;
    const RatedBoard *board;
} SortKey;

/* One sweep, as it was stored. */
typedef struct {
    const Rules *rules;
    RatedBoard *boards;
    size_t count, capacity;
    Check *checks;
} StoredSweep;

static void stored_sweep_free(StoredSweep *sweep) { free(sweep->boards); }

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

/* Whether the row has the board's label, rules and total of steps. */
static bool is_about(Row row, const Rules *rules, const uint8_t steps[HALF]) {
    int total = -steps[HALF - 1];
    for (int i = 0; i < HALF; i++) total += 2 * steps[i];
    const char *label = row_text(row, "label");
    if (strlen(label) != LABEL_LENGTH || !starts_with(id_of(rules, steps).text, label))
        return false;
    return row_has_rules(row, rules) && row_integer(row, "total_steps") == total;
}

static bool is_board(Row row, const Rules *rules, const uint8_t steps[HALF]) {
    static const char *const columns[HALF] = {"steps_2", "steps_3", "steps_4",
                                              "steps_5", "steps_6", "steps_7"};
    for (int i = 0; i < HALF; i++)
        if (row_integer(row, columns[i]) != steps[i]) return false;
    return same_text(row_text(row, "id"), id_of(rules, steps).text) && is_about(row, rules, steps);
}

static RatedBoard board_of(Row row) {
    return (RatedBoard){
        .win = {row_real(row, "win_2"), row_real(row, "win_3"), row_real(row, "win_4"),
                row_real(row, "win_5"), row_real(row, "win_6"), row_real(row, "win_7")},
        .unfairness = {row_real(row, "l1"), row_real(row, "l2"), row_real(row, "kl")},
        .rank = {(int32_t)row_integer(row, "rank_l1"), (int32_t)row_integer(row, "rank_l2"),
                 (int32_t)row_integer(row, "rank_kl")},
        .expected_moves = row_real(row, "expected_moves"),
        .expected_rolls = row_real(row, "expected_rolls"),
        .on_frontier = row_integer(row, "on_frontier") == 1};
}

/* What follows from the chances of horses 2 to 7. */
typedef struct {
    double sum, least, most, unfairness[MEASURE_COUNT];
} Figures;

static Figures figures_of(const double wins[HALF]) {
    double sum = 0, least = 1, most = 0, l1 = 0, squares = 0, entropy = 0;
    for (int i = 0; i < HALF; i++) {
        const double win = wins[i], lanes = i + 1 < HALF ? 2 : 1;
        sum += lanes * win;
        least = fmin(least, win);
        most = fmax(most, win);
        l1 += lanes * fabs(HORSES * win - 1) / HORSES;
        squares += lanes * pow(HORSES * win - 1, 2);
        entropy -= win > 0 ? lanes * win * log(win) : 0;
    }
    return (Figures){sum, least, most, {l1, sqrt(squares) / HORSES, log(HORSES) - entropy}};
}

static void check_measures(Check *checks, Row row, const RatedBoard *board) {
    const char *id = row_text(row, "id");
    const Figures figures = figures_of(board->win);
    CHECK(&checks[SUMS], fabs(figures.sum - 1) < TOLERANCE && figures.least >= 0,
          "%s sums to %.15g", id, figures.sum);
    bool right =
        row_real(row, "min_win") == figures.least && row_real(row, "max_win") == figures.most;
    for (int i = 0; i < MEASURE_COUNT; i++)
        right &= fabs(board->unfairness[i] - figures.unfairness[i]) < TOLERANCE;
    CHECK(&checks[MEASURES], right, "%s is wrong", id);
}

/* It stops at the first board that is not the one expected, which fails the check LIST. */
static bool read_sweep(StoredSweep *sweep, int max_steps, Cursor *rows, Error *error) {
    uint8_t steps[HALF] = {1, 1, 1, 1, 1, 1};
    do {
        Row row;
        const bool found = cursor_row(rows, &row) && is_board(row, sweep->rules, steps);
        if (!CHECK(&sweep->checks[LIST], found, "%s is missing or wrong",
                   id_of(sweep->rules, steps).text))
            return true;
        if (!grow(&sweep->boards, &sweep->capacity, sweep->count + 1, sizeof(RatedBoard), error))
            return false;
        RatedBoard *board = &sweep->boards[sweep->count++];
        *board = board_of(row);
        memcpy(board->steps, steps, HALF);
        check_measures(sweep->checks, row, board);
    } while (next_steps(steps, max_steps));
    return true;
}

static int compare_keys(const void *a, const void *b) {
    const double x = ((const SortKey *)a)->value, y = ((const SortKey *)b)->value;
    return (x > y) - (x < y);
}

/* By a measure or, after the last of them, by rolls. */
static void sort_boards(const StoredSweep *sweep, Measure measure, SortKey *keys) {
    for (size_t i = 0; i < sweep->count; i++) {
        const RatedBoard *board = &sweep->boards[i];
        const double value =
            measure < MEASURE_COUNT ? board->unfairness[measure] : board->expected_rolls;
        keys[i] = (SortKey){isnan(value) ? INFINITY : value, board};
    }
    qsort(keys, sweep->count, sizeof(SortKey), compare_keys);
}

static void check_ranks(const StoredSweep *sweep, Measure measure, SortKey *keys) {
    sort_boards(sweep, measure, keys);
    for (size_t i = 0, fairer = 0; i < sweep->count; i++) {
        if (i > 0 && keys[i].value - keys[i - 1].value > TIE_WIDTH) fairer = i;
        CHECK(&sweep->checks[RANKS], keys[i].board->rank[measure] == (int64_t)fairer + 1,
              "%s should have rank %zu", id_of(sweep->rules, keys[i].board->steps).text,
              fairer + 1);
    }
}

static void check_frontier(const StoredSweep *sweep, SortKey *keys) {
    sort_boards(sweep, MEASURE_COUNT, keys);
    int32_t best_quicker = INT32_MAX;
    for (size_t i = 0, quicker = 0; i < sweep->count; i++) {
        for (; quicker < i && keys[quicker].value < keys[i].value * (1 - TIE_WIDTH); quicker++)
            if (keys[quicker].board->rank[MEASURE_L2] < best_quicker)
                best_quicker = keys[quicker].board->rank[MEASURE_L2];
        const RatedBoard *board = keys[i].board;
        CHECK(&sweep->checks[FRONTIER],
              board->on_frontier == (best_quicker >= board->rank[MEASURE_L2]),
              "%s is wrongly %s it", id_of(sweep->rules, board->steps).text,
              board->on_frontier ? "on" : "off");
    }
}

static void sample_add(ExactSample *sample, const RatedBoard *board) {
    for (size_t i = 0; i < sample->count; i++)
        if (sample->boards[i] == board) return;
    sample->boards[sample->count++] = board;
}

static bool rate_exactly(void *state, size_t task, Error *error) {
    ExactSample *sample = state;
    Board board = {{0}};
    for (int i = 0; i < HALF; i++)
        board.steps[i] = board.steps[HORSES - 1 - i] = sample->boards[task]->steps[i];
    AUTO(exact_clear) ExactOdds exact;
    exact_init(&exact);
    if (!exact_odds(sample->context, sample->rules, &board, &exact, error)) return false;
    sample->odds[task] = exact_rounded(&exact);
    return true;
}

static bool sample_rate(ExactSample *sample, Error *error) {
    const Job job = {.name = "computing exact fractions",
                     .tasks = sample->count,
                     .state = sample,
                     .work = rate_exactly};
    return job_run(sample->context, &job, error);
}

static bool has_odds(const RatedBoard *board, const Odds *exact) {
    for (int i = 0; i < HALF; i++)
        if (!(fabs(board->win[i] - exact->win[i]) < TOLERANCE)) return false;
    return fabs(board->expected_moves / exact->expected_moves - 1) < TOLERANCE &&
           fabs(board->expected_rolls / exact->expected_rolls - 1) < TOLERANCE;
}

static bool check_sweep(Context *context, const StoredSweep *sweep, Error *error) {
    const Rules *rules = sweep->rules;
    AUTO(free_pointer) SortKey *keys = allocate(sweep->count, sizeof(SortKey), error);
    if (!keys) return false;
    ExactSample sample = {.context = context, .rules = rules};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        check_ranks(sweep, measure, keys);
        for (size_t i = 0; i < TOP && i < sweep->count; i++) sample_add(&sample, keys[i].board);
    }
    check_frontier(sweep, keys);

    sample_add(&sample, &sweep->boards[0]);
    sample_add(&sample, &sweep->boards[sweep->count - 1]);
    Random random = random_start(0, (uint64_t)rules->scratches);
    for (int i = 0; i < SAMPLE; i++)
        sample_add(&sample, &sweep->boards[random_below(&random, (int)sweep->count)]);
    if (!sample_rate(&sample, error)) return false;
    for (size_t i = 0; i < sample.count; i++)
        CHECK(&sweep->checks[EXACT], has_odds(sample.boards[i], &sample.odds[i]), "%s differs",
              id_of(rules, sample.boards[i]->steps).text);
    return verify_odds(context, rules, sweep->boards, sweep->count, &sweep->checks[ODDS], error);
}

static bool check_boards(Audit *audit, const Sweeps *sweeps, Error *error) {
    Check checks[CHECKS] = {
        [LIST].name = "every board is there once, under its label",
        [SUMS].name = "each board's chances sum to 1",
        [MEASURES].name = "each board's measures follow from its chances",
        [RANKS].name = "the ranks follow from the measures",
        [FRONTIER].name = "the frontier is the boards that no other beats in both ways",
        [ODDS].name = "each board's chances, moves and rolls agree with a second integration",
        [EXACT].name = "the fairest boards and a sample agree with exact fractions",
    };
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "horse_boards", error);
    for (int i = 0; i < sweeps->count; i++) {
        AUTO(stored_sweep_free) StoredSweep sweep = {.rules = &sweeps->rules[i], .checks = checks};
        if (!read_sweep(&sweep, sweeps->max_steps, rows, error)) return false;
        /* With a board missing, the other checks have nothing sound to go on. */
        if (checks[LIST].failures > 0)
            return cursor_check(rows, error) && audit_report(audit, &checks[LIST], error);
        if (!check_sweep(audit->context, &sweep, error)) return false;
    }
    if (cursor_next(rows)) check_fail(&checks[LIST], "there are rows left over");
    if (!cursor_check(rows, error)) return false;
    for (int i = 0; i < CHECKS; i++)
        if (!audit_report(audit, &checks[i], error)) return false;
    return audit_by_sql(audit, "horse_comparison sets each board beside itself", "horse_comparison",
                        error);
}

/* The generator's list, written out again. */
static const struct {
    const char *name;
    RatedBoard board;
} in_use[] = {
    {"usual", {.steps = {3, 6, 8, 11, 14, 17}}},
    {"sold", {.steps = {3, 6, 8, 11, 14, 16}}},
    {"short", {.steps = {3, 4, 5, 6, 7, 8}}},
    {"builders", {.steps = {4, 6, 8, 10, 12, 14}}},
    {"proportional", {.steps = {1, 2, 3, 4, 5, 6}}},
    {"proportional_doubled", {.steps = {2, 4, 6, 8, 10, 12}}},
    {"proportional_tripled", {.steps = {3, 6, 9, 12, 15, 18}}},
};

static bool is_near(Row row, const char *column, double exact) {
    return fabs(row_real(row, column) - exact) < TOLERANCE * (1 + exact);
}

static bool has_figures(Row row, const Odds *odds) {
    const Figures figures = figures_of(odds->win);
    return is_near(row, "min_win", figures.least) && is_near(row, "max_win", figures.most) &&
           is_near(row, "l1", figures.unfairness[MEASURE_L1]) &&
           is_near(row, "l2", figures.unfairness[MEASURE_L2]) &&
           is_near(row, "kl", figures.unfairness[MEASURE_KL]) &&
           is_near(row, "expected_moves", odds->expected_moves) &&
           is_near(row, "expected_rolls", odds->expected_rolls);
}

static bool check_named_boards(Audit *audit, const Sweeps *sweeps, Error *error) {
    Check check = {.name = "the boards in use agree with exact fractions"};
    AUTO(cursor_release) Cursor *rows = audit->rows(audit, "horse_named_boards", error);
    for (const Rules *rules = sweeps->rules; rules < sweeps->rules + sweeps->count; rules++) {
        ExactSample sample = {.context = audit->context, .rules = rules};
        for (size_t i = 0; i < COUNT_OF(in_use); i++) sample_add(&sample, &in_use[i].board);
        if (!sample_rate(&sample, error)) return false;
        for (size_t i = 0; i < COUNT_OF(in_use); i++) {
            Row row;
            const bool found =
                cursor_row(rows, &row) && same_text(row_text(row, "name"), in_use[i].name);
            CHECK(&check,
                  found && is_about(row, rules, in_use[i].board.steps) &&
                      has_figures(row, &sample.odds[i]),
                  "%s is missing or differs, with %d scratches", in_use[i].name, rules->scratches);
        }
    }
    if (cursor_next(rows)) check_fail(&check, "there are rows left over");
    return cursor_check(rows, error) && audit_report(audit, &check, error);
}

bool horse_verify(Audit *audit, const Arguments *arguments, Error *error) {
    const Sweeps sweeps = sweeps_chosen(arguments);
    if (!check_boards(audit, &sweeps, error)) return false;
    if (!audit_by_sql(audit, "horse_lanes spreads a board over the horses 2 to 12", "horse_lanes",
                      error))
        return false;
    if (!check_named_boards(audit, &sweeps, error)) return false;
    const bool has_scratch_sets = audit->version >= 2;
    return !has_scratch_sets || verify_scratches(audit, &sweeps, error);
}
