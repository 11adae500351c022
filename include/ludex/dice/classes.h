/* The classes of a die's markings: all of them, the best-balanced, and what is known of each. */
#ifndef LUDEX_DICE_CLASSES_H
#define LUDEX_DICE_CLASSES_H

#include "ludex/base/context.h"
#include "ludex/dice/burnside.h"
#include "ludex/rows/rows.h"

/* Those of dice_markings. */
#define MARKING_COLUMNS                                                                            \
    {"label", CELL_TEXT, "The die's label"}, {"solid", CELL_TEXT, "The solid"},                    \
        {"style", CELL_TEXT, "The style of its marks"},                                            \
        {"marks", CELL_TEXT, "The least list of marks over all rotations, as a JSON array"},       \
        {"orbit_size", CELL_INTEGER, "How many different markings its rotations give"},            \
        {"symmetries", CELL_INTEGER, "How many rotations leave it looking the same"},              \
        {"chiral", CELL_INTEGER, "1 if its mirror image is another die"},                          \
        {"mirror", CELL_TEXT, "The label of its mirror image"},                                    \
        {"parallel_pairs", CELL_INTEGER,                                                           \
         "For lines: pairs of opposite faces with parallel strokes"},                              \
        {"opposite_sum", CELL_INTEGER, "For numbers: 1 if opposite faces all have the same sum"},  \
    {                                                                                              \
        "imbalance", CELL_REAL, "For numbers: how far the high ones gather on one side"            \
    }

/* On a line die, whether a face's stroke is parallel to that of the opposite face. */
bool line_is_parallel(Die die, const Marking *marking, int face);

/* Of a numbered die: how far its high numbers gather on one side. Equals are exactly equal. */
double imbalance_of(Die die, const Marking *marking);

/* Adds the class of any marking as a row: MARKING_COLUMNS, handedness and corner_spread. */
bool marking_row(Die die, const Marking *marking, Sink *sink, Error *error);

/* Adds such a row for every class, in order of label. */
bool die_enumerate(Context *context, Die die, Sink *sink, Error *error);

/* Steps from {0} through the least colouring of each class, with colours from 1 as its marks; false
 * after the last. It tries every colouring, so it is for paintings with few classes. */
bool coloring_next(Painting painting, Marking *coloring);

#define BALANCE_NAMES "imbalance|corners"
typedef enum { BALANCE_IMBALANCE, BALANCE_CORNERS } Balance;

typedef struct {
    Marking marking; /* canonical */
    double imbalance;
    int corner_spread; /* the greatest sum of the faces at a corner less the least; 0 on a d10 */
} DieDesign;

/* Fills `best` with up to `wanted` of the best-balanced standard dice, and returns how many. Ties
 * in one measure go by the other, and then by label. */
int dice_design(Die die, Balance by, int wanted, DieDesign *best);

#endif
