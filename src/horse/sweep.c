/* The integrals of race.h for many boards at once.
 *
 * Nested loops choose lanes 2 to 7 in turn. Choosing a lane sums one level of the scratch tree into
 * the next, so boards that start alike share that work, and the innermost loop is left with two
 * tree nodes. Each tree node carries a few curves over the quadrature nodes: the integrands of the
 * race's time, of its moves, and of the win of each lane chosen so far. */
#include "ludex/horse/sweep.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/horse/race.h"

enum { TIME, MOVES, WINS, CURVES = WINS + HALF - 1, MIDDLE = HALF - 1 };

/* Two doubles that are added or multiplied in one instruction. */
typedef double Duo __attribute__((vector_size(16), aligned(8), may_alias));

typedef struct {
    const Race *race;
    int max_steps;
    RatedBoard *boards;
    size_t duos; /* the length of a curve */
} Sweep;

/* One task's way through the loops. */
typedef struct {
    const Sweep *sweep;
    Duo *curves; /* CURVES for each node of the tree */
    Duo *factors;
    uint8_t steps[HALF];
    RatedBoard *next;
} Descent;

/* How many lists of `lanes` numbers from `least` to `most` never fall. */
static size_t count_lists(int lanes, int least, int most) {
    size_t count = 1;
    for (int i = 1; i <= lanes; i++) count = count * (size_t)(most - least + i) / (size_t)i;
    return count;
}

size_t sweep_size(int max_steps) { return count_lists(HALF, 1, max_steps); }

static Duo *curves_of(const Descent *descent, size_t node) {
    return descent->curves + node * CURVES * descent->sweep->duos;
}

static void start_leaves(const Descent *descent) {
    const Race *race = descent->sweep->race;
    const size_t duos = descent->sweep->duos;
    const Duo *weight = (const Duo *)race->quadrature.weight;
    for (size_t leaf = race->tree.level[0].first; leaf < race->tree.level[0].end; leaf++) {
        const ScratchNode *node = &race->tree.nodes[leaf];
        const double running = race->rules.dice.outcomes - node->rate;
        Duo *curves = curves_of(descent, leaf);
        for (size_t i = 0; i < duos; i++) {
            curves[TIME * duos + i] = weight[i] * node->chance;
            curves[MOVES * duos + i] = weight[i] * node->chance * running;
        }
    }
}

/* A parent's first child sets its curves, and the others add to them. */
static void gather(Duo *sum, const Duo *curve, const Duo *factor, size_t duos, bool first) {
    if (first)
        for (size_t i = 0; i < duos; i += 2) {
            sum[i] = curve[i] * factor[i];
            sum[i + 1] = curve[i + 1] * factor[i + 1];
        }
    else
        for (size_t i = 0; i < duos; i += 2) {
            sum[i] += curve[i] * factor[i];
            sum[i + 1] += curve[i + 1] * factor[i + 1];
        }
}

static void choose_pair(const Descent *descent, int pair) {
    const Race *race = descent->sweep->race;
    const size_t duos = descent->sweep->duos;
    const Duo *survival = (const Duo *)race_survival(race, pair, descent->steps[pair]);
    const Duo *density = (const Duo *)race_density(race, pair, descent->steps[pair]);
    /* By how many of the pair are scratched: that neither has finished, and that one wins now. */
    Duo *waiting = descent->factors, *winning = waiting + PAIR_CASES * duos;
    for (size_t i = 0; i < duos; i++) {
        waiting[i] = survival[i] * survival[i];
        waiting[duos + i] = survival[i] + survival[i];
        waiting[2 * duos + i] = (Duo){1, 1};
        winning[i] = density[i] * survival[i];
        winning[duos + i] = density[i];
    }
    const NodeRange level = race->tree.level[pair];
    for (size_t i = level.first; i < level.end; i++) {
        const ScratchNode *node = &race->tree.nodes[i];
        const bool first = i == level.first || node[-1].parent != node->parent;
        const size_t factor = (size_t)node->scratched * duos, own = WINS + (size_t)pair;
        const Duo *from = curves_of(descent, i);
        Duo *to = curves_of(descent, node->parent);
        for (size_t curve = 0; curve < own; curve++)
            gather(to + curve * duos, from + curve * duos, waiting + factor, duos, first);
        gather(to + own * duos, from + TIME * duos, winning + factor, duos, first);
    }
}

/* Four sums, so that no addition waits for the one before. */
static double integrate(const Duo *curve, const double *times, size_t duos) {
    const Duo *factor = (const Duo *)times;
    Duo a = {0}, b = {0}, c = {0}, d = {0};
    for (size_t i = 0; i < duos; i += 4) {
        a += curve[i] * factor[i];
        b += curve[i + 1] * factor[i + 1];
        c += curve[i + 2] * factor[i + 2];
        d += curve[i + 3] * factor[i + 3];
    }
    a = (a + b) + (c + d);
    return a[0] + a[1];
}

static void record(Descent *descent, const double totals[CURVES + 1]) {
    const Rules *rules = &descent->sweep->race->rules;
    RatedBoard *board = descent->next++;
    memcpy(board->steps, descent->steps, HALF);
    memcpy(board->win, totals + WINS, sizeof board->win);
    board->expected_rolls = rules->dice.outcomes * totals[TIME];
    board->expected_moves = rules->scratches == 0 ? board->expected_rolls : totals[MOVES];
    double win[HORSES];
    for (int lane = 0; lane < HALF; lane++) win[lane] = win[HORSES - 1 - lane] = board->win[lane];
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        board->unfairness[measure] = unfairness(measure, win, HORSES);
}

static void choose_middle(Descent *descent) {
    const Race *race = descent->sweep->race;
    const size_t duos = descent->sweep->duos;
    const NodeRange level = race->tree.level[MIDDLE];
    const Duo *running = curves_of(descent, level.first);
    double without[CURVES] = {0}; /* what the races with horse 7 scratched add */
    for (size_t curve = 0; level.first + 1 < level.end && curve < CURVES; curve++)
        without[curve] = integrate(curves_of(descent, level.first + 1) + curve * duos,
                                   race_survival(race, MIDDLE, 0), duos);
    for (int steps = descent->steps[MIDDLE - 1]; steps <= descent->sweep->max_steps; steps++) {
        double totals[CURVES + 1];
        for (size_t curve = 0; curve < CURVES; curve++)
            totals[curve] = without[curve] + integrate(running + curve * duos,
                                                       race_survival(race, MIDDLE, steps), duos);
        totals[CURVES] = integrate(running + TIME * duos, race_density(race, MIDDLE, steps), duos);
        descent->steps[MIDDLE] = (uint8_t)steps;
        record(descent, totals);
    }
}

static void choose_from(Descent *descent, int pair) {
    if (pair == MIDDLE) {
        choose_middle(descent);
        return;
    }
    for (int steps = descent->steps[pair - 1]; steps <= descent->sweep->max_steps; steps++) {
        descent->steps[pair] = (uint8_t)steps;
        choose_pair(descent, pair);
        choose_from(descent, pair + 1);
    }
}

/* A task is a choice of lanes 2 and 3. */
static bool rate_part(void *state, size_t task, Error *error) {
    const Sweep *sweep = state;
    const int most = sweep->max_steps, first = (int)task / most + 1, second = (int)task % most + 1;
    if (second < first) return true;
    /* The boards with a shorter lane 2, and those with the same but a shorter lane 3. */
    const size_t before = sweep_size(most) - count_lists(HALF, first, most) +
                          count_lists(HALF - 1, first, most) - count_lists(HALF - 1, second, most);
    const size_t curves = sweep->race->tree.count * CURVES, factors = 2 * PAIR_CASES;
    AUTO(free_pointer) Duo *room = allocate((curves + factors) * sweep->duos, sizeof(Duo), error);
    if (!room) return false;
    Descent descent = {.sweep = sweep,
                       .curves = room,
                       .factors = room + curves * sweep->duos,
                       .steps = {(uint8_t)first, (uint8_t)second},
                       .next = sweep->boards + before};
    start_leaves(&descent);
    choose_pair(&descent, 0);
    choose_pair(&descent, 1);
    choose_from(&descent, 2);
    return true;
}

bool sweep_rate(Context *context, const Rules *rules, int max_steps, RatedBoard *boards,
                Error *error) {
    Board longest = {{0}};
    for (int lane = 0; lane < HORSES; lane++) longest.steps[lane] = max_steps;
    AUTO(race_free) Race race = {0};
    if (!race_init(&race, rules, &longest, error)) return false;
    Sweep sweep = {
        .race = &race, .max_steps = max_steps, .boards = boards, .duos = race.quadrature.count / 2};
    const Job job = {.name = "rating boards",
                     .tasks = (size_t)max_steps * (size_t)max_steps,
                     .state = &sweep,
                     .work = rate_part};
    return job_run(context, &job, error);
}
