#include "ludex/draw/die.h"

#include "ludex/dice/classes.h"
#include "ludex/draw/lettering.h"

enum { FACE_TINT = 0xFAF7F0 };

/* A mark is drawn on a face whose centre is the origin and whose edges are 1 away, edge 0 being at
 * the bottom. `upright` is the angle that makes a number upright on the page. */
typedef struct {
    Canvas *canvas;
    Die die;
    const Marking *marking;
    int face, mark;
    double upright;
} MarkedFace;

static Point towards_edge(const Solid *solid, double edge, double distance) {
    return point_towards((Point){0, 0}, M_PI / 2 - edge * 2 * M_PI / solid->sides, distance);
}

/* Where the mark points, as a share of the way to its edge or corner. */
static Point towards_aim(const MarkedFace *on, double share) {
    const Solid *solid = on->die.solid;
    if (die_rule(on->die)->aim == AIM_EDGE) return towards_edge(solid, on->mark, share);
    return towards_edge(solid, on->mark + 0.5, share / cos(M_PI / solid->sides));
}

static void draw_stroke(const MarkedFace *on) {
    const bool to_edge = die_rule(on->die)->aim == AIM_EDGE;
    add_line(on->canvas->pen, towards_aim(on, 0.72), towards_aim(on, -0.72));
    stroke_with(on->canvas->pen,
                to_edge ? series_color(!line_is_parallel(on->die, on->marking, on->face)) : INK,
                0.24);
}

static void draw_arrow(const MarkedFace *on) {
    cairo_t *pen = on->canvas->pen;
    const Point tip = towards_aim(on, 0.72);
    add_line(pen, towards_aim(on, -0.65), tip);
    for (int side = -1; side <= 1; side += 2)
        add_line(pen, tip, point_towards(tip, atan2(tip.y, tip.x) + side * 2.5, 0.6));
    stroke_with(pen, INK, 0.16);
}

static void draw_dot(const MarkedFace *on) {
    add_circle(on->canvas->pen, towards_aim(on, 0.55), 0.27);
    fill_with(on->canvas->pen, INK);
}

static void draw_pips(const MarkedFace *on) {
    cairo_t *pen = on->canvas->pen;
    const int number = mark_number(on->die, on->mark), lie = on->mark % 10;
    if (number % 2) add_circle(pen, (Point){0, 0}, 0.19);
    for (int i = 0; i < 4; i++) {
        if (number > 3 || (number > 1 && i % 2 == lie))
            add_circle(pen, towards_edge(on->die.solid, i + 0.5, 0.75), 0.19);
        if (number == 6 && i % 2 != lie)
            add_circle(pen, towards_edge(on->die.solid, i, 0.53), 0.19);
    }
    fill_with(pen, INK);
}

/* A line under 6 and 9 tells them apart, on a die that could be thought to have both. */
static void draw_number(const MarkedFace *on) {
    cairo_t *pen = on->canvas->pen;
    cairo_rotate(pen, on->upright);
    draw_text(on->canvas, (Point){0, 0}, (Lettering){.height = 1.1, .anchor = 0.5}, "%d", on->mark);
    if (on->die.solid->faces <= 6 || (on->mark != 6 && on->mark != 9)) return;
    add_line(pen, (Point){-0.27, 0.58}, (Point){0.27, 0.58});
    stroke_with(pen, INK, 0.09);
}

static void (*const mark_drawers[STYLE_COUNT])(const MarkedFace *on) = {
    [STYLE_LINE] = draw_stroke,     [STYLE_DIAGONAL] = draw_stroke, [STYLE_ARROW] = draw_arrow,
    [STYLE_CORNER] = draw_dot,      [STYLE_PIPS] = draw_pips,       [STYLE_NUMBERS] = draw_number,
    [STYLE_STANDARD] = draw_number,
};

static void draw_mark(Canvas *canvas, Die die, const Marking *marking, int face, double upright) {
    cairo_set_line_cap(canvas->pen, CAIRO_LINE_CAP_ROUND);
    mark_drawers[die.style](
        &(MarkedFace){canvas, die, marking, face, marking->marks[face], upright});
}

static void paint_face(cairo_t *pen, Color tint, double line) {
    set_color(pen, tint);
    cairo_fill_preserve(pen);
    stroke_with(pen, GREY, line);
}

void draw_marked_net(Canvas *canvas, Die die, const Marking *marking, const PlacedNet *placed) {
    cairo_t *pen = canvas->pen;
    for (int face = 0; face < die.solid->faces; face++) {
        add_net_face(pen, placed, face);
        paint_face(pen, marking ? FACE_TINT : WHITE, fmin(0.3, 0.05 * placed->scale));
        if (!marking) continue;
        const Point centre = net_place(placed, placed->net.centre[face]);
        cairo_save(pen);
        cairo_translate(pen, centre.x, centre.y);
        cairo_scale(pen, placed->scale, placed->scale);
        cairo_rotate(pen, placed->net.angle[face] - M_PI / 2);
        draw_mark(canvas, die, marking, face, M_PI / 2 - placed->net.angle[face]);
        cairo_restore(pen);
    }
}

/* An isometric projection. */
static Point seen_from_corner(Vector v, int view) {
    const double right = view ? v.z - v.x : v.x - v.z, up = view ? -v.y : v.y,
                 near = view ? -v.x - v.z : v.x + v.z;
    return (Point){(view ? -right : right) * sqrt(3) / 2, near / 2 - up};
}

/* View 0 has the top, front and right faces; view 1, turned over, the other three. */
static void draw_corner_view(Canvas *canvas, Die die, const Marking *marking, int view,
                             Point centre, double scale) {
    const Solid *solid = die.solid;
    for (int face = 0; face < solid->faces; face++) {
        const Vector normal = solid->normal[face];
        if ((normal.x + normal.y + normal.z < 0) != view) continue;
        const Point middle = seen_from_corner(normal, view),
                    down = seen_from_corner(solid->normal[solid->neighbour[face][0]], view);
        const Point right = seen_from_corner(solid->normal[solid->neighbour[face][1]], view);
        cairo_save(canvas->pen);
        cairo_transform(canvas->pen,
                        &(cairo_matrix_t){scale * right.x, scale * right.y, scale * down.x,
                                          scale * down.y, centre.x + scale * middle.x,
                                          centre.y + scale * middle.y});
        add_polygon(canvas->pen, (Point){0, 0}, solid->sides, M_PI / 2, 1);
        paint_face(canvas->pen, FACE_TINT, 0.05);
        draw_mark(canvas, die, marking, face, 0);
        cairo_restore(canvas->pen);
    }
}

void draw_die_within(Canvas *canvas, Die die, const Marking *marking, Point corner, Point box) {
    const bool solid_too = die.solid == solid_get(SOLID_D6);
    const PlacedNet placed =
        net_within(die.solid, corner, (Point){solid_too ? 0.6 * box.x : box.x, box.y});
    draw_marked_net(canvas, die, marking, &placed);
    for (int view = 0; solid_too && view < 2; view++)
        draw_corner_view(canvas, die, marking, view,
                         (Point){corner.x + 0.82 * box.x, corner.y + (0.24 + 0.52 * view) * box.y},
                         0.85 * placed.scale);
}
