#include "ludex/base/number_parse.h"
#include "ludex/draw/plan.h"

#include <math.h>

Point point_towards(Point from, double angle, double distance) {
    return (Point){from.x + distance * cos(angle), from.y + distance * sin(angle)};
}

bool option_length(const Arguments *arguments, const Option *option, double least, double most,
                   double *length, Error *error) {
    const char *typed = option_text(arguments, option);
    const size_t wholes = strspn(typed, "0123456789"); /* the 23 of 23 1/2in */
    const bool mixed = wholes > 0 && typed[wholes] == ' ' && strchr(typed, '/');
    const char *text = typed + (mixed ? wholes + 1 : 0);
    const size_t above = strspn(text, "0123456789."),
                 below = text[above] == '/' ? strspn(text + above + 1, "0123456789") : 0;
    const char *unit = text + above + (below ? below + 1 : 0);
    unit += strspn(unit, " ");
    const double scale = same_name(unit, "mm")      ? 1
                         : same_name(unit, "cm")    ? 10
                         : is_one_of(unit, "in \"") ? 25.4
                                                    : 0;
    double divisor = 1, whole = 0;
    if (mixed) real_parse(typed, wholes, '.', &whole);
    if (scale == 0 || !real_parse(text, above, '.', length) ||
        (below && !real_parse(text + above + 1, below, '.', &divisor)))
        return FAIL(error,
                    "--%s takes a length with its unit, such as 15mm, 0.6in or 5/8in, not '%.40s'",
                    option->name, typed);
    *length = (whole + *length / divisor) * scale;
    return (*length >= least && *length <= most) ||
           FAIL(error, "--%s takes %gmm to %gmm, not %.40s", option->name, least, most, typed);
}

/* The direction of the nearest edge. */
static Point outwards(CardShape shape, Point point) {
    const double angle = atan2(point.y, point.x),
                 step = shape == SHAPE_HEXAGON ? M_PI / 3 : M_PI / 2;
    return point_towards((Point){0, 0}, shape == SHAPE_CIRCLE ? angle : step * round(angle / step),
                         1);
}

double shape_depth(CardShape shape, Point point) {
    const Point out = outwards(shape, point);
    return 1 - point.x * out.x - point.y * out.y;
}

static double distance_between(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* The greatest factor by which all radii can be multiplied. */
static double room_for(CardShape shape, int count, const Spot *spots) {
    double scale = INFINITY;
    for (int i = 0; i < count; i++) {
        scale = fmin(scale, shape_depth(shape, spots[i].centre) / spots[i].radius);
        for (int j = 0; j < i; j++)
            scale = fmin(scale, distance_between(spots[i].centre, spots[j].centre) /
                                    (spots[i].radius + spots[j].radius));
    }
    return scale;
}

static void push_apart(CardShape shape, int count, Spot *spots, double scale) {
    for (int i = 0; i < count; i++) {
        Point *a = &spots[i].centre;
        for (int j = 0; j < i; j++) {
            Point *b = &spots[j].centre;
            const double apart = distance_between(*a, *b) + 1e-9,
                         share = (scale * (spots[i].radius + spots[j].radius) - apart) / apart / 2;
            if (share <= 0) continue;
            const Point push = {(a->x - b->x) * share, (a->y - b->y) * share};
            *a = (Point){a->x + push.x, a->y + push.y};
            *b = (Point){b->x - push.x, b->y - push.y};
        }
    }
    for (int i = 0; i < 2 * count; i++) { /* twice, for corners */
        Point *a = &spots[i / 2].centre;
        const Point out = outwards(shape, *a);
        const double over = fmax(0, scale * spots[i / 2].radius - shape_depth(shape, *a));
        *a = (Point){a->x - over * out.x, a->y - over * out.y};
    }
}

/* Discs a little too large for their places are pushed apart, again and again, and so grow. */
void pack_spots(CardShape shape, int count, Random *random, Spot *spots) {
    enum { ROUNDS = 240 };
    for (int i = 0; i < count; i++)
        spots[i] = (Spot){point_towards((Point){0, 0}, random_below(random, 6283) / 1e3,
                                        sqrt(random_below(random, 6000) / 1e4)),
                          (0.56 + 0.44 * i / (count > 1 ? count - 1 : 1)) / sqrt(count),
                          random_below(random, 6283) / 1e3};
    double scale = 0.9;
    for (int round = 0; round < ROUNDS; round++) {
        push_apart(shape, count, spots, scale);
        scale = fmax(room_for(shape, count, spots), 0.5) * (1 + 0.12 * (ROUNDS - round) / ROUNDS);
    }
    scale = room_for(shape, count, spots) * 0.95;
    for (int i = 0; i < count; i++) spots[i].radius *= scale;
}
