/* A horse-race board to drill: on pages to print, or as an SVG for a laser cutter. */
#include "ludex/draw/pictures.h"

#include "ludex/base/memory.h"
#include "ludex/horse/template.h"

/* In mm. Neighbouring pages share OVERLAP, and BORDER is left round the board for its outline. */
enum { OVERLAP = 15, BORDER = 1, FOOTER = 14 };

static void add_cross(cairo_t *pen, Point at, double arm) {
    add_line(pen, moved(at, -arm, 0), moved(at, arm, 0));
    add_line(pen, moved(at, 0, -arm), moved(at, 0, arm));
}

static void draw_template(Canvas *canvas, const Template *plan, const char *label) {
    static const Color colors[] = {
        [HOLE_SCRATCH] = ORANGE, [HOLE_START] = GREEN, [HOLE_TRACK] = INK, [HOLE_FINISH] = BLUE};
    cairo_t *pen = canvas->pen;
    const double inset = plan->inset, cross_arm = plan->drill * 0.3;
    cairo_rectangle(pen, 0, 0, plan->size.x, plan->size.y);
    stroke_with(pen, INK, 0.4);
    add_line(pen, (Point){plan->start, inset}, (Point){plan->start, plan->size.y - inset});
    add_line(pen, (Point){plan->finish, inset}, (Point){plan->finish, plan->size.y - inset});
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++)
        if (hole->kind == HOLE_START) add_line(pen, hole->at, (Point){plan->finish, hole->at.y});
    stroke_with(pen, PALE, 0.5);
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++) {
        add_circle(pen, hole->at, plan->drill / 2);
        stroke_with(pen, colors[hole->kind], 0.35);
        add_cross(pen, hole->at, cross_arm);
        stroke_with(pen, INK, 0.15);
    }
    for (int i = 0; i < plan->caption_count; i++) {
        const Caption *caption = &plan->captions[i];
        const Color color = caption->is_note ? GREY : INK;
        draw_text(canvas, caption->at, centred(caption->height, color), "%s", caption->text);
    }
    const Lettering small = {
        .height = 0.25 * inset, .align = CENTRED, .widest = 0.9 * plan->size.x, .color = DARK_GREY};
    draw_text(canvas, (Point){plan->size.x / 2, plan->size.y - 0.75 * inset}, small, "%s", label);
}

typedef struct {
    const char *name;
    double unit; /* in mm */
    int units, ticks_per_unit;
} Ruler;

static const Ruler metric_ruler = {"100 mm", 10, 10, 2},
                   inch_ruler = {"4 inches", MM_PER_INCH, 4, 4};

static void draw_footer(Canvas *canvas, Point page, int row, int column, const Ruler *ruler,
                        const char *label) {
    const double rise = 5, long_tick = 3, short_tick = 1.5, above = -2, below = 3, gap = 5;
    const Point left = {MARGIN, page.y - MARGIN - rise}, right = {page.x - MARGIN, left.y};
    const double length = ruler->units * ruler->unit;
    add_line(canvas->pen, left, moved(left, length, 0));
    for (int tick = 0; tick <= ruler->units * ruler->ticks_per_unit; tick++) {
        const Point foot = moved(left, tick * ruler->unit / ruler->ticks_per_unit, 0);
        add_line(canvas->pen, foot,
                 moved(foot, 0, tick % ruler->ticks_per_unit ? -short_tick : -long_tick));
    }
    stroke_with(canvas->pen, INK, 0.2);
    const double height = 2.6, room = page.x - length - 2 * MARGIN - gap;
    draw_text(canvas, moved(left, 0, below), (Lettering){.height = height},
              "This ruler must measure %s: print at actual size.", ruler->name);
    draw_text(canvas, moved(right, 0, above),
              (Lettering){.height = height, .align = FLUSH_RIGHT, .widest = room}, "%s", label);
    draw_text(canvas, moved(right, 0, below), (Lettering){.height = height, .align = FLUSH_RIGHT},
              "row %d, column %d; match the ringed crosses", row + 1, column + 1);
}

static int tiles_for(double length, double window) {
    return (int)fmax(1, ceil((length + 2 * BORDER - OVERLAP) / (window - OVERLAP)));
}

/* The part of a page that shows the board. */
static Point window_of(Point page) { return moved(within_margins(page), 0, -FOOTER); }

static int pages_for(const Template *plan, Point page) {
    const Point window = window_of(page);
    return tiles_for(plan->size.x, window.x) * tiles_for(plan->size.y, window.y);
}

/* Neighbouring pages overlap, and both have the same crosses in the overlap. */
static void draw_tiles(Canvas *canvas, const Template *plan, const char *label) {
    const double cross_arm = 5, cross_ring = 3.5;
    const Point upright = canvas->paper, sideways = {upright.y, upright.x};
    const Point page = pages_for(plan, sideways) < pages_for(plan, upright) ? sideways : upright;
    const Point window = window_of(page);
    const int columns = tiles_for(plan->size.x, window.x), rows = tiles_for(plan->size.y, window.y);
    for (int tile = 0; tile < rows * columns && !canvas->failed; tile++) {
        const int row = tile / columns, column = tile % columns;
        canvas_new_page(canvas, page);
        cairo_t *pen = canvas->pen;
        for (int corner = 0; rows * columns > 1 && corner < 4; corner++) {
            const Point at = {MARGIN + (corner % 2 ? window.x - OVERLAP / 2.0 : OVERLAP / 2.0),
                              MARGIN + (corner / 2 ? window.y - OVERLAP / 2.0 : OVERLAP / 2.0)};
            add_cross(pen, at, cross_arm);
            add_circle(pen, at, cross_ring);
        }
        stroke_with(pen, PINK, 0.2);
        cairo_save(pen);
        cairo_rectangle(pen, MARGIN, MARGIN, window.x, window.y);
        cairo_clip(pen);
        cairo_translate(pen, MARGIN + BORDER - column * (window.x - OVERLAP),
                        MARGIN + BORDER - row * (window.y - OVERLAP));
        draw_template(canvas, plan, label);
        cairo_restore(pen);
        draw_footer(canvas, page, row, column, plan->in_inches ? &inch_ruler : &metric_ruler,
                    label);
    }
}

static void add_cuts(const Template *plan, Buffer *out) {
    buffer_printf(out,
                  "<g id=\"cut\" fill=\"none\" stroke-width=\"0.1\">\n<rect id=\"outline\" "
                  "stroke=\"#f00\" width=\"%.3f\" height=\"%.3f\"/>\n",
                  plan->size.x, plan->size.y);
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++)
        buffer_printf(out,
                      "<circle class=\"%s\" stroke=\"#00f\" cx=\"%.4f\" cy=\"%.4f\" r=\"%.4f\"/>\n",
                      hole_names[hole->kind], hole->at.x, hole->at.y, plan->drill / 2);
    buffer_add_text(out, "</g>\n");
}

static void add_strip(Point corner, Point size, Buffer *out) {
    buffer_printf(out, "<path d=\"M%.3f %.3fh%.3fv%.3fh%.3fZ\"/>\n", corner.x, corner.y, size.x,
                  size.y, -size.x);
}

/* All is filled shapes, since a laser program loses an open line or cuts through it, and may lack
 * the font. They do not overlap, since it may leave what is filled twice blank. */
static void add_engraving(Canvas *canvas, const Template *plan, Buffer *out) {
    const double thick = 0.5, thin = 0.3;
    const Point across = {thick, plan->size.y - 2 * plan->inset},
                along = {plan->finish - plan->start - thick, thin};
    buffer_add_text(out, "<g id=\"engrave\" fill=\"#000\">\n");
    add_strip((Point){plan->start - thick / 2, plan->inset}, across, out);
    add_strip((Point){plan->finish - thick / 2, plan->inset}, across, out);
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++)
        if (hole->kind == HOLE_START) add_strip(moved(hole->at, thick / 2, -thin / 2), along, out);
    for (const Caption *caption = plan->captions; caption < plan->captions + plan->caption_count;
         caption++) {
        if (caption->is_note) continue;
        buffer_printf(out, "<path aria-label=\"%s\" d=\"", caption->text);
        text_add_outline(canvas, caption->at, caption->height, caption->text, out);
        buffer_add_text(out, "\"/>\n");
    }
    buffer_add_text(out, "</g>\n");
}

/* With its size in millimetres, and the groups "cut" and "engrave". It has no notes, since some
 * programs burn even what is hidden. */
static void add_svg(Canvas *canvas, const Template *plan, const char *label, Buffer *out) {
    const Point size = plan->size;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.3fmm\" height=\"%.3fmm\" "
                  "viewBox=\"0 0 %.3f %.3f\" aria-label=\"%s\">\n",
                  size.x, size.y, size.x, size.y, label);
    add_cuts(plan, out);
    add_engraving(canvas, plan, out);
    buffer_add_text(out, "</svg>\n");
}

static bool draw_board(ToolCall *call, Canvas *canvas, Error *error) {
    Entry entry;
    AUTO(free_pointer) Template *plan = allocate(1, sizeof(Template), error);
    if (!plan || !entry_single(call, &entry, error)) return false;
    if (!template_plan(call, &entry, plan, error)) return false;
    AUTO(buffer_free) Buffer label = {0};
    entry_describe(&entry, &label);
    if (canvas->format == PICTURE_PDF) {
        draw_tiles(canvas, plan, buffer_text(&label));
    } else if (canvas->format == PICTURE_SVG && canvas->alone && !canvas->preview) {
        add_svg(canvas, plan, buffer_text(&label), &canvas->output->pending);
    } else {
        canvas_new_page(canvas, plan->size);
        draw_template(canvas, plan, buffer_text(&label));
    }
    return buffer_check(&label, error);
}

const Picture board_picture = {
    .usage =
        {.name = "draw board",
         .words = "BOARD",
         .least_words = 1,
         .most_words = SIZE_MAX,
         .summary = "A drilling template for a horse-race board, at true scale.",
         .details =
             "An SVG is for a laser or CNC: the outline is red, the holes blue and the engraving "
             "black. A PDF is tiled over pages that overlap, with crosses to match and a ruler. "
             "There is a scratch hole in each lane for each of --scratches.\n" BOARD_DETAILS,
         .example = EXAMPLE("draw board", WORD("4,6,8,10,12,13"), FLAG("length", "24in"),
                            FLAG("width", "11in"), FLAG("drill", "1/4in"), FLAG("o", "board.pdf")),
         .options = OPTIONS(SIZE_OPTIONS, &fees_option, RULE_OPTIONS, &holes_option)},
    .draw = draw_board,
    .labels = LABEL_DRAWINGS({"board_", draw_board}),
};
