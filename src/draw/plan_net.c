/* Each face but the first hangs from its lowest-numbered neighbour, along its own edge 0. */
#include "ludex/draw/plan_net.h"

#include <math.h>

bool net_folds_at(const Solid *solid, int face, int edge) {
    const int other = solid->neighbour[face][edge];
    return other > face ? solid->neighbour[other][0] == face : edge == 0;
}

/* Anticlockwise on the page is towards smaller angles, since y runs down. */
double net_angle(const Solid *solid, const Net *net, int face, double edge) {
    return net->angle[face] - edge * 2 * M_PI / solid->sides;
}

Net net_of(const Solid *solid) {
    Net net = {.angle = {-M_PI / 2}};
    Point least = {0, 0}, most = {0, 0};
    for (int face = 0; face < solid->faces; face++)
        for (int edge = 0; edge < solid->sides; edge++) {
            const int other = solid->neighbour[face][edge];
            const Point corner =
                point_towards(net.centre[face], net_angle(solid, &net, face, edge + 0.5),
                              1 / cos(M_PI / solid->sides));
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
