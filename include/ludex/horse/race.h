/* The fast method: the chances, the length and the stakes of a race, in floating point.
 *
 * Let each lane be rolled at the times of a Poisson process with its rate w. The lanes are then
 * independent, and a lane of n steps finishes at a Gamma(n, w) time, with density f and survival S.
 * Among the horses that run,
 *
 *     P(i wins) = integral of f_i times the product of the other S,
 *     E[time]   = integral of the product of all S,
 *
 * and rolls are E[time] times the dice's outcomes. A Race holds f and S at quadrature nodes that it
 * chooses for the rules and the longest lanes it must serve. */
#ifndef LUDEX_HORSE_RACE_H
#define LUDEX_HORSE_RACE_H

#include "ludex/base/context.h"
#include "ludex/horse/board.h"
#include "ludex/math/quadrature.h"

/* The ways that horses can be scratched, as a tree.
 *
 * The chance of a set of scratches depends only on how many it takes from each pair of lanes: 0, 1
 * or 2. So the 330 sets of four from eleven fold into 75 patterns. The root decides nothing, each
 * level below it decides one more pair, from the middle outwards, and the leaves are the patterns.
 * A sum over patterns of a product over pairs then costs one multiplication a node. */
enum { PAIR_CASES = 3 };

typedef struct {
    size_t parent;
    int scratched; /* how many of this level's pair */
    int count;     /* how many horses, from here up to the root */
    int rate;      /* their rates, summed */
    size_t code;   /* the pattern so far, in base 3 */
    double chance; /* at a leaf: the chance of any one set with this pattern */
} ScratchNode;

typedef struct {
    size_t first, end;
} NodeRange;

typedef struct {
    ScratchNode *nodes; /* the root is node 0, and parents come before their children */
    size_t count, capacity;
    NodeRange level[MAX_PAIRS + 1]; /* by pair: level 0 has the leaves, the last the root */
} ScratchTree;

/* Every code is below this. */
size_t pattern_count(const Dice *dice);

/* Release `nodes` with free(), also after a failure. */
bool scratch_tree_init(ScratchTree *tree, const Rules *rules, Error *error);

typedef struct {
    Rules rules;
    ScratchTree tree;
    Quadrature quadrature;
    /* S and then f, for 0 steps, 1 step, ...; 0 is a horse that is out. */
    double *curves[MAX_PAIRS];
} Race;

/* On failure too, the race is freed with race_free. */
bool race_init(Race *race, const Rules *rules, const Board *longest, Error *error);
void race_free(Race *race);

static inline const double *race_survival(const Race *race, int pair, int steps) {
    return race->curves[pair] + 2 * (size_t)steps * race->quadrature.count;
}

static inline const double *race_density(const Race *race, int pair, int steps) {
    return race_survival(race, pair, steps) + race->quadrature.count;
}

/* No lane of the board is longer than in `longest`. Several threads may share a race. */
bool race_odds(const Race *race, const Board *board, Odds *odds, Error *error);

/* The bare integrals, for a race whose weights have been changed, so that they are no chances. */
bool race_integrate(const Race *race, const Board *board, Odds *odds, Error *error);

/* The odds of a single board: to the last bit those of any sweep that has it (sweep.c). */
bool board_odds(const Rules *rules, const Board *board, Odds *odds, Error *error);

/* The fewest rolls within which at least this share of the races is over. No horse is `out`. */
bool race_quantile(Context *context, const Rules *rules, const Board *board, double mean_rolls,
                   double share, int64_t *rolls, Error *error);

/* When the game is played for chips: means, for one card of each horse. */
typedef struct {
    double win[MAX_HORSES], fee[MAX_HORSES], payout[MAX_HORSES];
    double pot;
} Stakes;

/* `fees` are what the first horse scratched costs, the second and so on. With `repeats_pay`, a roll
 * of a scratched horse also pays while the dice are still choosing the others. */
bool board_stakes(const Rules *rules, const Board *board, const double *fees, bool repeats_pay,
                  Stakes *stakes, Error *error);

#endif
