/* Every kind of picture, for the front ends. */
#ifndef LUDEX_DRAW_PICTURES_H
#define LUDEX_DRAW_PICTURES_H

#include "ludex/draw/picture.h"

enum { PICTURE_COUNT = 8 };

/* The first is plain `draw`, which hands each label to the picture that lists its prefix. */
extern const Picture *const pictures[PICTURE_COUNT];

bool label_has_picture(const char *label);

/* `draw plot`: from its flags to a query, and from the rows to a chart. */
extern const Picture plot_picture;

#endif
