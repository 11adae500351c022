/* Each face but the first hangs from its lowest-numbered neighbour, along its own edge 0. */
#include "ludex/draw/plan_net.h"

bool net_folds_at(const Solid *solid, int face, int edge) {
    const int other = solid->neighbour[face][edge];
    return other > face ? solid->neighbour[other][0] == face : edge == 0;
}

/* Anticlockwise on the page is towards smaller angles, since y runs down. */
double net_angle(const Solid *solid, const Net *net, int face, int edge) {
    return net->angle[face] - solid->edge_angle[face][edge];
}

Point net_corner(const Solid *solid, const Net *net, int face, int corner) {
    const double next = corner + 1 < solid->sides ? solid->edge_angle[face][corner + 1] : 2 * M_PI;
    const double half = (next - solid->edge_angle[face][corner]) / 2;
    return point_towards(net->centre[face], net_angle(solid, net, face, corner) - half,
                         1 / cos(half));
}

static Point corner_before(const Solid *solid, const Net *net, int face, int edge) {
    return net_corner(solid, net, face, (edge + solid->sides - 1) % solid->sides);
}

double net_edge_length(const Solid *solid, const Net *net) {
    double longest = 0;
    for (int edge = 0; edge < solid->sides; edge++)
        longest = fmax(longest, point_distance(corner_before(solid, net, 0, edge),
                                               net_corner(solid, net, 0, edge)));
    return longest;
}

/* Its sides slope by less than the narrowest gap between two faces of a net: 36 degrees. */
bool net_tab(const Solid *solid, const Net *net, int face, int edge, Point tab[4]) {
    if (net_folds_at(solid, face, edge) || solid->neighbour[face][edge] < face) return false;
    const double out = net_angle(solid, net, face, edge), along = out - M_PI / 2, slope = 0.68;
    tab[0] = corner_before(solid, net, face, edge);
    tab[3] = net_corner(solid, net, face, edge);
    const double most_taper = 0.4; /* of the edge, at each end */
    const double depth = fmin(TAB_DEPTH, most_taper * slope * point_distance(tab[0], tab[3]));
    tab[1] = point_towards(point_towards(tab[0], out, depth), along, depth / slope);
    tab[2] = point_towards(point_towards(tab[3], out, depth), along, -depth / slope);
    return true;
}

Net net_of(const Solid *solid) {
    Net net = {.angle = {-M_PI / 2}};
    Point least = {0, 0}, most = {0, 0};
    for (int face = 0; face < solid->faces; face++)
        for (int edge = 0; edge < solid->sides; edge++) {
            const int other = solid->neighbour[face][edge];
            const Point corner = net_corner(solid, &net, face, edge);
            least = (Point){fmin(least.x, corner.x), fmin(least.y, corner.y)};
            most = (Point){fmax(most.x, corner.x), fmax(most.y, corner.y)};
            if (other < face || !net_folds_at(solid, face, edge)) continue;
            net.centre[other] =
                point_towards(net.centre[face], net_angle(solid, &net, face, edge), 2);
            net.angle[other] = net_angle(solid, &net, face, edge) + M_PI;
        }
    for (int face = 0; face < solid->faces; face++)
        net.centre[face] = (Point){net.centre[face].x - least.x, net.centre[face].y - least.y};
    net.size = (Point){most.x - least.x, most.y - least.y};
    return net;
}
