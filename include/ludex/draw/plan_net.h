/* Where a solid's faces go when it is laid flat. */
#ifndef LUDEX_DRAW_PLAN_NET_H
#define LUDEX_DRAW_PLAN_NET_H

#include "ludex/math/point.h"
#include "ludex/math/solid.h"

/* A solid unfolded, seen from outside, with each face's edges 1 from its centre. */
typedef struct {
    Point centre[MAX_FACES];
    double angle[MAX_FACES]; /* towards the face's edge 0 */
    Point size;
} Net;

Net net_of(const Solid *solid);

/* Whether the net is folded along this edge, rather than cut. */
bool net_folds_at(const Solid *solid, int face, int edge);

/* The direction of an edge from the face's centre, and the corner between it and the next edge. */
double net_angle(const Solid *solid, const Net *net, int face, int edge);
Point net_corner(const Solid *solid, const Net *net, int face, int corner);

/* The length of an edge; on a d10, of a long one. */
double net_edge_length(const Solid *solid, const Net *net);

/* No tab reaches further than this from its edge. */
#define TAB_DEPTH 0.45

/* Of the two edges that meet when it is folded, the lower-numbered face's has a tab for glue. This
 * gives its four corners, if the edge has one. */
bool net_tab(const Solid *solid, const Net *net, int face, int edge, Point tab[4]);

#endif
