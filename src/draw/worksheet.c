#include "ludex/draw/worksheet.h"

#include "ludex/base/number.h"
#include "ludex/dice/burnside.h"
#include "ludex/draw/die.h"
#include "ludex/draw/lettering.h"

enum { LEFT_EDGE = MARGIN + 5, ROW_HEIGHT = 9, TABLE_COLUMNS = 4, MOST_TO_FIND = 30 };

static const char *const headings[TABLE_COLUMNS] = {"rotation", "how many",
                                                    "markings that each fixes", "product"};
static const double column_ends[TABLE_COLUMNS] = {0.34, 0.47, 0.76, 1}; /* as shares of the width */

static void draw_table_row(Canvas *canvas, double top, const char *const texts[TABLE_COLUMNS],
                           bool bold) {
    const double width = canvas->paper.x - 2 * LEFT_EDGE;
    for (int i = 0; i < TABLE_COLUMNS; i++) {
        const double left = LEFT_EDGE + (i > 0 ? column_ends[i - 1] * width : 0),
                     right = LEFT_EDGE + column_ends[i] * width;
        cairo_rectangle(canvas->pen, left, top, right - left, ROW_HEIGHT);
        stroke_with(canvas->pen, GREY, 0.25);
        draw_text(
            canvas, (Point){i == 0 ? left + 2 : right - 2, top + ROW_HEIGHT / 2.0},
            (Lettering){.height = 3.4, .anchor = i > 0, .widest = right - left - 4, .bold = bold},
            "%s", texts[i]);
    }
}

static NumberText answer(bool filled, int64_t value) {
    return filled ? with_commas(value) : (NumberText){""};
}

double draw_burnside_page(Canvas *canvas, Die die, bool filled) {
    const Solid *solid = die.solid;
    const double width = canvas->paper.x - 2 * LEFT_EDGE;
    canvas_new_page(canvas, canvas->paper);
    draw_text(canvas, (Point){LEFT_EDGE, 18},
              (Lettering){.height = 5.5, .widest = width, .bold = true},
              "%s different dice: %s, %s", filled ? "Answers. Counting" : "Counting", solid->name,
              style_name(die.style));
    char *task = g_strdup_printf(
        "Each face gets %s. Two markings are the same die if you can turn one into the other. "
        "A rotation fixes a marking if the die looks just the same after it.",
        die_rule(die)->mark);
    draw_paragraph(canvas, (Point){LEFT_EDGE, 24}, 3.6, width, task);
    double top = 28 + paragraph_height(canvas, 3.6, width, task);
    g_free(task);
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
        canvas, (Point){LEFT_EDGE, top + 2 * ROW_HEIGHT},
        (Lettering){.height = 3.6, .widest = width},
        "The sum of the products, divided by the number of rotations, is the number of dice: %s",
        filled ? classes.text : "________");
    return top + 3 * ROW_HEIGHT;
}

/* The last page is filled, so that their number does not give the answer away. */
void draw_blank_nets(Canvas *canvas, Die die, double top) {
    const int64_t classes = die_classes(die);
    const int columns = die.solid->faces > 8 ? 3 : 4;
    const Point cell = {(canvas->paper.x - 2 * MARGIN) / columns, 50};
    draw_text(canvas, (Point){LEFT_EDGE, top}, (Lettering){.height = 3.6},
              classes > MOST_TO_FIND ? "Draw some of them, each unlike the others."
                                     : "Now draw them all. You may not need every net.");
    top += 4;
    for (int drawn = 0;;) {
        const int rows = (int)((canvas->paper.y - MARGIN - top) / cell.y);
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < columns; column++, drawn++) {
                const PlacedNet placed = net_within(
                    die.solid, (Point){MARGIN + column * cell.x + 2, top + row * cell.y + 2},
                    (Point){cell.x - 4, cell.y - 4});
                draw_marked_net(canvas, die, NULL, &placed);
            }
        if (drawn > classes || classes > MOST_TO_FIND) return;
        canvas_new_page(canvas, canvas->paper);
        top = MARGIN;
    }
}

void draw_face_diagram(Canvas *canvas, const Solid *solid) {
    static const char key[] =
        "This is the outside of the die, laid flat. Hold yours so that its faces lie like these, "
        "with any face as 0, and type what is on face 0, then on face 1, and so on. A small number "
        "is the face across a cut edge. The dots matter only for marks that point: each is at its "
        "face's edge 0, and the other edges count anticlockwise.";
    const double width = canvas->paper.x - 2 * LEFT_EDGE;
    canvas_new_page(canvas, canvas->paper);
    draw_text(canvas, (Point){LEFT_EDGE, 18}, (Lettering){.height = 5.5, .bold = true},
              "The faces of a %s", solid->name);
    draw_paragraph(canvas, (Point){LEFT_EDGE, 24}, 3.6, width, key);
    const PlacedNet placed = net_within(solid, (Point){LEFT_EDGE, 50}, (Point){width, 165});
    draw_marked_net(canvas, (Die){.solid = solid}, NULL, &placed);
    for (int face = 0; face < solid->faces; face++) {
        const Point centre = net_place(&placed, placed.net.centre[face]);
        draw_text(canvas, centre,
                  (Lettering){.height = 0.62 * placed.scale, .anchor = 0.5, .bold = true}, "%d",
                  face);
        add_circle(canvas->pen, point_towards(centre, placed.net.angle[face], 0.85 * placed.scale),
                   0.05 * placed.scale);
        fill_with(canvas->pen, series_color(1));
        for (int edge = 0; edge < solid->sides; edge++)
            if (!net_folds_at(solid, face, edge))
                draw_text(canvas,
                          point_towards(centre, net_angle(solid, &placed.net, face, edge),
                                        (edge ? 0.76 : 0.6) * placed.scale),
                          (Lettering){.height = 0.26 * placed.scale,
                                      .anchor = 0.5,
                                      .color = series_color(0)},
                          "%d", solid->neighbour[face][edge]);
    }
}
