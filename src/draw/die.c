#include "ludex/draw/die.h"

#include "ludex/dice/classes.h"

enum { FACE_TINT = 0xFAF7F0 };
static const double edge_share = 0.05, thickest_edge = 0.3; /* the widths of a face's outline */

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
    const double reach = 0.72, width = 0.24;
    Color color = INK;
    if (die_rule(on->die)->aim == AIM_EDGE)
        color = line_is_parallel(on->die, on->marking, on->face) ? BLUE : ORANGE;
    add_line(on->canvas->pen, towards_aim(on, reach), towards_aim(on, -reach));
    stroke_with(on->canvas->pen, color, width);
}

static void draw_arrow(const MarkedFace *on) {
    const double ahead = 0.72, behind = 0.65, barb_angle = 2.5, barb = 0.6, width = 0.16;
    const Point tip = towards_aim(on, ahead);
    add_line(on->canvas->pen, towards_aim(on, -behind), tip);
    add_arrowhead(on->canvas->pen, tip, atan2(tip.y, tip.x), barb_angle, barb);
    stroke_with(on->canvas->pen, INK, width);
}

static void draw_dot(const MarkedFace *on) {
    const double reach = 0.55, radius = 0.27;
    add_circle(on->canvas->pen, towards_aim(on, reach), radius);
    fill_with(on->canvas->pen, INK);
}

/* `lie` says which way the two, the three or the six runs. */
static void draw_pips(const MarkedFace *on) {
    cairo_t *pen = on->canvas->pen;
    const double radius = 0.19, to_corner = 0.75, to_side = 0.53;
    const int number = mark_number(on->die, on->mark), lie = on->mark % 10;
    if (number % 2) add_circle(pen, (Point){0, 0}, radius);
    for (int i = 0; i < 4; i++) {
        if (number > 3 || (number > 1 && i % 2 == lie))
            add_circle(pen, towards_edge(on->die.solid, i + 0.5, to_corner), radius);
        if (number == 6 && i % 2 != lie)
            add_circle(pen, towards_edge(on->die.solid, i, to_side), radius);
    }
    fill_with(pen, INK);
}

/* A line under 6 and 9 tells them apart, on a die that could be thought to have both. */
static void draw_number(const MarkedFace *on) {
    cairo_t *pen = on->canvas->pen;
    const double height = 1.1, line_y = 0.58, line_reach = 0.27, line_width = 0.09;
    cairo_rotate(pen, on->upright);
    draw_text(on->canvas, (Point){0, 0}, centred(height, INK), "%d", on->mark);
    if (on->die.solid->faces <= 6 || (on->mark != 6 && on->mark != 9)) return;
    add_line(pen, (Point){-line_reach, line_y}, (Point){line_reach, line_y});
    stroke_with(pen, INK, line_width);
}

static void (*const mark_drawers[STYLE_COUNT])(const MarkedFace *on) = {
    [STYLE_LINE] = draw_stroke,     [STYLE_DIAGONAL] = draw_stroke, [STYLE_ARROW] = draw_arrow,
    [STYLE_CORNER] = draw_dot,      [STYLE_PIPS] = draw_pips,       [STYLE_NUMBERS] = draw_number,
    [STYLE_STANDARD] = draw_number,
};

/* A colour shows its number too, for printers and readers that cannot tell colours apart. */
static void draw_mark(Canvas *canvas, Painting painting, const Marking *marking, int face,
                      double upright) {
    cairo_set_line_cap(canvas->pen, CAIRO_LINE_CAP_ROUND);
    mark_drawers[painting.colors ? STYLE_NUMBERS : painting.die.style](
        &(MarkedFace){canvas, painting.die, marking, face, marking->marks[face], upright});
}

static Color face_color(Painting painting, const Marking *marking, int face) {
    const Color lighter = 0x808080, without_carries = 0xFEFEFE;
    if (!marking) return WHITE;
    if (!painting.colors) return FACE_TINT;
    /* Half its paint and half white, so that the number shows. */
    return (series_color(marking->marks[face] - 1) & without_carries) / 2 + lighter;
}

static void add_net_face(cairo_t *pen, const Net *net, int face) {
    cairo_new_sub_path(pen);
    for (int corner = 0; corner < net->solid->sides; corner++) {
        const Point at = net_place(net, net_corner(net, face, corner));
        cairo_line_to(pen, at.x, at.y);
    }
    cairo_close_path(pen);
}

static void draw_edge(cairo_t *pen, const Net *net, Point from, Point to, bool folds) {
    const double width = 0.3, dashes[] = {1.5, 1};
    /* White under the dashes hides the outline of the face. */
    add_line(pen, net_place(net, from), net_place(net, to));
    stroke_with(pen, WHITE, folds ? 1.5 * width : 0);
    cairo_set_dash(pen, dashes, folds ? (int)COUNT_OF(dashes) : 0, 0);
    add_line(pen, net_place(net, from), net_place(net, to));
    stroke_with(pen, folds ? DARK_GREY : INK, width);
    cairo_set_dash(pen, NULL, 0, 0);
}

void draw_cuts_and_folds(cairo_t *pen, const Net *net) {
    const Solid *solid = net->solid;
    for (int i = 0; i < solid->faces * solid->sides; i++) {
        const int face = i / solid->sides, edge = i % solid->sides;
        Point tab[4];
        const bool has_tab = net_tab(net, face, edge, tab);
        draw_edge(pen, net, net_corner_before(net, face, edge), net_corner(net, face, edge),
                  has_tab || net_folds_at(solid, face, edge));
        for (int side = 0; has_tab && side < 3; side++)
            draw_edge(pen, net, tab[side], tab[side + 1], false);
    }
}

void draw_marked_net(Canvas *canvas, Painting painting, const Marking *marking, const Net *net) {
    cairo_t *pen = canvas->pen;
    for (int face = 0; face < net->solid->faces; face++) {
        add_net_face(pen, net, face);
        fill_and_stroke(pen, face_color(painting, marking, face), GREY,
                        fmin(thickest_edge, edge_share * net->scale));
        if (!marking) continue;
        const Point centre = net_place(net, net->centre[face]);
        cairo_save(pen);
        cairo_translate(pen, centre.x, centre.y);
        cairo_scale(pen, net->scale, net->scale);
        cairo_rotate(pen, net->angle[face] - M_PI / 2);
        draw_mark(canvas, painting, marking, face, M_PI / 2 - net->angle[face]);
        cairo_restore(pen);
    }
}

/* An isometric projection; view 1 is upside down. */
static Point seen_from_corner(Vector v, int view) {
    const double across = v.x - v.z, down = (v.x + v.z) / 2 - v.y;
    return (Point){across * sqrt(3) / 2, view ? -down : down};
}

/* View 0 has the top, front and right faces; view 1, turned over, the other three. */
static void draw_corner_view(Canvas *canvas, Painting painting, const Marking *marking, int view,
                             Point centre, double scale) {
    const Solid *solid = painting.die.solid;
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
        fill_and_stroke(canvas->pen, face_color(painting, marking, face), GREY, edge_share);
        draw_mark(canvas, painting, marking, face, 0);
        cairo_restore(canvas->pen);
    }
}

void draw_die_within(Canvas *canvas, Painting painting, const Marking *marking, Point corner,
                     Point box) {
    const double net_width = 0.6, views_x = 0.82, views_y[] = {0.24, 0.76}; /* shares of the box */
    const double view_scale = 0.85;
    const bool views = painting.die.solid == solid_get(SOLID_D6);
    const Net net =
        net_within(painting.die.solid, corner, (Point){views ? net_width * box.x : box.x, box.y});
    draw_marked_net(canvas, painting, marking, &net);
    for (int view = 0; views && view < 2; view++)
        draw_corner_view(canvas, painting, marking, view,
                         moved(corner, views_x * box.x, views_y[view] * box.y),
                         view_scale * net.scale);
}
