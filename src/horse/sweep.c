/* The integrals of race.h for many boards at once.
 *
 * Nested loops choose lanes 2 to 7 in turn. Choosing a lane sums one level of the scratch tree into
 * the next, so boards that start alike share that work, and the innermost loop is left with two
 * tree nodes. Each tree node carries a few curves over the quadrature nodes: the integrands of the
 * race's time, of its moves, and of the win of each lane chosen so far.
 *
 * The last bits of a figure depend on the quadrature and on the order of the sums. So the
 * quadrature is chosen by a board's own lane 7, and one board alone goes through the same sums. */
#include "ludex/horse/sweep.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/horse/race.h"

enum { TIME, MOVES, WINS, CURVES = WINS + HALF - 1, MIDDLE = HALF - 1 };

/* Boards share a quadrature if their lane 7 is in the same band: 1 to 17 steps, 18 to 34, ... */
enum { BAND = 17 };

/* Two doubles that are added or multiplied in one instruction. */
typedef double Duo __attribute__((vector_size(16), aligned(8), may_alias));

typedef struct {
    Race race;
    int least, most; /* the steps of lane 7, within one band */
    int max_steps;   /* of all the `boards` */
    RatedBoard *boards;
    size_t duos; /* the length of a curve */
} Sweep;

/* One task's way through the loops. */
typedef struct {
    const Sweep *sweep;
    Duo *curves; /* CURVES for each node of the tree */
    Duo *factors;
    uint8_t steps[HALF];
} Descent;

/* How many lists of `lanes` numbers from `least` to `most` never fall. */
static size_t count_lists(int lanes, int least, int most) {
    size_t count = 1;
    for (int i = 1; i <= lanes; i++) count = count * (size_t)(most - least + i) / (size_t)i;
    return count;
}

size_t sweep_size(int max_steps) { return count_lists(HALF, 1, max_steps); }

const char *why_not_swept(const Dice *dice, const Board *board) {
    if (dice->count != 2 || dice->sides != 6)
        return "only boards for two six-sided dice are listed";
    for (int lane = 0; lane + 1 < HALF; lane++) {
        if (board->steps[lane] != board->steps[lane_twin(dice, lane)])
            return "only symmetric boards are listed";
        if (board->steps[lane] > board->steps[lane + 1])
            return "only boards that never shorten towards lane 7 are listed";
    }
    return NULL;
}

/* How many boards of a sweep come before these steps: all but those that first differ by a longer
 * lane, and the board itself. */
static size_t place_of(const uint8_t steps[HALF], int max_steps) {
    size_t place = sweep_size(max_steps) - 1;
    for (int lane = 0; lane < HALF; lane++)
        place -= count_lists(HALF - lane, steps[lane] + 1, max_steps);
    return place;
}

static bool sweep_init(Sweep *sweep, const Rules *rules, Error *error) {
    Board longest = {{0}};
    for (int lane = 0; lane < HORSES; lane++)
        longest.steps[lane] = (sweep->most + BAND - 1) / BAND * BAND;
    if (!race_init(&sweep->race, rules, &longest, error)) return false;
    sweep->duos = sweep->race.quadrature.count / 2;
    return true;
}

static void sweep_free(Sweep *sweep) { race_free(&sweep->race); }

static void descent_free(Descent *descent) { free(descent->curves); }

static Duo *curves_of(const Descent *descent, size_t node) {
    return descent->curves + node * CURVES * descent->sweep->duos;
}

static bool start_leaves(Descent *descent, Error *error) {
    const Race *race = &descent->sweep->race;
    const size_t duos = descent->sweep->duos, count = race->tree.count;
    descent->curves = allocate((count * CURVES + 2 * PAIR_CASES) * duos, sizeof(Duo), error);
    if (!descent->curves) return false;
    descent->factors = curves_of(descent, count);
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
    return true;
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
    const Race *race = &descent->sweep->race;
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

static void record(const Descent *descent, const double totals[CURVES + 1], RatedBoard *board) {
    const Rules *rules = &descent->sweep->race.rules;
    memcpy(board->steps, descent->steps, HALF);
    memcpy(board->win, totals + WINS, sizeof board->win);
    board->expected_rolls = rules->dice.outcomes * totals[TIME];
    board->expected_moves = rules->scratches == 0 ? board->expected_rolls : totals[MOVES];
    double win[HORSES];
    for (int lane = 0; lane < HALF; lane++) win[lane] = win[HORSES - 1 - lane] = board->win[lane];
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        board->unfairness[measure] = unfairness(measure, win, HORSES);
}

/* `next` has room for each length of lane 7 from `least` on. */
static void choose_middle(Descent *descent, int least, RatedBoard *next) {
    const Race *race = &descent->sweep->race;
    const size_t duos = descent->sweep->duos;
    const NodeRange level = race->tree.level[MIDDLE];
    const Duo *running = curves_of(descent, level.first);
    double without[CURVES] = {0}; /* what the races with horse 7 scratched add */
    for (size_t curve = 0; level.first + 1 < level.end && curve < CURVES; curve++)
        without[curve] = integrate(curves_of(descent, level.first + 1) + curve * duos,
                                   race_survival(race, MIDDLE, 0), duos);
    for (int steps = least; steps <= descent->sweep->most; steps++) {
        double totals[CURVES + 1];
        for (size_t curve = 0; curve < CURVES; curve++)
            totals[curve] = without[curve] + integrate(running + curve * duos,
                                                       race_survival(race, MIDDLE, steps), duos);
        totals[CURVES] = integrate(running + TIME * duos, race_density(race, MIDDLE, steps), duos);
        descent->steps[MIDDLE] = (uint8_t)steps;
        record(descent, totals, next++);
    }
}

static void choose_from(Descent *descent, int pair) {
    const Sweep *sweep = descent->sweep;
    if (pair == MIDDLE) {
        const int least =
            descent->steps[pair - 1] > sweep->least ? descent->steps[pair - 1] : sweep->least;
        descent->steps[MIDDLE] = (uint8_t)least;
        choose_middle(descent, least, sweep->boards + place_of(descent->steps, sweep->max_steps));
        return;
    }
    for (int steps = descent->steps[pair - 1]; steps <= sweep->most; steps++) {
        descent->steps[pair] = (uint8_t)steps;
        choose_pair(descent, pair);
        choose_from(descent, pair + 1);
    }
}

/* A task is a choice of lanes 2 and 3. */
static bool rate_part(void *state, size_t task, Error *error) {
    const Sweep *sweep = state;
    const int first = (int)task / sweep->most + 1, second = (int)task % sweep->most + 1;
    if (second < first) return true;
    AUTO(descent_free) Descent descent = {sweep, .steps = {(uint8_t)first, (uint8_t)second}};
    if (!start_leaves(&descent, error)) return false;
    choose_pair(&descent, 0);
    choose_pair(&descent, 1);
    choose_from(&descent, 2);
    return true;
}

bool sweep_rate(Context *context, const Rules *rules, int max_steps, RatedBoard *boards,
                Error *error) {
    for (int done = 0; done < max_steps; done += BAND) {
        const int most = done + BAND < max_steps ? done + BAND : max_steps;
        AUTO(sweep_free)
        Sweep sweep = {.least = done + 1, .most = most, .max_steps = max_steps, .boards = boards};
        const Job job = {.name = "rating boards",
                         .tasks = (size_t)most * (size_t)most,
                         .state = &sweep,
                         .work = rate_part};
        if (!sweep_init(&sweep, rules, error) || !job_run(context, &job, error)) return false;
    }
    return true;
}

bool board_odds(const Rules *rules, const Board *board, Odds *odds, Error *error) {
    if (rules->out || why_not_swept(&rules->dice, board)) {
        AUTO(race_free) Race race = {0};
        return race_init(&race, rules, board, error) && race_odds(&race, board, odds, error);
    }
    AUTO(sweep_free) Sweep sweep = {.most = board->steps[MIDDLE]};
    AUTO(descent_free) Descent descent = {.sweep = &sweep};
    if (!sweep_init(&sweep, rules, error) || !start_leaves(&descent, error)) return false;
    for (int pair = 0; pair < MIDDLE; pair++) {
        descent.steps[pair] = (uint8_t)board->steps[pair];
        choose_pair(&descent, pair);
    }
    RatedBoard rated = {0};
    choose_middle(&descent, sweep.most, &rated);
    *odds = (Odds){.expected_moves = rated.expected_moves, .expected_rolls = rated.expected_rolls};
    for (int lane = 0; lane < HORSES; lane++)
        odds->win[lane] = rated.win[lane_pair(&rules->dice, lane)];
    return true;
}
