/* What goes on Dobble cards: the user's pictures, or pictographs from a font. */
#ifndef LUDEX_DRAW_SYMBOLS_H
#define LUDEX_DRAW_SYMBOLS_H

#include "ludex/draw/images.h"
#include "ludex/draw/pictographs.h"

#endif
