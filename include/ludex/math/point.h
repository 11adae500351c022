/* A place on a page. Lengths are in millimetres, and y runs down. */
#ifndef LUDEX_MATH_POINT_H
#define LUDEX_MATH_POINT_H

#include <math.h>

typedef struct {
    double x, y;
} Point;

static inline Point point_towards(Point from, double angle, double distance) {
    return (Point){from.x + distance * cos(angle), from.y + distance * sin(angle)};
}

static inline double point_distance(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

#endif
