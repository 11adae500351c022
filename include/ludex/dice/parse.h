/* Markings as users type them. */
#ifndef LUDEX_DICE_PARSE_H
#define LUDEX_DICE_PARSE_H

#include "ludex/dice/die.h"

/* A mark for each face, with commas or spaces, or as digits run together; and a whole label. */
bool marking_parse(Die die, const char *text, Marking *marking, Error *error);
bool die_label_parse(const char *label, Die *die, Marking *marking, Error *error);

#endif
