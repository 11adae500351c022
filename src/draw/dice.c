/* Dice as nets: all of a kind on a sheet, or one to fold. */
#include "ludex/draw/pictures.h"

#include "ludex/base/number.h"
#include "ludex/dice/classes.h"
#include "ludex/dice/options.h"
#include "ludex/draw/die.h"
#include "ludex/draw/worksheet.h"

enum { MOST_DICE = 2000 };

const Option edge_option = {
    .name = "edge",
    .label = "Edge of a die",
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
    Painting painting;
    int64_t classes;
    int drawn;
    Tiling tiling;
} DiceSheet;

/* What the two colours of a line die's strokes mean. Other dice need no key. */
static void draw_stroke_key(Canvas *canvas, Painting painting, Point middle) {
    const double gap = 3;
    if (painting.colors || painting.die.style != STYLE_LINE) return;
    Lettering lettering = {
        .height = body_text, .widest = middle.x - 2 * gap, .color = ORANGE, .bold = true};
    draw_text(canvas, moved(middle, gap, 0), lettering, "skew to the opposite stroke");
    lettering.align = FLUSH_RIGHT;
    lettering.color = BLUE;
    draw_text(canvas, moved(middle, -gap, 0), lettering, "parallel to the opposite stroke");
}

static void add_to_sheet(DiceSheet *sheet, const Marking *marking, const char *caption) {
    Canvas *canvas = sheet->canvas;
    const Point corner = tiling_place(canvas, &sheet->tiling, sheet->drawn++);
    const Point cell = sheet->tiling.cell, die_box = {0.88 * cell.x, 0.8 * cell.y};
    const Point die_corner = moved(corner, 0.06 * cell.x, 0.05 * cell.y);
    const Point caption_place = moved(corner, cell.x / 2, 0.92 * cell.y);
    const Lettering lettering = {
        .height = 0.06 * cell.y, .align = CENTRED, .widest = 0.92 * cell.x};
    draw_die_within(canvas, sheet->painting, marking, die_corner, die_box);
    draw_text(canvas, caption_place, lettering, "%s", caption);
    canvas_set_part(canvas, sheet->drawn, sheet->classes, "dice");
    if ((sheet->drawn - 1) % sheet->tiling.per_page > 0) return;
    g_autofree char *name = painting_name(sheet->painting);
    draw_sheet_label(canvas, "%s", name);
    draw_stroke_key(canvas, sheet->painting, (Point){canvas->paper.x / 2, MARGIN - 1});
}

static bool add_die(Sink *sink, const Cell *cells, Error *error) {
    const char *label = as_text(cells[0]);
    Die die;
    Marking marking;
    if (!die_label_parse(label, &die, &marking, error)) return false;
    add_to_sheet((DiceSheet *)sink, &marking, label);
    return true;
}

static bool add_colorings(Context *context, DiceSheet *sheet, Error *error) {
    Marking coloring = {{0}};
    while (sheet->drawn < sheet->classes && coloring_next(sheet->painting, &coloring)) {
        add_to_sheet(sheet, &coloring, with_commas(sheet->drawn + 1).text);
        if (!context_continue(context, error)) return false;
    }
    return true;
}

static bool draw_every_die(Context *context, Canvas *canvas, Painting painting, Error *error) {
    static const Column columns[] = {MARKING_COLUMNS};
    const int64_t classes = painting_classes(painting);
    if (classes == 0)
        return FAIL(error, "a %s has too few faces to show every colour", painting.die.solid->name);
    if (classes > MOST_DICE)
        return FAIL(error, "there are %s%s such dice, and a sheet takes at most %s%s",
                    classes == INT64_MAX ? "over " : "", with_commas(classes).text,
                    with_commas(MOST_DICE).text,
                    painting.colors ? "" : "; draw some by their labels");
    Point cell = {47, 42}; /* a few dice are drawn larger */
    if (classes <= 12) cell = (Point){62, 62};
    if (classes <= 8) cell = (Point){90, 63};
    DiceSheet sheet = {.sink = {.row = add_die, .width = COUNT_OF(columns)},
                       .canvas = canvas,
                       .painting = painting,
                       .classes = classes};
    if (!tiling_of(canvas, cell, &sheet.tiling, error)) return false;
    if (!tiling_check_room(canvas, &sheet.tiling, (size_t)classes, error)) return false;
    if (painting.colors) return add_colorings(context, &sheet, error);
    return die_enumerate(context, painting.die, &sheet.sink, error);
}

static bool draw_dice(ToolCall *call, Canvas *canvas, Error *error) {
    const Arguments *arguments = call->arguments;
    if (option_given(arguments, &diagram_option)) {
        const Option *unfit =
            first_given(arguments, OPTIONS(&worksheet_option, &colors_option, &exactly_option));
        if (unfit) return FAIL(error, "give --diagram or --%s, not both", unfit->name);
        draw_face_diagram(canvas, solid_get((SolidName)option_choice(arguments, &solid_option)));
        return true;
    }
    const bool worksheet = option_given(arguments, &worksheet_option);
    const bool chosen = first_given(arguments, OPTIONS(PAINTING_OPTIONS)) != NULL;
    Painting painting = {.die = {solid_get(SOLID_D6), STYLE_LINE}};
    if ((chosen || !worksheet) && !painting_of_flags(arguments, &painting, error)) return false;
    if (!worksheet) return draw_every_die(call->context, canvas, painting, error);
    draw_blank_nets(canvas, painting, draw_burnside_page(canvas, painting, false));
    draw_burnside_page(canvas, painting, true);
    if (painting_classes(painting) <= MOST_DICE)
        return draw_every_die(call->context, canvas, painting, error);
    context_note(call->context, "there are too many such dice to draw them among the answers");
    return true;
}

/* At true scale, with tabs. A PDF's page is the paper; any other is as large as the net needs. */
static bool draw_to_fold(const Arguments *arguments, Canvas *canvas, Die die,
                         const Marking *marking, Error *error) {
    enum { LABEL_Y = MARGIN - 1, ADVICE_Y = LABEL_Y + 5, KEY_Y = ADVICE_Y + 5 };
    enum { CAPTION_ROOM = 12, CAPTION_WIDTH = 80 };
    const Painting painting = {.die = die};
    Net net = net_of(die.solid);
    const Point size = moved(net.size, 2 * TAB_DEPTH, 2 * TAB_DEPTH);
    const Point paper = canvas->paper, room = moved(within_margins(paper), 0, -CAPTION_ROOM);
    const double unit = net_edge_length(&net);
    const double largest = floor(unit * fmin(room.x / size.x, room.y / size.y));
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
    net.scale = edge / unit;
    const Point page = on_paper ? paper
                                : (Point){fmax(size.x * net.scale, CAPTION_WIDTH) + 2 * MARGIN,
                                          size.y * net.scale + 2 * MARGIN + CAPTION_ROOM};
    net.corner = (Point){(page.x - net.size.x * net.scale) / 2,
                         MARGIN + CAPTION_ROOM + TAB_DEPTH * net.scale};
    canvas_new_page(canvas, page);
    const Lettering title = {.height = 4, .align = CENTRED, .widest = within_margins(page).x};
    draw_text(canvas, (Point){page.x / 2, LABEL_Y}, title, "%s", arguments->words[0]);
    Lettering advice = centred(small_text, DARK_GREY);
    advice.widest = title.widest;
    draw_text(canvas, (Point){page.x / 2, ADVICE_Y}, advice,
              "edge %.4g mm; " HOW_TO_FOLD ", marks outside", edge);
    draw_stroke_key(canvas, painting, (Point){page.x / 2, KEY_Y});
    draw_marked_net(canvas, painting, marking, &net);
    draw_cuts_and_folds(canvas->pen, &net);
    return true;
}

static bool draw_alone(const ToolCall *call, Canvas *canvas, Die die, const Marking *marking,
                       Error *error) {
    if (!canvas->preview || option_given(call->arguments, &edge_option))
        return draw_to_fold(call->arguments, canvas, die, marking, error);
    const Point border = {5, 5}, box = {120, 85};
    const Point page = moved(box, 2 * border.x, 3 * border.y);
    const Painting painting = {.die = die};
    canvas_new_page(canvas, page);
    draw_die_within(canvas, painting, marking, border, box);
    draw_stroke_key(canvas, painting, (Point){page.x / 2, page.y - border.y});
    return true;
}

static bool draw_die_label(ToolCall *call, Canvas *canvas, Error *error) {
    Die die;
    Marking marking;
    if (!die_label_parse(call->arguments->words[0], &die, &marking, error)) return false;
    return draw_alone(call, canvas, die, &marking, error);
}

static bool draw_rotation_label(ToolCall *call, Canvas *canvas, Error *error) {
    const char *label = call->arguments->words[0];
    for (SolidName name = 0; name < SOLID_COUNT; name++) {
        const Solid *solid = solid_get(name);
        for (int i = 0; i < solid->order; i++) {
            AUTO(buffer_free) Buffer known = {0};
            rotation_label(solid, &solid->rotations[i], &known);
            if (!same_name(buffer_text(&known), label)) continue;
            Marking marking;
            memcpy(marking.marks, solid->rotations[i].from, MAX_FACES);
            return draw_alone(call, canvas, (Die){solid, STYLE_NUMBERS}, &marking, error);
        }
    }
    return FAIL(error, "%.80s is no rotation; the view dice_rotations lists them", label);
}

const Picture dice_picture = {
    .usage = {.name = "draw dice",
              .words = "",
              .summary =
                  "A contact sheet of all the dice of a solid, in one style or so many colours.",
              .details = "A d6 is also shown from two opposite corners. For a net to fold, draw "
                         "one die by its label.",
              .example = EXAMPLE("draw dice", FLAG("solid", "d6"), FLAG("style", "line"),
                                 FLAG("o", "dice.png")),
              .options = OPTIONS(PAINTING_OPTIONS, &worksheet_option, &diagram_option)},
    .draw = draw_dice,
    .labels = LABEL_DRAWINGS({"die_", draw_die_label}, {"rot_", draw_rotation_label}),
};
