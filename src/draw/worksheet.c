#include "ludex/draw/worksheet.h"

#include "ludex/base/number.h"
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

/* For g_free. */
static char *answer(bool filled, const mpz_t value) {
    if (!filled) return g_strdup("");
    if (mpz_fits_slong_p(value)) return g_strdup(with_commas(mpz_get_si(value)).text);
    char *digits = g_malloc(mpz_sizeinbase(value, 10) + 2);
    mpz_get_str(digits, 10, value);
    return digits;
}

char *painting_name(Painting painting) {
    const char *solid = painting.die.solid->name;
    if (!painting.colors) return g_strdup_printf("%s, %s", solid, style_name(painting.die.style));
    return g_strdup_printf("%s, %s %s colour%s", solid, painting.exactly ? "exactly" : "up to",
                           with_commas(painting.colors).text, plural(painting.colors));
}

static double start_burnside_page(Canvas *canvas, Painting painting, bool filled) {
    g_autofree char *name = painting_name(painting);
    g_autofree char *title =
        g_strdup_printf("%sCounting dice by Burnside's lemma: %s", filled ? "Answers. " : "", name);
    const char *color =
        painting.exactly ? "one of the colours, and every colour is used" : "one of the colours";
    g_autofree char *task = g_strdup_printf(
        "Each face gets %s. Two markings are the same die if you can turn one into the other. "
        "A rotation fixes a marking if the die looks just the same after it. Burnside's lemma says "
        "that the number of dice is the mean number of markings that a rotation fixes.",
        painting.colors ? color : die_rule(painting.die)->mark);
    return start_titled_page(canvas, title_height, title, task);
}

double draw_burnside_page(Canvas *canvas, Painting painting, bool filled) {
    const Solid *solid = painting.die.solid;
    double top = start_burnside_page(canvas, painting, filled);
    draw_table_row(canvas, top, headings, true);
    mpz_t number, sum;
    mpz_inits(number, sum, NULL);
    for (const RotationKind *kind = solid->kinds; kind < solid->kinds + solid->kind_count; kind++) {
        burnside_fixed(painting, &solid->rotations[kind->example], number);
        g_autofree char *fixed = answer(filled, number);
        mpz_mul_si(number, number, kind->rotations);
        g_autofree char *product = answer(filled, number);
        mpz_add(sum, sum, number);
        const NumberText count = with_commas(kind->rotations);
        draw_table_row(canvas, top += ROW_HEIGHT,
                       (const char *const[]){kind->name, filled ? count.text : "", fixed, product},
                       false);
    }
    mpz_divexact_ui(number, sum, (unsigned long)solid->order);
    g_autofree char *total = answer(filled, sum);
    g_autofree char *classes = answer(filled, number);
    mpz_clears(number, sum, NULL);
    const NumberText order = with_commas(solid->order);
    draw_table_row(canvas, top += ROW_HEIGHT,
                   (const char *const[]){"in all", filled ? order.text : "", "", total}, true);
    draw_text(
        canvas, (Point){TEXT_MARGIN, top + 2 * ROW_HEIGHT},
        (Lettering){.height = body_text, .widest = canvas->paper.x - 2 * TEXT_MARGIN},
        "The sum of the products, divided by the number of rotations, is the number of dice: %s",
        filled ? classes : "________");
    return top + 3 * ROW_HEIGHT;
}

/* The last row is filled, so that their number does not give the answer away. */
void draw_blank_nets(Canvas *canvas, Painting painting, double top) {
    enum { ROWS_FOR_SOME = 3, NET_HEIGHT = 44 };
    const Solid *solid = painting.die.solid;
    const int64_t classes = painting_classes(painting);
    const int columns = solid->faces > 8 ? 3 : 4;
    const int rows = classes > MOST_TO_FIND ? ROWS_FOR_SOME : (int)classes / columns + 1;
    const Point cell = {within_margins(canvas->paper).x / columns, NET_HEIGHT};
    const Point box = moved(cell, -2 * padding, -2 * padding);
    draw_text(canvas, (Point){TEXT_MARGIN, top}, (Lettering){.height = body_text},
              classes > MOST_TO_FIND ? "Draw some of them, each unlike the others."
                                     : "Now draw them all. You may not need every net.");
    top += 2 * padding;
    for (int row = 0; row < rows; row++) {
        if (top + cell.y > canvas->paper.y - MARGIN) {
            if (classes > MOST_TO_FIND) return;
            canvas_new_page(canvas, canvas->paper);
            top = MARGIN;
        }
        for (int column = 0; column < columns; column++) {
            const Net net =
                net_within(solid, (Point){MARGIN + column * cell.x + padding, top + padding}, box);
            draw_marked_net(canvas, painting, NULL, &net);
        }
        top += cell.y;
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
    draw_marked_net(canvas, (Painting){.die.solid = solid}, NULL, &net);
    for (int face = 0; face < solid->faces; face++) number_face(canvas, &net, face);
}
