#include "support.h"

#include "ludex/draw/plan_card.h"
#include "ludex/draw/plan_net.h"

#include <math.h>

static double apart(Point a, Point b) { return hypot(a.x - b.x, a.y - b.y); }

/* By the card's own edges, not by shape_depth. */
static void expect_inside(CardShape shape, const Spot *spot) {
    const int sides = shape == SHAPE_CIRCLE ? 720 : shape == SHAPE_HEXAGON ? 6 : 4;
    for (int side = 0; side < sides; side++) {
        const double out = 2 * M_PI * side / sides;
        assert_true(spot->centre.x * cos(out) + spot->centre.y * sin(out) + spot->radius < 1);
    }
}

static void symbols_fill_a_card_and_touch_nothing(void **state) {
    const double areas[] = {M_PI, 2 * sqrt(3), 4};
    Random random = {8};
    for (int trial = 0; trial < 600; trial++) {
        const CardShape shape = trial % 3;
        const int count = 3 + trial / 3 % 18;
        Spot spots[20];
        pack_spots(shape, count, &random, spots);
        double covered = 0, least = 1, most = 0;
        for (int i = 0; i < count; i++) {
            expect_inside(shape, &spots[i]);
            for (int j = 0; j < i; j++)
                assert_true(apart(spots[i].centre, spots[j].centre) >
                            spots[i].radius + spots[j].radius);
            covered += M_PI * spots[i].radius * spots[i].radius;
            least = fmin(least, spots[i].radius);
            most = fmax(most, spots[i].radius);
        }
        assert_true(covered > 0.4 * areas[shape]);
        assert_true(least > 0.5 * most && least < 0.7 * most);
    }
}

/* Rolls the real solid over the page from face 0, and sees which face lands on each place. */
static int roll_from(const Solid *solid, const Net *net, int face, Vector up, Vector east,
                     Vector north, bool *seen) {
    int reached = 1;
    seen[face] = true;
    NEAR(vector_dot(up, vector_unit(solid->normal[face])), 1, 1e-9);
    const double cosine = vector_dot(vector_unit(solid->normal[0]), vector_unit(solid->normal[1])),
                 sine = sqrt(1 - cosine * cosine);
    for (int other = 0; other < solid->faces; other++) {
        const double distance = apart(net->centre[face], net->centre[other]);
        assert_true(other == face || distance > 2 - 1e-9);
        if (seen[other] || distance > 2 + 1e-9) continue;
        const double x = (net->centre[other].x - net->centre[face].x) / 2,
                     y = (net->centre[face].y - net->centre[other].y) / 2;
        const Vector none = {0, 0, 0}, way = vector_add(vector_add(none, x, east), y, north),
                     change = vector_add(vector_add(none, cosine - 1, way), -sine, up);
        reached += roll_from(solid, net, other, vector_add(vector_add(none, cosine, up), sine, way),
                             vector_add(east, x, change), vector_add(north, y, change), seen);
    }
    return reached;
}

static void each_net_folds_to_its_solid_and_not_its_mirror_image(void **state) {
    for (SolidName name = 0; name < SOLID_COUNT; name++) {
        const Solid *solid = solid_get(name);
        const Net net = net_of(solid);
        const Vector up = vector_unit(solid->normal[0]),
                     north = vector_unit(
                         vector_add(solid->normal[1], -vector_dot(solid->normal[1], up), up));
        bool seen[MAX_FACES] = {false};
        assert_int_equal(roll_from(solid, &net, 0, up, vector_cross(north, up), north, seen),
                         solid->faces);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_fill_a_card_and_touch_nothing),
        cmocka_unit_test(each_net_folds_to_its_solid_and_not_its_mirror_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
