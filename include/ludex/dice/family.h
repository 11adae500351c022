/* Dice: the ways of marking the faces of a Platonic solid or a d10, up to rotation. */
#ifndef LUDEX_DICE_FAMILY_H
#define LUDEX_DICE_FAMILY_H

#include "ludex/family/family.h"

extern const Family dice_family;
extern const Guide dice_guide;
extern const Tool *const dice_tools[];

#endif
