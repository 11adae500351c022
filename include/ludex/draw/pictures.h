/* Every kind of picture, for the front ends. */
#ifndef LUDEX_DRAW_PICTURES_H
#define LUDEX_DRAW_PICTURES_H

#include "ludex/draw/picture.h"

enum { PICTURE_COUNT = 8 };

/* The first is plain `draw`, which hands each label to the picture that lists its prefix. */
extern const Picture *const pictures[PICTURE_COUNT];

bool label_has_picture(const char *label);

extern const Picture deck_picture, board_picture, odds_picture, cubes_picture, dice_picture,
    sudoku_picture, plot_picture;

/* The size of a die's net, for `draw LABEL`. */
extern const Option edge_option;

#endif
