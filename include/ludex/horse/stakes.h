/* What each card is worth, when the game is played for chips.
 *
 * There are four cards of each horse. Each card of a scratched horse pays that horse's fee into the
 * pot, and so does every roll of that horse during the race. The winner's cards share the pot.
 * Those rolls are Poisson and independent of the race, so in the terms of race.h, for one order of
 * scratches,
 *
 *     E[pot; i wins] = 4 (sum of fees) P(i wins) + (sum of fee * rate) * integral of t f_i prod S.
 */
#ifndef LUDEX_HORSE_STAKES_H
#define LUDEX_HORSE_STAKES_H

#include "ludex/horse/board.h"

enum { CARDS_PER_HORSE = 4 };

/* Means, for one card of each horse. */
typedef struct {
    double win[MAX_HORSES], fee[MAX_HORSES], payout[MAX_HORSES];
    double pot;
} Stakes;

bool board_stakes(const Rules *rules, const Board *board, const double *fees, Stakes *stakes,
                  Error *error);

#endif
