/* A horse-race board to drill. */
#ifndef LUDEX_DRAW_BOARD_H
#define LUDEX_DRAW_BOARD_H

#include "ludex/draw/picture.h"

extern const Picture board_picture;

#endif
