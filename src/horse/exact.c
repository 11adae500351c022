/* For one set of running horses with total rate W, the chance that none has finished at time t is
 * e^(-W t) times the product of their polynomials
 *
 *     E(t) = 1 + w t + ... + (w t)^(n-1) / (n-1)!
 *
 * A horse's density is w times the last term of its E, and t^m e^(-W t) integrates to
 * m! / W^(m+1). Each E is scaled by (n-1)!, so that all but the last step is in whole numbers. */
#include "ludex/horse/exact.h"

#include "ludex/base/memory.h"

#include <math.h>

typedef unsigned long Small; /* what GMP's _ui functions take */

typedef struct {
    Context *context;
    const Rules *rules;
    const Board *board;
    mpz_t *lane[MAX_HORSES]; /* each lane's scaled E */
    mpz_t *product, *other, *moment;
    mpz_t *all; /* the one block that holds those */
    size_t all_count;
    mpz_t sum;
    mpq_t weight, term;
} Work;

void exact_init(ExactOdds *odds) {
    for (int lane = 0; lane < MAX_HORSES; lane++) mpq_init(odds->win[lane]);
    mpq_inits(odds->expected_moves, odds->expected_rolls, NULL);
}

void exact_clear(ExactOdds *odds) {
    for (int lane = 0; lane < MAX_HORSES; lane++) mpq_clear(odds->win[lane]);
    mpq_clears(odds->expected_moves, odds->expected_rolls, NULL);
}

/* `work` has its context, rules and board. */
static bool work_init(Work *work, Error *error) {
    const Rules *rules = work->rules;
    const Board *board = work->board;
    mpz_init(work->sum);
    mpq_inits(work->weight, work->term, NULL);
    const size_t terms = 1 + (size_t)board_total_steps(&rules->dice, board);
    work->all = allocate(4 * terms, sizeof(mpz_t), error);
    if (!work->all) return false;
    while (work->all_count < 4 * terms) mpz_init(work->all[work->all_count++]);
    work->product = work->all;
    work->other = work->all + terms;
    work->moment = work->all + 2 * terms;
    mpz_t *next = work->all + 3 * terms;
    for (int lane = 0; lane < rules->dice.horses; next += board->steps[lane++]) {
        work->lane[lane] = next;
        mpz_fac_ui(next[0], (Small)board->steps[lane] - 1);
        for (int m = 1; m < board->steps[lane]; m++) {
            mpz_mul_ui(next[m], next[m - 1], (Small)rules->dice.rate[lane]);
            mpz_divexact_ui(next[m], next[m], (Small)m);
        }
    }
    return true;
}

static void work_clear(Work *work) {
    for (size_t i = 0; i < work->all_count; i++) mpz_clear(work->all[i]);
    free(work->all);
    mpz_clear(work->sum);
    mpq_clears(work->weight, work->term, NULL);
}

/* With dice, the scratched totals all come up before any running one. By inclusion and exclusion
 * over the subsets T of them that do not, that is the sum of (-1)^|T| W / (W + rate of T). With
 * cards it is one over the number of sets. */
void exact_set_chance(const Rules *rules, uint32_t scratched, mpq_t chance) {
    enum { MOST_OUTCOMES = 4096 };
    const Dice *dice = &rules->dice;
    if (rules->scratch_by == SCRATCH_BY_CARDS) {
        mpq_set_ui(chance, 1, 1);
        mpz_bin_uiui(mpq_denref(chance), (Small)dice->horses, (Small)rules->scratches);
        return;
    }
    long signs[MOST_OUTCOMES] = {1}; /* by the rate of T */
    int top = 0;
    for (int lane = 0; lane < dice->horses; lane++) {
        if (!(scratched >> lane & 1)) continue;
        for (int rate = top; rate >= 0; rate--) signs[rate + dice->rate[lane]] -= signs[rate];
        top += dice->rate[lane];
    }
    const int running_rate = dice->outcomes - top;
    mpq_t term;
    mpq_init(term);
    mpq_set_ui(chance, 0, 1);
    for (int rate = 0; rate <= top; rate++) {
        mpq_set_si(term, signs[rate] * running_rate, (Small)running_rate + (Small)rate);
        mpq_canonicalize(term);
        mpq_add(chance, chance, term);
    }
    mpq_clear(term);
}

/* One set of long lanes may take half a minute, so the inner loops stop at an interruption too.
 * exact_odds then fails, and their unfinished sums are never used. */
static bool may_continue(const Work *work) {
    Error interrupted;
    return context_continue(work->context, &interrupted);
}

/* Returns the degree of the product. */
static int multiply_lanes(Work *work, uint32_t running) {
    int degree = 0;
    mpz_set_ui(work->product[0], 1);
    for (int lane = 0; running >> lane; lane++) {
        if (!(running >> lane & 1)) continue;
        const int steps = work->board->steps[lane];
        for (int m = 0; m < degree + steps; m++) mpz_set_ui(work->other[m], 0);
        for (int m = 0; m <= degree && may_continue(work); m++)
            for (int i = 0; i < steps; i++)
                mpz_addmul(work->other[m + i], work->product[m], work->lane[lane][i]);
        mpz_t *result = work->other;
        work->other = work->product;
        work->product = result;
        degree += steps - 1;
    }
    return degree;
}

/* Leaves the product without one lane in `other`. */
static void divide_by_lane(Work *work, int degree, int lane) {
    const int steps = work->board->steps[lane];
    for (int m = 0; m <= degree - steps + 1 && may_continue(work); m++) {
        mpz_set(work->other[m], work->product[m]);
        for (int i = 1; i < steps && i <= m; i++)
            mpz_submul(work->other[m], work->other[m - i], work->lane[lane][i]);
        mpz_divexact(work->other[m], work->other[m], work->lane[lane][0]);
    }
}

/* Leaves in `sum` the integral of t^shift times a polynomial, in the units of `moment`. */
static void integrate(Work *work, mpz_t *polynomial, int degree, int shift) {
    mpz_set_ui(work->sum, 0);
    for (int m = shift; m <= degree; m++)
        mpz_addmul(work->sum, polynomial[m - shift], work->moment[m]);
}

/* total += sum * times * weight */
static void add_weighted(Work *work, int times, mpq_t total) {
    mpq_set_z(work->term, work->sum);
    mpz_mul_ui(mpq_numref(work->term), mpq_numref(work->term), (Small)times);
    mpq_mul(work->term, work->term, work->weight);
    mpq_add(total, total, work->term);
}

/* Twin lanes of the same length are alike, so one set stands for all that differ by swapping such
 * twins. This is the lanes that have such a twin below them. */
static uint32_t upper_twins(const Rules *rules, const Board *board) {
    uint32_t upper = 0;
    for (int high = 0; high < MAX_HORSES && high < rules->dice.horses; high++) {
        const int low = rules->dice.horses - 1 - high;
        if (low < high && board->steps[low] == board->steps[high] && rules->out == 0)
            upper |= UINT32_C(1) << high;
    }
    return upper;
}

/* How many sets this one stands for; 0 if another stands for it. */
static int count_alike(const Dice *dice, uint32_t twins, uint32_t scratched) {
    int alike = 1;
    for (; twins; twins &= twins - 1) {
        const int high = __builtin_ctz(twins), low = dice->horses - 1 - high;
        const bool high_out = scratched >> high & 1, low_out = scratched >> low & 1;
        if (high_out && !low_out) return 0;
        if (low_out && !high_out) alike *= 2;
    }
    return alike;
}

static void add_set(Work *work, uint32_t scratched, uint32_t twins, int alike, ExactOdds *odds) {
    const Dice *dice = &work->rules->dice;
    const uint32_t running = ((UINT32_C(1) << dice->horses) - 1) & ~scratched & ~work->rules->out;
    int rate = 0;
    for (int lane = 0; lane < dice->horses; lane++)
        rate += running >> lane & 1 ? dice->rate[lane] : 0;
    const int degree = multiply_lanes(work, running);
    if (!may_continue(work)) return;
    mpz_ui_pow_ui(work->moment[0], (Small)rate, (Small)degree);
    for (int m = 1; m <= degree; m++) { /* m! W^(degree - m) */
        mpz_mul_ui(work->moment[m], work->moment[m - 1], (Small)m);
        mpz_divexact_ui(work->moment[m], work->moment[m], (Small)rate);
    }
    exact_set_chance(work->rules, scratched, work->weight);
    mpq_set_z(work->term, work->moment[0]); /* the units: W^(degree + 1), and the lanes' scales */
    mpz_mul_ui(mpq_numref(work->term), mpq_numref(work->term), (Small)rate);
    mpz_mul(mpq_numref(work->term), mpq_numref(work->term), work->product[0]);
    mpq_div(work->weight, work->weight, work->term);

    integrate(work, work->product, degree, 0);
    add_weighted(work, alike * rate, odds->expected_moves);
    add_weighted(work, alike * dice->outcomes, odds->expected_rolls);
    for (int lane = 0; lane < dice->horses; lane++) {
        const int twin = dice->horses - 1 - lane, last = work->board->steps[lane] - 1;
        const bool twinned = twins >> lane & 1 || twins >> twin & 1;
        const bool both_run = twinned && running >> twin & 1;
        if (!(running >> lane & 1)) continue;
        if (both_run && twin < lane) continue; /* the lower twin has won for both */
        divide_by_lane(work, degree, lane);
        if (!may_continue(work)) return;
        integrate(work, work->other, degree, last);
        mpz_mul(work->sum, work->sum, work->lane[lane][last]);
        add_weighted(work, alike * dice->rate[lane] * (both_run ? 2 : 1), odds->win[lane]);
    }
}

/* The next larger number with as many bits set. */
static uint32_t next_set(uint32_t set) {
    if (set == 0) return UINT32_MAX;
    const uint32_t carried = set + (set & -set);
    return carried | (set ^ carried) >> (__builtin_ctz(set) + 2);
}

/* How many sets stand for themselves or others: each pair of twins gives 0, 1 or 2 in one way. */
static double count_sets(const Rules *rules, uint32_t twins) {
    double ways[MAX_HORSES + 1] = {1};
    const int pairs = __builtin_popcount(twins);
    for (int group = 0; group < rules->dice.horses - pairs; group++)
        for (int k = rules->scratches; k > 0; k--)
            ways[k] += ways[k - 1] + (group < pairs && k > 1 ? ways[k - 2] : 0);
    return ways[rules->scratches];
}

/* A rough model: it need only tell seconds from hours. */
double exact_work(const Rules *rules, const Board *board) {
    const Dice *dice = &rules->dice;
    const uint32_t twins = upper_twins(rules, board);
    const double share = 1 - (double)rules->scratches / dice->horses; /* of the lanes that run */
    double degree = 0, bits = 0, passes = 0;
    for (int lane = 0; lane < dice->horses; lane++) {
        const double steps = rules->out >> lane & 1 ? 0 : board->steps[lane];
        const double lane_bits = steps * log2(steps / 2 + dice->rate[lane]);
        degree += share * steps;
        bits += share * lane_bits;
        passes += share * steps * (1 + lane_bits / 64) * (twins >> lane & 1 ? 0.7 : 1.2);
    }
    /* For each set: passes over the product; then sums of fractions, each costing a few gcds. */
    const double words = 1 + bits / 64;
    const double fraction_words =
        1 + degree * fmin(dice->outcomes, 4 * rules->scratches * dice->count + 6) / 48;
    return count_sets(rules, twins) * (degree * passes * (words + 6) +
                                       share * dice->horses * (2000 + 12 * words * fraction_words) +
                                       600.0 * dice->outcomes * (1 - share));
}

bool exact_odds(Context *context, const Rules *rules, const Board *board, ExactOdds *odds,
                Error *error) {
    const Dice *dice = &rules->dice;
    AUTO(work_clear) Work work = {.context = context, .rules = rules, .board = board};
    if (!work_init(&work, error)) return false;
    const uint32_t twins = upper_twins(rules, board), end = UINT32_C(1) << dice->horses;
    const double sets = count_sets(rules, twins);
    double done = 0;
    for (uint32_t set = (UINT32_C(1) << rules->scratches) - 1; set < end; set = next_set(set)) {
        const int alike = count_alike(dice, twins, set);
        if (alike == 0) continue;
        add_set(&work, set, twins, alike, odds);
        if (!context_progress(context, "adding fractions", ++done / sets, error)) return false;
    }
    for (uint32_t left = twins; left; left &= left - 1) { /* twins share what they won */
        const int high = __builtin_ctz(left), low = dice->horses - 1 - high;
        mpq_add(odds->win[low], odds->win[low], odds->win[high]);
        mpq_div_2exp(odds->win[low], odds->win[low], 1);
        mpq_set(odds->win[high], odds->win[low]);
    }
    return true;
}

/* mpq_get_d truncates; what it leaves is then small enough to add with one rounding. */
double fraction_rounded(const mpq_t value) {
    const double truncated = mpq_get_d(value);
    mpq_t rest;
    mpq_init(rest);
    mpq_set_d(rest, truncated);
    mpq_sub(rest, value, rest);
    const double nearest = truncated + mpq_get_d(rest);
    mpq_clear(rest);
    return nearest;
}

Odds exact_rounded(const ExactOdds *odds) {
    Odds rounded = {.expected_moves = fraction_rounded(odds->expected_moves),
                    .expected_rolls = fraction_rounded(odds->expected_rolls)};
    for (int lane = 0; lane < MAX_HORSES; lane++)
        rounded.win[lane] = fraction_rounded(odds->win[lane]);
    return rounded;
}
