/* Forcing nets: suppose a candidate, follow singles and locked candidates, and if that ends in a
 * contradiction, rub it out. */
#ifndef LUDEX_SUDOKU_FORCING_NET_H
#define LUDEX_SUDOKU_FORCING_NET_H

#include "ludex/sudoku/ladder.h"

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

#endif
