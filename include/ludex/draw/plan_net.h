/* Where a solid's faces go when it is laid flat. */
#ifndef LUDEX_DRAW_PLAN_NET_H
#define LUDEX_DRAW_PLAN_NET_H

#include "ludex/math/point.h"
#include "ludex/math/solid.h"

/* A solid unfolded, seen from outside, with each face's edges 1 from its centre. */
typedef struct {
    const Solid *solid;
    Point centre[MAX_FACES];
    double angle[MAX_FACES]; /* towards the face's edge 0 */
    Point size;
    Point corner; /* where net_place puts its top left on the page */
    double scale; /* and how long it makes a length of 1 */
} Net;

/* The caller sets its corner and scale; or net_within does, to fill the middle of a box. */
Net net_of(const Solid *solid);
Net net_within(const Solid *solid, Point corner, Point box);

Point net_place(const Net *net, Point in_net);

/* Whether the net is folded along this edge, rather than cut. */
bool net_folds_at(const Solid *solid, int face, int edge);

/* The direction of an edge from the face's centre, and the corner between it and the next edge. */
double net_angle(const Net *net, int face, int edge);
Point net_corner(const Net *net, int face, int corner);
Point net_corner_before(const Net *net, int face, int edge);

/* The length of an edge; on a d10, of a long one. */
double net_edge_length(const Net *net);

/* No tab reaches further than this from its edge. */
#define TAB_DEPTH 0.45

/* Of the two edges that meet when it is folded, the lower-numbered face's has a tab for glue. This
 * gives its four corners, if the edge has one. */
bool net_tab(const Net *net, int face, int edge, Point tab[4]);

#endif
