/* Pictures with axes: the horses' chances, and any two columns of a view. */
#ifndef LUDEX_DRAW_CHARTS_H
#define LUDEX_DRAW_CHARTS_H

#include "ludex/draw/picture.h"

extern const Picture odds_picture, plot_picture;

#endif
