/* Nets of cubes, and the solved row with its graphs. */
#ifndef LUDEX_DRAW_CUBES_H
#define LUDEX_DRAW_CUBES_H

#include "ludex/draw/picture.h"

extern const Picture cubes_picture;

#endif
