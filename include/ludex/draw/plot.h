/* `draw plot`: from its flags to a query, and from the rows to a chart. */
#ifndef LUDEX_DRAW_PLOT_H
#define LUDEX_DRAW_PLOT_H

#include "ludex/draw/picture.h"

extern const Picture plot_picture;

#endif
