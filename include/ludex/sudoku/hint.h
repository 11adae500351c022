/* The next step for a person: a rung of the ladder, or else a chain, a forcing net or a guess. */
#ifndef LUDEX_SUDOKU_HINT_H
#define LUDEX_SUDOKU_HINT_H

#include "ludex/sudoku/chain.h"
#include "ludex/sudoku/forcing_net.h"
#include "ludex/sudoku/ladder.h"

/* In order of difficulty. Below SEARCH a method is a Rung; then come the kinds of chain. */
typedef enum { METHOD_CHAIN = SEARCH, METHOD_NET = METHOD_CHAIN + AIC + 1, METHOD_GUESS } Method;

const char *method_name(Method method);

typedef struct {
    Method method;
    Step step; /* what it does, for step_take */
    union {
        Chain chain;
        ForcingNet net;
    };
} Hint;

static inline bool hint_is_chain(const Hint *hint) {
    return hint->method >= METHOD_CHAIN && hint->method < METHOD_NET;
}

/* The grid has an open cell, and every cell of the solution is among its digits and candidates. */
void hint_find(const Pencil *pencil, const Grid *solution, Hint *hint);

#define LEVEL_NAMES "easy|medium|hard|expert|extreme"
typedef enum { LEVEL_EASY, LEVEL_MEDIUM, LEVEL_HARD, LEVEL_EXPERT, LEVEL_EXTREME } Level;

const char *level_name(Level level);

/* Of a puzzle whose hardest step is this. Rubbing a candidate out never spoils what a chain or a
 * rung could prove, so a level depends neither on the order of the steps nor on a disguise. */
Level level_of(Method hardest);

typedef struct {
    Method hardest; /* 0 if there is nothing to do */
    int steps;
} Rating;

/* The puzzle has exactly one solution. */
Rating attempt_rate(const Attempt *attempt);

/* A step in words. */

/* Adds "r1c3=6" or "r4c2-7 r4c9-7". */
void step_action(const Step *step, Buffer *out);

/* Adds words that can be checked on the grid before the step. */
void hint_reason(const Pencil *pencil, const Hint *hint, Buffer *out);

#endif
