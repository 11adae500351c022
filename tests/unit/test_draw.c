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

/* Convex polygons are apart if all of one lies outside an edge of the other. */
typedef struct {
    int count;
    Point at[MAX_SIDES];
} Polygon;

static double turn(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool an_edge_parts(const Polygon *own, const Polygon *other) {
    for (int i = 0; i < own->count; i++) {
        const Point a = own->at[i], b = own->at[(i + 1) % own->count];
        const double inward = turn(a, b, own->at[(i + 2) % own->count]);
        int outside = 0;
        for (int j = 0; j < other->count; j++) outside += turn(a, b, other->at[j]) * inward < 1e-9;
        if (outside == other->count) return true;
    }
    return false;
}

static void each_cut_edge_has_one_tab_and_nothing_overlaps(void **state) {
    for (SolidName name = 0; name < SOLID_COUNT; name++) {
        const Solid *solid = solid_get(name);
        const Net net = net_of(solid);
        Polygon parts[2 * MAX_FACES + MAX_CORNERS] = {{0}};
        int count = 0;
        for (int face = 0; face < solid->faces; face++) {
            parts[count].count = solid->sides;
            for (int corner = 0; corner < solid->sides; corner++)
                parts[count].at[corner] = net_corner(&net, face, corner);
            count++;
            for (int edge = 0; edge < solid->sides; edge++)
                if (net_tab(&net, face, edge, parts[count].at)) parts[count++].count = 4;
        }
        const int edges = solid->faces * solid->sides / 2, folds = solid->faces - 1;
        assert_int_equal(count - solid->faces, edges - folds);
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++)
                assert_true(an_edge_parts(&parts[a], &parts[b]) ||
                            an_edge_parts(&parts[b], &parts[a]));
    }
}

static Polygon square_at(Point centre, double across) {
    Polygon square = {.count = 4};
    for (int i = 0; i < 4; i++)
        square.at[i] = point_towards(centre, M_PI * (2 * i + 1) / 4, across / sqrt(2));
    return square;
}

static void cards_keep_to_the_page_and_apart(void **state) {
    const Point room = {190, 277};
    for (int trial = 0; trial < 3 * 160; trial++) {
        const CardShape shape = trial % 3;
        const int size = 22 + trial / 3;
        const double across = size, tall = shape == SHAPE_HEXAGON ? across * 2 / sqrt(3) : across;
        const CardSheet sheet = sheet_of_cards(shape, across, room);
        assert_true(sheet.count >= (int)(room.x / across) * (int)(room.y / tall));
        for (int a = 0; a < sheet.count; a++) {
            const Point at = sheet.centres[a];
            assert_true(2 * fabs(at.x) + (sheet.turned ? tall : across) < room.x + 0.02);
            assert_true(2 * fabs(at.y) + (sheet.turned ? across : tall) < room.y + 0.02);
            for (int b = 0; b < a; b++) {
                const Polygon one = square_at(at, across),
                              other = square_at(sheet.centres[b], across - 1e-6);
                assert_true(apart(at, sheet.centres[b]) > across - 1e-6);
                assert_true(shape != SHAPE_SQUARE || an_edge_parts(&one, &other));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_fill_a_card_and_touch_nothing),
        cmocka_unit_test(each_net_folds_to_its_solid_and_not_its_mirror_image),
        cmocka_unit_test(each_cut_edge_has_one_tab_and_nothing_overlaps),
        cmocka_unit_test(cards_keep_to_the_page_and_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
