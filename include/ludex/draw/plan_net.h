/* Where a solid's faces go when it is laid flat. */
#ifndef LUDEX_DRAW_PLAN_NET_H
#define LUDEX_DRAW_PLAN_NET_H

#include "ludex/draw/point.h"
#include "ludex/math/solid.h"

/* A solid unfolded, seen from outside, with each face's edges 1 from its centre. */
typedef struct {
    Point centre[MAX_FACES];
    double angle[MAX_FACES]; /* towards the middle of the face's edge 0 */
    Point size;
} Net;

Net net_of(const Solid *solid);

/* Whether the net is folded along this edge, rather than cut. */
bool net_folds_at(const Solid *solid, int face, int edge);

/* The direction of an edge's middle, or with a half added a corner, from the face's centre. */
double net_angle(const Solid *solid, const Net *net, int face, double edge);

#endif
