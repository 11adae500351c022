/* The horses' chances on several boards, as bars. */
#ifndef LUDEX_DRAW_ODDS_H
#define LUDEX_DRAW_ODDS_H

#include "ludex/draw/picture.h"

extern const Picture odds_picture;

#endif
