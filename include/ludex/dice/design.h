/* The best-balanced standard dice.
 *
 * A number's excess is twice its distance from the mean. It is odd, and the opposite face has its
 * negative. So a standard die gives each of n/2 axes one of 1, 3, ..., n - 1, with a sign. The
 * search places the largest first, and turns back when the rest could not bring the die among the
 * best so far. */
#ifndef LUDEX_DICE_DESIGN_H
#define LUDEX_DICE_DESIGN_H

#include "ludex/dice/die.h"

#define BALANCE_NAMES "imbalance|corners"
typedef enum { BALANCE_IMBALANCE, BALANCE_CORNERS } Balance;

typedef struct {
    Marking marking; /* canonical */
    double imbalance;
    int corner_spread; /* the greatest sum of the faces at a corner less the least; 0 on a d10 */
} DieDesign;

/* Fills `best` with up to `wanted`, and returns how many. Ties in one measure go by the other, and
 * then by label. */
int dice_design(Die die, Balance by, int wanted, DieDesign *best);

#endif
