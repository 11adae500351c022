#include "ludex/draw/worksheet.h"

#include "ludex/base/number.h"
#include "ludex/dice/burnside.h"
#include "ludex/draw/die.h"

enum { ROW_HEIGHT = 9, TABLE_COLUMNS = 4, MOST_TO_FIND = 30 };
static const double title_height = 5.5, padding = 2;

static const char *const headings[TABLE_COLUMNS] = {"rotation", "how many",
                                                    "markings that each fixes", "product"};
static const double column_ends[TABLE_COLUMNS] = {0.34, 0.47, 0.76, 1}; /* as shares of the width */

static void draw_table_row(Canvas *canvas, double top, const char *const texts[TABLE_COLUMNS],
                           bool bold) {
    const double width = canvas->paper.x - 2 * TEXT_MARGIN;
    for (int i = 0; i < TABLE_COLUMNS; i++) {
        const double left = TEXT_MARGIN + (i > 0 ? column_ends[i - 1] * width : 0),
                     right = TEXT_MARGIN + column_ends[i] * width;
        cairo_rectangle(canvas->pen, left, top, right - left, ROW_HEIGHT);
        stroke_with(canvas->pen, GREY, 0.25);
        Lettering lettering = {
            .height = label_text, .widest = right - left - 2 * padding, .bold = bold};
        lettering.align = i == 0 ? FLUSH_LEFT : FLUSH_RIGHT;
        const Point at = {i == 0 ? left + padding : right - padding, top + ROW_HEIGHT / 2.0};
        draw_text(canvas, at, lettering, "%s", texts[i]);
    }
}

static NumberText answer(bool filled, int64_t value) {
    return filled ? with_commas(value) : (NumberText){""};
}

double draw_burnside_page(Canvas *canvas, Die die, bool filled) {
    const Solid *solid = die.solid;
    const double width = canvas->paper.x - 2 * TEXT_MARGIN;
    g_autofree char *title =
        g_strdup_printf("%sCounting different dice: %s, %s", filled ? "Answers. " : "", solid->name,
                        style_name(die.style));
    g_autofree char *task = g_strdup_printf(
        "Each face gets %s. Two markings are the same die if you can turn one into the other. "
        "A rotation fixes a marking if the die looks just the same after it.",
        die_rule(die)->mark);
    double top = start_titled_page(canvas, title_height, title, task);
    draw_table_row(canvas, top, headings, true);
    int64_t sum = 0;
    for (const RotationKind *kind = solid->kinds; kind < solid->kinds + solid->kind_count; kind++) {
        const int64_t fixed = die_fixed(die, &solid->rotations[kind->example]);
        const NumberText cells[] = {answer(filled, kind->rotations), answer(filled, fixed),
                                    answer(filled, kind->rotations * fixed)};
        sum += kind->rotations * fixed;
        draw_table_row(
            canvas, top += ROW_HEIGHT,
            (const char *const[]){kind->name, cells[0].text, cells[1].text, cells[2].text}, false);
    }
    const NumberText order = answer(filled, solid->order), total = answer(filled, sum),
                     classes = answer(filled, sum / solid->order);
    draw_table_row(canvas, top += ROW_HEIGHT,
                   (const char *const[]){"in all", order.text, "", total.text}, true);
    draw_text(
        canvas, (Point){TEXT_MARGIN, top + 2 * ROW_HEIGHT},
        (Lettering){.height = body_text, .widest = width},
        "The sum of the products, divided by the number of rotations, is the number of dice: %s",
        filled ? classes.text : "________");
    return top + 3 * ROW_HEIGHT;
}

/* The last page is filled, so that their number does not give the answer away. */
void draw_blank_nets(Canvas *canvas, Die die, double top) {
    const int64_t classes = die_classes(die);
    const int columns = die.solid->faces > 8 ? 3 : 4;
    const Point cell = {within_margins(canvas->paper).x / columns, 50};
    const Point box = moved(cell, -2 * padding, -2 * padding);
    draw_text(canvas, (Point){TEXT_MARGIN, top}, (Lettering){.height = body_text},
              classes > MOST_TO_FIND ? "Draw some of them, each unlike the others."
                                     : "Now draw them all. You may not need every net.");
    top += 2 * padding;
    for (int drawn = 0;;) {
        const int rows = (int)((canvas->paper.y - MARGIN - top) / cell.y);
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < columns; column++, drawn++) {
                const Point corner = {MARGIN + column * cell.x + padding,
                                      top + row * cell.y + padding};
                const Net net = net_within(die.solid, corner, box);
                draw_marked_net(canvas, die, NULL, &net);
            }
        if (drawn > classes || classes > MOST_TO_FIND) return;
        canvas_new_page(canvas, canvas->paper);
        top = MARGIN;
    }
}

static void number_face(Canvas *canvas, const Net *net, int face) {
    const Solid *solid = net->solid;
    const double scale = net->scale, to_dot = 0.85 * scale, dot_radius = 0.05 * scale;
    const Lettering own = {.height = 0.62 * scale, .align = CENTRED, .bold = true};
    const Lettering across = centred(0.26 * scale, BLUE);
    const Point centre = net_place(net, net->centre[face]);
    draw_text(canvas, centre, own, "%d", face);
    add_circle(canvas->pen, point_towards(centre, net->angle[face], to_dot), dot_radius);
    fill_with(canvas->pen, ORANGE);
    for (int edge = 0; edge < solid->sides; edge++) {
        if (net_folds_at(solid, face, edge)) continue;
        const double reach = (edge == 0 ? 0.6 : 0.76) * scale; /* at edge 0, short of the dot */
        const Point at = point_towards(centre, net_angle(net, face, edge), reach);
        draw_text(canvas, at, across, "%d", solid->neighbour[face][edge]);
    }
}

void draw_face_diagram(Canvas *canvas, const Solid *solid) {
    static const char key[] =
        "This is the outside of the die, laid flat. Hold yours so that its faces lie like these, "
        "with any face as 0, and type what is on face 0, then on face 1, and so on. A small number "
        "is the face across a cut edge. The dots matter only for marks that point: each is at its "
        "face's edge 0, and the other edges count anticlockwise.";
    const Point corner = {TEXT_MARGIN, 50}, box = {canvas->paper.x - 2 * TEXT_MARGIN, 165};
    g_autofree char *title = g_strdup_printf("The faces of a %s", solid->name);
    start_titled_page(canvas, title_height, title, key);
    const Net net = net_within(solid, corner, box);
    draw_marked_net(canvas, (Die){.solid = solid}, NULL, &net);
    for (int face = 0; face < solid->faces; face++) number_face(canvas, &net, face);
}
