/* A solid laid flat on a page. */
#ifndef LUDEX_DRAW_NET_H
#define LUDEX_DRAW_NET_H

#include "ludex/draw/canvas.h"
#include "ludex/draw/plan_net.h"

/* A net at some place and size. `scale` is the distance from the centre of a face to its edges. */
typedef struct {
    const Solid *solid;
    Net net;
    Point corner;
    double scale;
} PlacedNet;

/* As large as fits a box, and in its middle. */
PlacedNet net_within(const Solid *solid, Point corner, Point box);

Point net_place(const PlacedNet *placed, Point in_net);

/* Extends the path by the outline of a face. */
void add_net_face(cairo_t *pen, const PlacedNet *placed, int face);

void draw_tabs(cairo_t *pen, const PlacedNet *placed);

#endif
