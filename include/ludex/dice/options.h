/* The flags that choose dice: one for a tool or picture, and those of the catalog. */
#ifndef LUDEX_DICE_OPTIONS_H
#define LUDEX_DICE_OPTIONS_H

#include "ludex/base/options.h"
#include "ludex/dice/burnside.h"

/* The die that --solid and --style name. */
extern const Option solid_option, style_option;
bool die_of_flags(const Arguments *arguments, Die *die, Error *error);

/* The same, or else colourings of the solid. */
extern const Option colors_option, exactly_option;
#define PAINTING_OPTIONS &solid_option, &style_option, &colors_option, &exactly_option
bool painting_of_flags(const Arguments *arguments, Painting *painting, Error *error);

enum { MAX_CLASSES = 10000000 }; /* of a die that the catalog can list */

extern const Option extra_option;

/* The dice that some options of `generate` ask for, by solid and then by style. */
typedef struct {
    Die dice[SOLID_COUNT * STYLE_COUNT];
    int count;
} DiceChoice;

bool dice_choose(const Arguments *arguments, DiceChoice *choice, Error *error);

/* Whether its rotations are stored: those of a regular solid always are. */
bool choice_has_solid(const DiceChoice *choice, const Solid *solid);

#endif
