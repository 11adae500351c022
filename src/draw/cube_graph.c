#include "ludex/draw/cube_graph.h"

#include "ludex/draw/lettering.h"
#include "ludex/draw/paints.h"

#include <stdlib.h>

enum { SAMPLES = 48, MOST_EDGES = AXES * MAX_CUBES };

/* An edge as points along it, from its first face to its second. */
typedef struct {
    int cube, axis;
    Point points[SAMPLES + 1];
    Point label;
} Curve;

typedef struct {
    double size; /* of a vertex, across */
    Point vertices[MAX_CUBES];
    Curve curves[MOST_EDGES];
    int vertex_count, count;
} GraphPlan;

/* Further loops at a vertex are larger. */
static void trace_loop(Curve *curve, Point vertex, double outwards, double radius) {
    const Point middle = point_towards(vertex, outwards, radius);
    for (int i = 0; i <= SAMPLES; i++)
        curve->points[i] = point_towards(middle, outwards + M_PI + 2 * M_PI * i / SAMPLES, radius);
}

static void trace_arc(Curve *curve, Point from, Point to, double bend) {
    const double across = atan2(to.y - from.y, to.x - from.x) + M_PI / 2;
    for (int i = 0; i <= SAMPLES; i++) {
        const double t = (double)i / SAMPLES;
        curve->points[i] =
            point_towards((Point){from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)},
                          across, 4 * t * (1 - t) * bend);
    }
}

static bool shows_axis(GraphPart part, int axis) {
    return part <= GRAPH_SOLVED || axis_face(axis, 0) == (part == GRAPH_FRONT ? FRONT : BOTTOM);
}

/* Edges between the same two colours bend to either side in turn. */
static void trace_edges(GraphPlan *plan, const Assembly *cubes, GraphPart part, Point centre) {
    int drawn[MAX_CUBES][MAX_CUBES] = {{0}};
    for (int edge = 0; edge < AXES * cubes->size; edge++) {
        const int cube = edge / AXES, axis = edge % AXES;
        if (!shows_axis(part, axis)) continue;
        const int p = cubes->cubes[cube].color[axis_face(axis, 0)],
                  q = cubes->cubes[cube].color[axis_face(axis, 1)];
        const int nth = p < q ? drawn[p][q]++ : drawn[q][p]++, rank = (nth + 1) / 2;
        const Point from = plan->vertices[p];
        Curve *curve = &plan->curves[plan->count++];
        *curve = (Curve){.cube = cube, .axis = axis};
        if (p == q)
            trace_loop(curve, from, atan2(from.y - centre.y, from.x - centre.x),
                       plan->size * (0.62 + 0.28 * nth));
        else
            trace_arc(curve, from, plan->vertices[q],
                      0.62 * plan->size * rank * ((nth % 2 == 1) == (p < q) ? 1 : -1));
    }
}

/* How far a point of one curve is from the other curves, the vertices and the labels placed so far.
 */
static double clearance(const GraphPlan *plan, const Curve *curve, Point at) {
    double least = plan->size / 2; /* more is no better */
    for (int i = 0; i < plan->vertex_count; i++)
        least = fmin(least, point_distance(at, plan->vertices[i]) - plan->size);
    for (const Curve *other = plan->curves; other < plan->curves + plan->count; other++) {
        if (other < curve) least = fmin(least, point_distance(at, other->label) - 0.2 * plan->size);
        for (int i = 0; other != curve && i <= SAMPLES; i++)
            least = fmin(least, point_distance(at, other->points[i]));
    }
    return least;
}

/* The clearest place, and of those the nearest to the middle. */
static void place_label(const GraphPlan *plan, Curve *curve) {
    double best = -INFINITY;
    for (int i = 0; i <= SAMPLES; i++) {
        const double merit =
            clearance(plan, curve, curve->points[i]) - 0.001 * abs(2 * i - SAMPLES);
        if (merit <= best) continue;
        best = merit;
        curve->label = curve->points[i];
    }
}

/* Its tip is where the curve meets the vertex at its end. */
static void add_arrowhead(cairo_t *pen, const Curve *curve, double size) {
    int last = SAMPLES;
    while (last > 1 && point_distance(curve->points[last], curve->points[SAMPLES]) < 0.53 * size)
        last--;
    const Point tip = curve->points[last], before = curve->points[last - 1];
    for (int side = -1; side <= 1; side += 2)
        add_line(pen, tip,
                 point_towards(tip, atan2(before.y - tip.y, before.x - tip.x) + side * 0.45,
                               0.3 * size));
}

void draw_graph(Canvas *canvas, const CubeSet *set, const Assembly *cubes, GraphPart part,
                Point centre, double radius) {
    cairo_t *pen = canvas->pen;
    GraphPlan plan = {.size = fmax(8, radius / 5), .vertex_count = set->color_count};
    for (int i = 0; i < MAX_CUBES; i++)
        plan.vertices[i] =
            point_towards(centre, M_PI * (2 * i + 1) / cubes->size - M_PI / 2, radius);
    trace_edges(&plan, cubes, part, centre);
    for (Curve *curve = plan.curves; curve < plan.curves + plan.count; curve++) {
        for (int i = 0; i <= SAMPLES; i++)
            cairo_line_to(pen, curve->points[i].x, curve->points[i].y);
        if (part > GRAPH_SOLVED) add_arrowhead(pen, curve, plan.size);
        const Color in_solution = curve->axis == 2 ? GREY : series_color(curve->axis);
        stroke_with(pen, part == GRAPH_PLAIN ? INK : in_solution, 0.45);
        place_label(&plan, curve);
    }
    for (const Curve *curve = plan.curves; curve < plan.curves + plan.count; curve++) {
        add_circle(pen, curve->label, 0.21 * plan.size);
        fill_with(pen, WHITE);
        draw_text(canvas, curve->label, (Lettering){.height = 0.36 * plan.size, .anchor = 0.5},
                  "%d", curve->cube + 1);
    }
    for (int color = 0; color < set->color_count; color++)
        draw_swatch(canvas, set, color, plan.vertices[color], plan.size, true);
}
