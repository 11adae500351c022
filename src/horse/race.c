/* The integrals of race.h for one board. At each quadrature node the sum over all sets of scratches
 * is taken on the scratch tree, which gives every horse's integrand in two passes. */
#include "ludex/horse/race.h"

#include "ludex/base/memory.h"

#include <math.h>

static int steps_run(const Rules *rules, const Board *board, int lane) {
    return rules->out >> lane & 1 ? 0 : board->steps[lane];
}

static int larger(int a, int b) { return a > b ? a : b; }

/* Under each pattern the integrands are polynomials times e^(-W t), W being the running rate. */
static Terms terms_of(const Race *race, const Board *longest) {
    const Dice *dice = &race->rules.dice;
    int degree[MAX_PAIRS][PAIR_CASES] = {{0}}, rate = dice->outcomes;
    for (int lane = 0; lane < dice->horses; lane++) {
        const int pair = lane_pair(dice, lane), steps = steps_run(&race->rules, longest, lane);
        if (steps == 0) rate -= dice->rate[lane];
        degree[pair][0] += larger(steps - 1, 0);
        if (pair_size(dice, pair) == 2) degree[pair][1] = larger(degree[pair][1], steps - 1);
    }
    Terms terms = {0};
    const ScratchNode *nodes = race->tree.nodes;
    for (size_t leaf = race->tree.level[0].first; leaf < race->tree.level[0].end; leaf++) {
        int sum = 0, pair = 0;
        for (size_t node = leaf; node != 0; node = nodes[node].parent)
            sum += degree[pair++][nodes[node].scratched];
        terms_include(&terms, sum, rate - nodes[leaf].rate);
    }
    return terms;
}

static bool tabulate(Race *race, int pair, int longest, Error *error) {
    const size_t count = race->quadrature.count;
    const double rate = race->rules.dice.rate[pair];
    double *curves = allocate(2 * count * (size_t)(longest + 1), sizeof(double), error);
    if (!curves) return false;
    for (size_t node = 0; node < count; node++) {
        const double mean = rate * race->quadrature.time[node];
        double exactly = exp(-mean), fewer = 0; /* the chances of steps - 1 moves, and of < steps */
        curves[node] = 1;
        for (int steps = 1; steps <= longest; steps++) {
            fewer += exactly;
            curves[2 * (size_t)steps * count + node] = fewer;
            curves[(2 * (size_t)steps + 1) * count + node] = rate * exactly;
            exactly *= mean / steps;
        }
    }
    race->curves[pair] = curves;
    return true;
}

bool race_init(Race *race, const Rules *rules, const Board *longest, Error *error) {
    const Dice *dice = &rules->dice;
    *race = (Race){.rules = *rules};
    if (!scratch_tree_init(&race->tree, rules, error)) return false;
    if (!quadrature_init(&race->quadrature, terms_of(race, longest), error)) return false;
    for (int pair = 0; pair < dice_pairs(dice); pair++) {
        const int steps = larger(longest->steps[pair], longest->steps[lane_twin(dice, pair)]);
        if (!tabulate(race, pair, steps, error)) return false;
    }
    return true;
}

void race_free(Race *race) {
    free(race->tree.nodes);
    quadrature_free(&race->quadrature);
    for (int pair = 0; pair < MAX_PAIRS; pair++) free(race->curves[pair]);
}

enum { BLOCK = 8 }; /* quadrature nodes taken together, so that the compiler can use vectors */

typedef struct {
    double at[BLOCK];
} Block;

static Block block_of(const double *values) {
    Block block;
    memcpy(block.at, values, sizeof block.at);
    return block;
}

static Block block_filled(double value) {
    Block block;
    for (int i = 0; i < BLOCK; i++) block.at[i] = value;
    return block;
}

/* sum + a * b */
static inline Block block_add_product(Block sum, Block a, Block b) {
    for (int i = 0; i < BLOCK; i++) sum.at[i] += a.at[i] * b.at[i];
    return sum;
}

static double block_dot(Block a, Block b) {
    double sum = 0;
    for (int i = 0; i < BLOCK; i++) sum += a.at[i] * b.at[i];
    return sum;
}

/* The chance that nobody has finished is a sum over the tree of products of these factors. A pass
 * up the tree sums it, and a pass down finds how much each factor is multiplied by. */
typedef struct {
    Block factor[MAX_PAIRS][PAIR_CASES], others[MAX_PAIRS][PAIR_CASES];
    Block *values; /* one for each node of the tree */
} Passes;

static Block run_passes(const Race *race, Passes *passes, Block weights) {
    const ScratchTree *tree = &race->tree;
    const int pairs = dice_pairs(&race->rules.dice);
    const Block zero = {{0}};
    Block *values = passes->values;
    for (size_t i = 0; i < tree->count; i++) values[i] = block_filled(tree->nodes[i].chance);
    for (int pair = 0; pair < pairs; pair++)
        for (size_t i = tree->level[pair].first; i < tree->level[pair].end; i++) {
            const ScratchNode *node = &tree->nodes[i];
            values[node->parent] = block_add_product(values[node->parent], values[i],
                                                     passes->factor[pair][node->scratched]);
        }
    const Block unfinished = values[0];
    values[0] = weights;
    for (int pair = pairs - 1; pair >= 0; pair--) {
        Block *others = passes->others[pair];
        for (int i = 0; i < PAIR_CASES; i++) others[i] = zero;
        for (size_t i = tree->level[pair].first; i < tree->level[pair].end; i++) {
            const ScratchNode *node = &tree->nodes[i];
            const Block above = values[node->parent];
            others[node->scratched] = block_add_product(others[node->scratched], values[i], above);
            values[i] = block_add_product(zero, above, passes->factor[pair][node->scratched]);
        }
    }
    return unfinished;
}

static void add_block(const Race *race, const Board *board, size_t first, Passes *passes,
                      Odds *odds) {
    const Dice *dice = &race->rules.dice;
    const Block zero = {{0}}, one = block_filled(1);
    Block survival[MAX_HORSES];
    for (int lane = 0; lane < dice->horses; lane++)
        survival[lane] = block_of(
            race_survival(race, lane_pair(dice, lane), steps_run(&race->rules, board, lane)) +
            first);
    for (int pair = 0; pair < dice_pairs(dice); pair++) {
        const Block a = survival[pair], b = survival[lane_twin(dice, pair)];
        const bool alone = pair_size(dice, pair) == 1;
        passes->factor[pair][0] = alone ? a : block_add_product(zero, a, b);
        passes->factor[pair][1] = alone ? one : block_add_product(a, one, b);
        passes->factor[pair][2] = one;
    }
    const Block weights = block_of(race->quadrature.weight + first);
    odds->expected_rolls += dice->outcomes * block_dot(run_passes(race, passes, weights), weights);
    for (int lane = 0; lane < dice->horses; lane++) {
        const int pair = lane_pair(dice, lane), steps = steps_run(&race->rules, board, lane);
        if (steps == 0) continue;
        const Block *others = passes->others[pair];
        /* This horse runs, and none of the rest has finished. */
        const Block rest =
            pair_size(dice, pair) == 1
                ? others[0]
                : block_add_product(others[1], others[0], survival[lane_twin(dice, lane)]);
        odds->win[lane] += block_dot(rest, block_of(race_density(race, pair, steps) + first));
        odds->expected_moves += dice->rate[lane] * block_dot(rest, survival[lane]);
    }
}

bool race_integrate(const Race *race, const Board *board, Odds *odds, Error *error) {
    Passes passes;
    passes.values = allocate(race->tree.count, sizeof(Block), error);
    if (!passes.values) return false;
    *odds = (Odds){0};
    for (size_t first = 0; first < race->quadrature.count; first += BLOCK)
        add_block(race, board, first, &passes, odds);
    free(passes.values);
    return true;
}

bool race_odds(const Race *race, const Board *board, Odds *odds, Error *error) {
    if (!race_integrate(race, board, odds, error)) return false;
    for (int lane = 0; lane < race->rules.dice.horses; lane++)
        odds->win[lane] = fmin(odds->win[lane], 1);
    if (race->rules.scratches == 0 && race->rules.out == 0)
        odds->expected_moves = odds->expected_rolls;
    return true;
}
