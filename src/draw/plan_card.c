/* Discs are dropped on the card at random. Round after round they are made a little too large for
 * their places and pushed apart, and so grow until they fill it. */
#include "ludex/draw/plan_card.h"

/* The direction of the nearest edge. */
static Point outwards(CardShape shape, Point point) {
    const double angle = atan2(point.y, point.x),
                 step = shape == SHAPE_HEXAGON ? M_PI / 3 : M_PI / 2;
    return point_towards((Point){0, 0}, shape == SHAPE_CIRCLE ? angle : step * round(angle / step),
                         1);
}

/* How far inside the edge a point is, on a card whose edge is 1 from its centre at the nearest. */
static double shape_depth(CardShape shape, Point point) {
    const Point out = outwards(shape, point);
    return 1 - point.x * out.x - point.y * out.y;
}

/* The greatest factor by which all radii can be multiplied. */
static double room_for(CardShape shape, int count, const Spot *spots) {
    double scale = INFINITY;
    for (int i = 0; i < count; i++) {
        scale = fmin(scale, shape_depth(shape, spots[i].centre) / spots[i].radius);
        for (int j = 0; j < i; j++)
            scale = fmin(scale, point_distance(spots[i].centre, spots[j].centre) /
                                    (spots[i].radius + spots[j].radius));
    }
    return scale;
}

static void push_apart(CardShape shape, int count, Spot *spots, double scale) {
    for (int i = 0; i < count; i++) {
        Point *a = &spots[i].centre;
        for (int j = 0; j < i; j++) {
            Point *b = &spots[j].centre;
            const double apart = point_distance(*a, *b) + 1e-9,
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

/* In thousandths of a radian. */
static double random_angle(Random *random) { return random_below(random, 6283) / 1e3; }

void pack_spots(CardShape shape, int count, Random *random, Spot *spots) {
    enum { ROUNDS = 240 };
    const double smallest = 0.56, size_range = 0.44; /* as shares of the largest radius */
    const double least_scale = 0.5, first_swell = 0.12, last_shrink = 0.95;
    for (int i = 0; i < count; i++) {
        /* One draw a statement: C leaves the order of a call's arguments open. */
        const double distance = sqrt(random_below(random, 6000) / 1e4);
        spots[i].centre = point_towards((Point){0, 0}, random_angle(random), distance);
        spots[i].angle = random_angle(random);
        const double share = smallest + size_range * i / (count > 1 ? count - 1 : 1);
        spots[i].radius = share / sqrt(count);
    }
    double scale = 0.9;
    for (int round = 0; round < ROUNDS; round++) {
        push_apart(shape, count, spots, scale);
        const double swell = first_swell * (ROUNDS - round) / ROUNDS;
        scale = fmax(room_for(shape, count, spots), least_scale) * (1 + swell);
    }
    scale = room_for(shape, count, spots) * last_shrink;
    for (int i = 0; i < count; i++) spots[i].radius *= scale;
}

static CardSheet lay_rows(CardShape shape, double across, Point room, bool turned, bool staggered) {
    const double slack = 0.01, height = shape == SHAPE_HEXAGON ? across * 2 / sqrt(3) : across;
    const double pitch = staggered ? across * sqrt(3) / 2 : height,
                 along = turned ? room.y : room.x, down = turned ? room.x : room.y;
    const int rows = down + slack < height ? 0 : 1 + (int)((down + slack - height) / pitch),
              columns = (int)((along + slack) / across);
    /* If a staggered row has no room for the last card, it has one fewer. */
    const bool same_length = staggered && rows > 1 && (columns + 0.5) * across <= along + slack;
    CardSheet sheet = {.turned = turned};
    for (int row = 0; row < rows; row++) {
        const int count = columns - (staggered && !same_length && row % 2 == 1);
        const double shift = same_length ? row % 2 * 0.5 - 0.25 : 0;
        for (int i = 0; i < count && sheet.count < MOST_PER_PAGE; i++) {
            const double x = (i - (count - 1) / 2.0 + shift) * across,
                         y = (row - (rows - 1) / 2.0) * pitch;
            sheet.centres[sheet.count++] = turned ? (Point){y, x} : (Point){x, y};
        }
    }
    return sheet;
}

CardSheet sheet_of_cards(CardShape shape, double across, Point room) {
    CardSheet best = lay_rows(shape, across, room, false, false);
    for (int way = 1; shape != SHAPE_SQUARE && way < 4; way++) {
        const CardSheet sheet = lay_rows(shape, across, room, way % 2, way / 2);
        if (sheet.count > best.count) best = sheet;
    }
    return best;
}
