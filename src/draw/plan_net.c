/* Each face but the first hangs from its lowest-numbered neighbour, along its own edge 0. */
#include "ludex/draw/plan_net.h"

bool net_folds_at(const Solid *solid, int face, int edge) {
    const int other = solid->neighbour[face][edge];
    return other > face ? solid->neighbour[other][0] == face : edge == 0;
}

/* Anticlockwise on the page is towards smaller angles, since y runs down. */
double net_angle(const Net *net, int face, int edge) {
    return net->angle[face] - net->solid->edge_angle[face][edge];
}

Point net_corner(const Net *net, int face, int corner) {
    const double *angles = net->solid->edge_angle[face];
    const double next = corner + 1 < net->solid->sides ? angles[corner + 1] : 2 * M_PI;
    const double half = (next - angles[corner]) / 2;
    return point_towards(net->centre[face], net_angle(net, face, corner) - half, 1 / cos(half));
}

Point net_corner_before(const Net *net, int face, int edge) {
    return net_corner(net, face, (edge + net->solid->sides - 1) % net->solid->sides);
}

double net_edge_length(const Net *net) {
    double longest = 0;
    for (int edge = 0; edge < net->solid->sides; edge++)
        longest = fmax(longest,
                       point_distance(net_corner_before(net, 0, edge), net_corner(net, 0, edge)));
    return longest;
}

/* Its sides slope by less than the narrowest gap between two faces of a net: 36 degrees. */
bool net_tab(const Net *net, int face, int edge, Point tab[4]) {
    if (net_folds_at(net->solid, face, edge) || net->solid->neighbour[face][edge] < face)
        return false;
    const double out = net_angle(net, face, edge), along = out - M_PI / 2, slope = 0.68;
    tab[0] = net_corner_before(net, face, edge);
    tab[3] = net_corner(net, face, edge);
    const double most_taper = 0.4; /* of the edge, at each end */
    const double depth = fmin(TAB_DEPTH, most_taper * slope * point_distance(tab[0], tab[3]));
    tab[1] = point_towards(point_towards(tab[0], out, depth), along, depth / slope);
    tab[2] = point_towards(point_towards(tab[3], out, depth), along, -depth / slope);
    return true;
}

Net net_of(const Solid *solid) {
    Net net = {.solid = solid, .angle = {-M_PI / 2}};
    Point least = {0, 0}, most = {0, 0};
    for (int face = 0; face < solid->faces; face++)
        for (int edge = 0; edge < solid->sides; edge++) {
            const int other = solid->neighbour[face][edge];
            const Point corner = net_corner(&net, face, edge);
            least = (Point){fmin(least.x, corner.x), fmin(least.y, corner.y)};
            most = (Point){fmax(most.x, corner.x), fmax(most.y, corner.y)};
            if (other < face || !net_folds_at(solid, face, edge)) continue;
            net.centre[other] = point_towards(net.centre[face], net_angle(&net, face, edge), 2);
            net.angle[other] = net_angle(&net, face, edge) + M_PI;
        }
    for (int face = 0; face < solid->faces; face++)
        net.centre[face] = (Point){net.centre[face].x - least.x, net.centre[face].y - least.y};
    net.size = (Point){most.x - least.x, most.y - least.y};
    return net;
}

Net net_within(const Solid *solid, Point corner, Point box) {
    Net net = net_of(solid);
    net.scale = fmin(box.x / net.size.x, box.y / net.size.y);
    net.corner.x = corner.x + (box.x - net.scale * net.size.x) / 2;
    net.corner.y = corner.y + (box.y - net.scale * net.size.y) / 2;
    return net;
}

Point net_place(const Net *net, Point in_net) {
    return (Point){net->corner.x + net->scale * in_net.x, net->corner.y + net->scale * in_net.y};
}
