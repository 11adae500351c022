#include "ludex/draw/dice.h"

#include "ludex/base/number_format.h"
#include "ludex/dice/burnside.h"
#include "ludex/dice/classes.h"
#include "ludex/dice/options.h"
#include "ludex/dice/parse.h"
#include "ludex/draw/lettering.h"
#include "ludex/draw/plan_net.h"

enum { MOST_DICE = 2000 };

/* On a face whose centre is the origin and whose edges are 1 away, edge 0 being at the bottom. */
static Point towards_edge(const Solid *solid, double edge, double distance) {
    return point_towards((Point){0, 0}, M_PI / 2 - edge * 2 * M_PI / solid->sides, distance);
}

static void draw_pips(cairo_t *pen, const Solid *solid, int number, int lie) {
    if (number % 2) add_circle(pen, (Point){0, 0}, 0.19);
    for (int i = 0; i < 4; i++) {
        if (number > 3 || (number > 1 && i % 2 == lie))
            add_circle(pen, towards_edge(solid, i + 0.5, 0.75), 0.19);
        if (number == 6 && i % 2 != lie) add_circle(pen, towards_edge(solid, i, 0.53), 0.19);
    }
    fill_with(pen, INK);
}

static void draw_mark(Canvas *canvas, Die die, const Marking *marking, int face, double upright) {
    cairo_t *pen = canvas->pen;
    const Solid *solid = die.solid;
    const int mark = marking->marks[face];
    const double corner = 1 / cos(M_PI / solid->sides);
    add_polygon(pen, (Point){0, 0}, solid->sides, M_PI / 2, 1);
    set_color(pen, 0xFAF7F0);
    cairo_fill_preserve(pen);
    stroke_with(pen, GREY, 0.05);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    if (die.style == STYLE_LINE || die.style == STYLE_DIAGONAL) {
        const double edge = mark + (die.style == STYLE_DIAGONAL ? 0.5 : 0),
                     reach = 0.72 * (die.style == STYLE_DIAGONAL ? corner : 1);
        add_line(pen, towards_edge(solid, edge, reach), towards_edge(solid, edge, -reach));
        stroke_with(
            pen,
            die.style == STYLE_DIAGONAL ? INK : series_color(!line_is_parallel(die, marking, face)),
            0.24);
    } else if (die.style == STYLE_ARROW) {
        const Point tip = towards_edge(solid, mark, 0.72);
        add_line(pen, towards_edge(solid, mark, -0.65), tip);
        for (int side = -1; side <= 1; side += 2)
            add_line(pen, tip, point_towards(tip, atan2(tip.y, tip.x) + side * 2.5, 0.6));
        stroke_with(pen, INK, 0.16);
    } else if (die.style == STYLE_CORNER) {
        add_circle(pen, towards_edge(solid, mark + 0.5, 0.55 * corner), 0.27);
        fill_with(pen, INK);
    } else if (die.style == STYLE_PIPS) {
        draw_pips(pen, solid, mark / 10, mark % 10);
    } else {
        cairo_rotate(pen, upright);
        draw_text(canvas, (Point){0, 0}, (Lettering){.height = 1.1, .anchor = 0.5}, "%d", mark);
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
        draw_mark(canvas, die, marking, face, 0);
        cairo_restore(canvas->pen);
    }
}

static void draw_die(Canvas *canvas, Die die, const Marking *marking, const char *label,
                     Point corner, Point cell) {
    const Net net = net_of(die.solid);
    const bool solid_too = die.solid->faces == 6;
    const double scale =
        fmin(cell.x * (solid_too ? 0.52 : 0.88) / net.size.x, cell.y * 0.8 / net.size.y);
    const double left = corner.x + (solid_too ? 0.07 * cell.x : (cell.x - scale * net.size.x) / 2);
    for (int face = 0; face < die.solid->faces; face++) {
        cairo_save(canvas->pen);
        cairo_translate(canvas->pen, left + scale * net.centre[face].x,
                        corner.y + 0.05 * cell.y + scale * net.centre[face].y);
        cairo_scale(canvas->pen, scale, scale);
        cairo_rotate(canvas->pen, net.angle[face] - M_PI / 2);
        draw_mark(canvas, die, marking, face, M_PI / 2 - net.angle[face]);
        cairo_restore(canvas->pen);
    }
    for (int view = 0; solid_too && view < 2; view++)
        draw_corner_view(
            canvas, die, marking, view,
            (Point){corner.x + 0.78 * cell.x, corner.y + (0.23 + 0.42 * view) * cell.y},
            0.85 * scale);
    draw_text(canvas, (Point){corner.x + cell.x / 2, corner.y + 0.92 * cell.y},
              (Lettering){.height = 0.06 * cell.y, .anchor = 0.5, .widest = 0.92 * cell.x}, "%s",
              label);
}

typedef struct {
    Sink sink;
    Canvas *canvas;
    Tiling tiling;
} ContactSheet;

static bool add_die(Sink *sink, const Cell *cells, Error *error) {
    ContactSheet *sheet = (ContactSheet *)sink;
    Canvas *canvas = sheet->canvas;
    Die die;
    Marking marking;
    if (!die_label_parse(as_text(cells[0]), &die, &marking, error)) return false;
    draw_die(canvas, die, &marking, as_text(cells[0]),
             tiling_place(canvas, &sheet->tiling, (int)sink->rows), sheet->tiling.cell);
    for (int skew = 0; die.style == STYLE_LINE && sink->rows == 0 && skew < 2; skew++)
        draw_text(
            canvas, (Point){canvas->paper.x / 2 + (skew ? 4 : -4), MARGIN - 1},
            (Lettering){.height = 3.6, .anchor = !skew, .color = series_color(skew), .bold = true},
            skew ? "skew to the opposite stroke" : "parallel to the opposite stroke");
    return true;
}

static bool draw_dice(ToolCall *call, Canvas *canvas, Error *error) {
    static const Column columns[] = {MARKING_COLUMNS};
    Die die;
    if (!die_of_flags(call->arguments, &die, error)) return false;
    const int64_t classes = die_classes(die);
    if (classes > MOST_DICE)
        return FAIL(
            error,
            "there are %s such dice, and a sheet takes at most %s; draw some by their labels",
            with_commas(classes).text, with_commas(MOST_DICE).text);
    Point cell = {47, 42}; /* a few dice are drawn larger */
    if (classes <= 12) cell = (Point){62, 62};
    if (classes <= 8) cell = (Point){90, 63};
    ContactSheet sheet = {.sink = {.row = add_die, .width = COUNT_OF(columns)}, .canvas = canvas};
    return tiling_of(canvas, cell, &sheet.tiling, error) &&
           die_enumerate(call->context, die, &sheet.sink, error);
}

static void draw_alone(Canvas *canvas, Die die, const Marking *marking, const char *label) {
    canvas_new_page(canvas, (Point){130, 95});
    draw_die(canvas, die, marking, label, (Point){0, 0}, (Point){130, 95});
}

static bool draw_die_label(ToolCall *call, Canvas *canvas, Error *error) {
    const char *label = call->arguments->words[0];
    Die die;
    Marking marking;
    if (!die_label_parse(label, &die, &marking, error)) return false;
    draw_alone(canvas, die, &marking, label);
    return true;
}

static bool draw_rotation_label(ToolCall *call, Canvas *canvas, Error *error) {
    const char *label = call->arguments->words[0];
    Buffer known = {0};
    bool found = false;
    for (int i = 0; !found && i < SOLID_COUNT * MAX_ROTATIONS; i++) {
        const Solid *solid = solid_get((SolidName)(i / MAX_ROTATIONS));
        const Symmetry *rotation = &solid->rotations[i % MAX_ROTATIONS % solid->order];
        known.length = 0;
        rotation_label(solid, rotation, &known);
        found = same_name(buffer_text(&known), label);
        Marking marking;
        memcpy(marking.marks, rotation->from, MAX_FACES);
        if (found) draw_alone(canvas, (Die){solid, STYLE_NUMBERS}, &marking, buffer_text(&known));
    }
    buffer_free(&known);
    return found || FAIL(error, "%.80s is no rotation; the view dice_rotations lists them", label);
}

const Picture dice_picture = {
    .usage = {.name = "draw dice",
              .words = "",
              .summary = "A contact sheet of all the dice of a solid and style, as nets.",
              .details = "A d6 is also shown from two opposite corners.",
              .example = "ludex draw dice --solid d6 --style line -o dice.png",
              .options = OPTIONS(&solid_option, &style_option)},
    .draw = draw_dice,
    .labels = LABEL_DRAWINGS({"die_", draw_die_label}, {"rot_", draw_rotation_label}),
    .illustrates = ILLUSTRATIONS({.tool = "dice count"}, {.tool = "dice working"}),
};
