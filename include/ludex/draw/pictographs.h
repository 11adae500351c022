/* The symbols of Dobble cards when the user brings none. */
#ifndef LUDEX_DRAW_PICTOGRAPHS_H
#define LUDEX_DRAW_PICTOGRAPHS_H

#include "ludex/base/error.h"
#include "ludex/draw/pen.h"

#include <cairo.h>

int pictograph_count(void);

/* Within a circle round the origin. */
bool pictograph_draw(cairo_t *pen, int number, double radius, Color color, Error *error);

#endif
