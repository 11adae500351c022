/* The fast method.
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

#include "ludex/horse/scratch.h"
#include "ludex/math/quadrature.h"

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

/* The odds of a single board. */
bool board_odds(const Rules *rules, const Board *board, Odds *odds, Error *error);

#endif
