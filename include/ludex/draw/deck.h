/* Dobble cards to print. */
#ifndef LUDEX_DRAW_DECK_H
#define LUDEX_DRAW_DECK_H

#include "ludex/draw/picture.h"

extern const Picture deck_picture;

#endif
