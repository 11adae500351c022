/* Nets on the page, and the marks of a die on them. */
#ifndef LUDEX_DRAW_DIE_H
#define LUDEX_DRAW_DIE_H

#include "ludex/dice/die.h"
#include "ludex/draw/canvas.h"
#include "ludex/draw/plan_net.h"

void draw_tabs(cairo_t *pen, const Net *net);

/* A NULL marking leaves it blank. */
void draw_marked_net(Canvas *canvas, Die die, const Marking *marking, const Net *net);

/* Its net in a box, and for a d6 two views of it from opposite corners. */
void draw_die_within(Canvas *canvas, Die die, const Marking *marking, Point corner, Point box);

#endif
