/* Dice: the ways of marking the faces of a Platonic solid, up to rotation. */
#ifndef LUDEX_DICE_FAMILY_H
#define LUDEX_DICE_FAMILY_H

#include "ludex/dice/die.h"
#include "ludex/family/family.h"

extern const Family dice_family;
extern const Tool *const dice_tools[];

/* The die that --solid and --style name. */
extern const Option solid_option, style_option;
bool die_of_flags(const Arguments *arguments, Die *die, Error *error);

/* The dice that some options of `generate` ask for, by solid and then by style. */
typedef struct {
    Die dice[SOLID_COUNT * STYLE_COUNT];
    int count;
} DiceChoice;

bool dice_choose(const Arguments *arguments, DiceChoice *choice, Error *error);

bool dice_verify(Audit *audit, const Arguments *arguments, Error *error);

#endif
