/* Alternating chains.
 *
 * Two candidates are strongly linked if one of them is true: they are the only two in a cell, or a
 * digit's only two places in a unit. They are weakly linked if they cannot both be. Along a chain
 * that goes strong, weak, ..., strong, if the first is false the second is true, the third false,
 * and so on to the last, which is true. So whatever is weakly linked to both ends can be rubbed
 * out. */
#ifndef LUDEX_SUDOKU_CHAIN_H
#define LUDEX_SUDOKU_CHAIN_H

#include "ludex/sudoku/ladder.h"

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

#endif
