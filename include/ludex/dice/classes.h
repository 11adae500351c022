/* The classes of a die's markings, and what is known of each. */
#ifndef LUDEX_DICE_CLASSES_H
#define LUDEX_DICE_CLASSES_H

#include "ludex/base/context.h"
#include "ludex/dice/die.h"
#include "ludex/rows/rows.h"

enum { MARKING_COLUMNS = 11 };

/* Those of dice_markings. */
extern const Column marking_columns[MARKING_COLUMNS];

/* Adds the class of any marking as a row. */
bool marking_row(Die die, const Marking *marking, Sink *sink, Error *error);

/* Adds such a row for every class, in order of label. */
bool die_enumerate(Context *context, Die die, Sink *sink, Error *error);

#endif
