/* Dice as nets. */
#ifndef LUDEX_DRAW_DICE_H
#define LUDEX_DRAW_DICE_H

#include "ludex/draw/picture.h"

extern const Picture dice_picture;

/* For the nets of `draw LABEL`. */
extern const Option edge_option;

#endif
