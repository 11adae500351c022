/* The next step for a person: a rung of the ladder, or else a chain, a forcing net or a guess.
 * A hint can be put into words, and a puzzle's hardest hint gives its level. */
#ifndef LUDEX_SUDOKU_HINT_H
#define LUDEX_SUDOKU_HINT_H

#include "ludex/sudoku/ladder.h"

/* Alternating chains.
 *
 * Two candidates are strongly linked if one of them is true: they are the only two in a cell, or a
 * digit's only two places in a unit. They are weakly linked if they cannot both be. Along a chain
 * that goes strong, weak, ..., strong, if the first is false the second is true, the third false,
 * and so on to the last, which is true. So whatever is weakly linked to both ends can be rubbed
 * out. */
enum { CANDIDATES = CELLS * NINE, IN_CELL = -1 };

/* The simplest kind that a chain is. */
typedef enum { SKYSCRAPER, TWO_STRING_KITE, W_WING, X_CHAIN, XY_CHAIN, AIC } ChainKind;

typedef struct {
    ChainKind kind;
    int length;                    /* even: candidates 0 and 1 are strongly linked, then 2 and 3 */
    int16_t nodes[2 * CANDIDATES]; /* each is NINE * cell + digit */
} Chain;

/* The unit in which two candidates are strongly linked, or IN_CELL. A line comes before a box. */
int strong_link_unit(const Pencil *pencil, int a, int b);

/* One of the shortest that rub something out, and as `step` what it does. */
bool chain_find(const Pencil *pencil, Chain *chain, Step *step);

/* Forcing nets: suppose a candidate, follow singles and locked candidates, and if that ends in a
 * contradiction, rub it out. */
typedef enum {
    INFER_SUPPOSED,
    INFER_LAST_DIGIT, /* of the cell */
    INFER_LAST_PLACE, /* of the digit in the unit */
    INFER_LOCKED,     /* in the unit the digit is confined to the other unit */
    INFER_NO_DIGIT,   /* the two contradictions: in the cell; for the digit in the unit */
    INFER_NO_PLACE,
} InferenceKind;

typedef struct {
    InferenceKind kind;
    int cell, digit, unit, other_unit;
} Inference;

enum { MOST_INFERENCES = 256 };

/* Each follows from those before it, and the contradiction at the end needs them all. */
typedef struct {
    int length;
    Inference inferences[MOST_INFERENCES];
} ForcingNet;

/* The smallest that it finds, and as `step` what it does. The grid has no single and no locked
 * candidate left. The solution only spares it trying the true candidates. */
bool forcing_net_find(const Pencil *pencil, const Grid *solution, ForcingNet *net, Step *step);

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

/* Adds "r1c3=6" or "r4c2-7 r4c9-7". */
void step_action(const Step *step, Buffer *out);

/* Adds words that can be checked on the grid before the step. */
void hint_reason(const Pencil *pencil, const Hint *hint, Buffer *out);

#endif
