#include "ludex/draw/cube_graph.h"

enum { SAMPLES = 48, MOST_EDGES = AXES * MAX_CUBES };

/* As shares of a vertex's width. */
static const double first_loop = 0.62, loop_growth = 0.28, bend_step = 0.62, label_height = 0.36;
static const double label_radius = 0.21, label_clearance = 0.2, tip_distance = 0.53, barb = 0.3;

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
    const double across = direction(from, to) + M_PI / 2;
    for (int i = 0; i <= SAMPLES; i++) {
        const double t = (double)i / SAMPLES;
        const Point straight = moved(from, t * (to.x - from.x), t * (to.y - from.y));
        curve->points[i] = point_towards(straight, across, 4 * t * (1 - t) * bend);
    }
}

static bool shows_axis(GraphPart part, int axis) {
    if (part == GRAPH_BLANK) return false;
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
        const int side = (nth % 2 == 1) == (p < q) ? 1 : -1;
        const double loop = plan->size * (first_loop + loop_growth * nth);
        if (p == q) trace_loop(curve, from, direction(centre, from), loop);
        else trace_arc(curve, from, plan->vertices[q], bend_step * plan->size * rank * side);
    }
}

/* How far a point of one curve is from the other curves, the vertices and the labels so far. */
static double clearance(const GraphPlan *plan, const Curve *curve, Point at) {
    double least = plan->size / 2; /* more is no better */
    for (int i = 0; i < plan->vertex_count; i++)
        least = fmin(least, point_distance(at, plan->vertices[i]) - plan->size);
    for (const Curve *other = plan->curves; other < plan->curves + plan->count; other++) {
        if (other < curve)
            least = fmin(least, point_distance(at, other->label) - label_clearance * plan->size);
        for (int i = 0; other != curve && i <= SAMPLES; i++)
            least = fmin(least, point_distance(at, other->points[i]));
    }
    return least;
}

/* The clearest place, and of those the nearest to the middle. */
static void place_label(const GraphPlan *plan, Curve *curve) {
    double best = -INFINITY;
    for (int i = 0; i <= SAMPLES; i++) {
        const double tie_break = 0.001 * abs(2 * i - SAMPLES);
        const double merit = clearance(plan, curve, curve->points[i]) - tie_break;
        if (merit <= best) continue;
        best = merit;
        curve->label = curve->points[i];
    }
}

/* Its tip is where the curve meets the vertex at its end. */
static void add_arrow_at_end(cairo_t *pen, const Curve *curve, double size) {
    const Point *at = curve->points;
    int tip = SAMPLES;
    while (tip > 1 && point_distance(at[tip], at[SAMPLES]) < tip_distance * size) tip--;
    add_arrowhead(pen, at[tip], direction(at[tip], at[tip - 1]), BARB_ANGLE, barb * size);
}

void draw_graph(Canvas *canvas, const CubeSet *set, const Assembly *cubes, GraphPart part,
                Point centre, double radius) {
    cairo_t *pen = canvas->pen;
    const double least_vertex = 8;
    GraphPlan plan = {.size = fmax(least_vertex, radius / 5), .vertex_count = set->color_count};
    for (int i = 0; i < MAX_CUBES; i++)
        plan.vertices[i] =
            point_towards(centre, M_PI * (2 * i + 1) / cubes->size - M_PI / 2, radius);
    trace_edges(&plan, cubes, part, centre);
    for (Curve *curve = plan.curves; curve < plan.curves + plan.count; curve++) {
        for (int i = 0; i <= SAMPLES; i++)
            cairo_line_to(pen, curve->points[i].x, curve->points[i].y);
        if (part > GRAPH_SOLVED) add_arrow_at_end(pen, curve, plan.size);
        stroke_with(pen, part == GRAPH_PLAIN ? INK : axis_color(curve->axis), 0.45);
        place_label(&plan, curve);
    }
    for (const Curve *curve = plan.curves; curve < plan.curves + plan.count; curve++) {
        add_circle(pen, curve->label, label_radius * plan.size);
        fill_with(pen, WHITE);
        draw_text(canvas, curve->label, centred(label_height * plan.size, INK), "%d",
                  curve->cube + 1);
    }
    for (int color = 0; color < set->color_count; color++)
        draw_swatch(canvas, set, color, plan.vertices[color], plan.size, true);
}
