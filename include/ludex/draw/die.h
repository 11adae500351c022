/* One marked die. */
#ifndef LUDEX_DRAW_DIE_H
#define LUDEX_DRAW_DIE_H

#include "ludex/dice/die.h"
#include "ludex/draw/net.h"

/* On a net; a NULL marking leaves it blank. */
void draw_marked_net(Canvas *canvas, Die die, const Marking *marking, const PlacedNet *placed);

/* Its net in a box, and for a d6 two views of it from opposite corners. */
void draw_die_within(Canvas *canvas, Die die, const Marking *marking, Point corner, Point box);

#endif
