/* The exact method, in GMP fractions. It shares nothing with the fast one but the rules. */
#ifndef LUDEX_HORSE_EXACT_H
#define LUDEX_HORSE_EXACT_H

#include "ludex/base/context.h"
#include "ludex/horse/board.h"

#include <gmp.h>

typedef struct {
    mpq_t win[MAX_HORSES];
    mpq_t expected_moves, expected_rolls;
} ExactOdds;

void exact_init(ExactOdds *odds);
void exact_clear(ExactOdds *odds);

/* The chance that just these horses are scratched. `scratched` has a bit for each lane. */
void exact_set_chance(const Rules *rules, uint32_t scratched, mpq_t chance);

/* About how many multiplications of machine words exact_odds would take, and how many a user may
 * ask for. */
double exact_work(const Rules *rules, const Board *board);
#define EXACT_BUDGET 3e10

/* `odds` comes fresh from exact_init. */
bool exact_odds(Context *context, const Rules *rules, const Board *board, ExactOdds *odds,
                Error *error);

/* The nearest doubles. */
double fraction_rounded(const mpq_t value);
Odds exact_rounded(const ExactOdds *odds);

#endif
