/* Nets on the page, and the marks of a die on them. */
#ifndef LUDEX_DRAW_DIE_H
#define LUDEX_DRAW_DIE_H

#include "ludex/dice/burnside.h"
#include "ludex/draw/canvas.h"
#include "ludex/draw/plan_net.h"

/* Over a net's faces: its tabs for glue, and its edges, drawn as HOW_TO_FOLD says. */
#define HOW_TO_FOLD "cut the solid lines, fold the dashed ones"
void draw_cuts_and_folds(cairo_t *pen, const Net *net);

/* A NULL marking leaves it blank. The marks of a colouring are its colours, from 1. */
void draw_marked_net(Canvas *canvas, Painting painting, const Marking *marking, const Net *net);

/* Its net in a box, and for a d6 two views of it from opposite corners. */
void draw_die_within(Canvas *canvas, Painting painting, const Marking *marking, Point corner,
                     Point box);

#endif
