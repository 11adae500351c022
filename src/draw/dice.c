#include "ludex/draw/dice.h"

#include "ludex/base/number.h"
#include "ludex/dice/burnside.h"
#include "ludex/dice/classes.h"
#include "ludex/dice/die.h"
#include "ludex/dice/options.h"
#include "ludex/draw/die.h"
#include "ludex/draw/lettering.h"
#include "ludex/draw/plan_net.h"
#include "ludex/draw/worksheet.h"

enum { MOST_DICE = 2000 };

const Option edge_option = {
    .name = "edge",
    .kind = OPTION_TEXT,
    .value = "LENGTH",
    .help = "the edge of a die's net, usually 25mm; on a d10 the long edge, usually 40mm"};
static const Option worksheet_option = {
    .name = "worksheet",
    .help = "start with Burnside's table to fill in, and blank nets; alone, of the line die"};
static const Option diagram_option = {
    .name = "diagram",
    .help = "instead, number the solid's faces as 'dice identify' takes them in any style"};

typedef struct {
    Sink sink;
    Canvas *canvas;
    Tiling tiling;
} DiceSheet;

static bool add_die(Sink *sink, const Cell *cells, Error *error) {
    DiceSheet *sheet = (DiceSheet *)sink;
    Canvas *canvas = sheet->canvas;
    Die die;
    Marking marking;
    if (!die_label_parse(as_text(cells[0]), &die, &marking, error)) return false;
    const Point corner = tiling_place(canvas, &sheet->tiling, (int)sink->rows),
                cell = sheet->tiling.cell;
    draw_die_within(canvas, die, &marking,
                    (Point){corner.x + 0.06 * cell.x, corner.y + 0.05 * cell.y},
                    (Point){0.88 * cell.x, 0.8 * cell.y});
    draw_text(canvas, (Point){corner.x + cell.x / 2, corner.y + 0.92 * cell.y},
              (Lettering){.height = 0.06 * cell.y, .anchor = 0.5, .widest = 0.92 * cell.x}, "%s",
              as_text(cells[0]));
    for (int skew = 0; die.style == STYLE_LINE && sink->rows == 0 && skew < 2; skew++)
        draw_text(
            canvas, (Point){canvas->paper.x / 2 + (skew ? 4 : -4), MARGIN - 1},
            (Lettering){.height = 3.6, .anchor = !skew, .color = series_color(skew), .bold = true},
            skew ? "skew to the opposite stroke" : "parallel to the opposite stroke");
    return true;
}

static bool draw_every_die(Context *context, Canvas *canvas, Die die, Error *error) {
    static const Column columns[] = {MARKING_COLUMNS};
    const int64_t classes = die_classes(die);
    if (classes > MOST_DICE)
        return FAIL(
            error,
            "there are %s such dice, and a sheet takes at most %s; draw some by their labels",
            with_commas(classes).text, with_commas(MOST_DICE).text);
    Point cell = {47, 42}; /* a few dice are drawn larger */
    if (classes <= 12) cell = (Point){62, 62};
    if (classes <= 8) cell = (Point){90, 63};
    DiceSheet sheet = {.sink = {.row = add_die, .width = COUNT_OF(columns)}, .canvas = canvas};
    return tiling_of(canvas, cell, &sheet.tiling, error) &&
           tiling_check_room(canvas, &sheet.tiling, (size_t)classes, error) &&
           die_enumerate(context, die, &sheet.sink, error);
}

static bool draw_dice(ToolCall *call, Canvas *canvas, Error *error) {
    const Arguments *arguments = call->arguments;
    const bool worksheet = option_given(arguments, &worksheet_option);
    if (option_given(arguments, &diagram_option)) {
        if (worksheet) return FAIL(error, "give --diagram or --worksheet, not both");
        draw_face_diagram(canvas, solid_get((SolidName)option_choice(arguments, &solid_option)));
        return true;
    }
    const bool chosen = first_given(arguments, OPTIONS(&solid_option, &style_option)) != NULL;
    Die die = {solid_get(SOLID_D6), STYLE_LINE};
    if ((chosen || !worksheet) && !die_of_flags(arguments, &die, error)) return false;
    if (!worksheet) return draw_every_die(call->context, canvas, die, error);
    draw_blank_nets(canvas, die, draw_burnside_page(canvas, die, false));
    draw_burnside_page(canvas, die, true);
    if (die_classes(die) <= MOST_DICE) return draw_every_die(call->context, canvas, die, error);
    context_note(call->context, "there are too many such dice to draw them among the answers");
    return true;
}

/* At true scale, with tabs. A PDF's page is the paper, and any other is as large as the net needs.
 */
static bool draw_to_fold(const Arguments *arguments, Canvas *canvas, Die die,
                         const Marking *marking, const char *label, Error *error) {
    enum { CAPTION_ROOM = 12 };
    PlacedNet placed = {die.solid, net_of(die.solid), .scale = 0};
    const Point size = {placed.net.size.x + 2 * TAB_DEPTH, placed.net.size.y + 2 * TAB_DEPTH},
                paper = canvas->paper;
    const double unit = net_edge_length(die.solid, &placed.net);
    const double largest = floor(unit * fmin((paper.x - 2 * MARGIN) / size.x,
                                             (paper.y - 2 * MARGIN - CAPTION_ROOM) / size.y));
    double edge = fmin(die.solid->regular ? 25 : 40, largest); /* a d10 has short edges too */
    if (option_given(arguments, &edge_option) &&
        !option_length(arguments, &edge_option, 3, 500, &edge, error))
        return false;
    const bool on_paper = canvas->format == PICTURE_PDF;
    if (on_paper && edge > largest)
        return FAIL(error,
                    "a %s with an edge over %.0fmm does not fit the paper; give a smaller --edge, "
                    "or write an SVG",
                    die.solid->name, largest);
    placed.scale = edge / unit;
    const Point page = on_paper ? paper
                                : (Point){fmax(size.x * placed.scale, 80) + 2 * MARGIN,
                                          size.y * placed.scale + 2 * MARGIN + CAPTION_ROOM};
    placed.corner = (Point){(page.x - placed.net.size.x * placed.scale) / 2,
                            MARGIN + CAPTION_ROOM + TAB_DEPTH * placed.scale};
    canvas_new_page(canvas, page);
    draw_text(canvas, (Point){page.x / 2, MARGIN + 2},
              (Lettering){.height = 4, .anchor = 0.5, .widest = page.x - 2 * MARGIN}, "%s", label);
    draw_text(canvas, (Point){page.x / 2, MARGIN + 7},
              (Lettering){.height = 3, .anchor = 0.5, .color = GREY},
              "edge %.4g mm; fold with the marks outside", edge);
    draw_tabs(canvas->pen, &placed);
    draw_marked_net(canvas, die, marking, &placed);
    return true;
}

static bool draw_alone(const ToolCall *call, Canvas *canvas, Die die, const Marking *marking,
                       const char *label, Error *error) {
    if (!canvas->preview || option_given(call->arguments, &edge_option))
        return draw_to_fold(call->arguments, canvas, die, marking, label, error);
    canvas_new_page(canvas, (Point){130, 95});
    draw_die_within(canvas, die, marking, (Point){5, 5}, (Point){120, 85});
    return true;
}

static bool draw_die_label(ToolCall *call, Canvas *canvas, Error *error) {
    const char *label = call->arguments->words[0];
    Die die;
    Marking marking;
    if (!die_label_parse(label, &die, &marking, error)) return false;
    return draw_alone(call, canvas, die, &marking, label, error);
}

static bool draw_rotation_label(ToolCall *call, Canvas *canvas, Error *error) {
    const char *label = call->arguments->words[0];
    Buffer known = {0};
    Die die = {.style = STYLE_NUMBERS};
    Marking marking;
    bool found = false;
    for (int i = 0; !found && i < SOLID_COUNT * MAX_ROTATIONS; i++) {
        die.solid = solid_get((SolidName)(i / MAX_ROTATIONS));
        const Symmetry *rotation = &die.solid->rotations[i % MAX_ROTATIONS % die.solid->order];
        known.length = 0;
        rotation_label(die.solid, rotation, &known);
        found = same_name(buffer_text(&known), label);
        memcpy(marking.marks, rotation->from, MAX_FACES);
    }
    buffer_free(&known);
    return found ? draw_alone(call, canvas, die, &marking, label, error)
                 : FAIL(error, "%.80s is no rotation; the view dice_rotations lists them", label);
}

const Picture dice_picture = {
    .usage = {.name = "draw dice",
              .words = "",
              .summary = "A contact sheet of all the dice of a solid and style, as nets.",
              .details = "A d6 is also shown from two opposite corners. For a net to fold, use "
                         "'ludex draw LABEL'.",
              .example = "ludex draw dice --solid d6 --style line -o dice.png",
              .options = OPTIONS(&solid_option, &style_option, &worksheet_option, &diagram_option)},
    .draw = draw_dice,
    .labels = LABEL_DRAWINGS({"die_", draw_die_label}, {"rot_", draw_rotation_label}),
    .illustrates = ILLUSTRATIONS({.tool = "dice count"}, {.tool = "dice working"}),
};
