/* A horse-race board to drill: on pages to print, or as an SVG for a laser cutter. */
#include "ludex/draw/pictures.h"

#include "ludex/base/memory.h"
#include "ludex/horse/template.h"

/* In mm. Neighbouring pages share OVERLAP, and BORDER is left round the board for its outline. */
enum { OVERLAP = 15, BORDER = 1, FOOTER = 14, RULER = 100 };

static void add_cross(cairo_t *pen, Point at, double arm) {
    add_line(pen, moved(at, -arm, 0), moved(at, arm, 0));
    add_line(pen, moved(at, 0, -arm), moved(at, 0, arm));
}

static void draw_template(Canvas *canvas, const Template *plan) {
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
}

static void draw_footer(Canvas *canvas, Point page, int row, int column, const char *label) {
    const double rise = 5, long_tick = 3, short_tick = 1.5, above = -2, below = 3, gap = 5;
    const Point left = {MARGIN, page.y - MARGIN - rise}, right = {page.x - MARGIN, left.y};
    add_line(canvas->pen, left, moved(left, RULER, 0));
    for (int mm = 0; mm <= RULER; mm += 5)
        add_line(canvas->pen, moved(left, mm, 0),
                 moved(left, mm, mm % 10 ? -short_tick : -long_tick));
    stroke_with(canvas->pen, INK, 0.2);
    const double height = 2.6, room = page.x - RULER - 2 * MARGIN - gap;
    draw_text(canvas, moved(left, 0, below), (Lettering){.height = height},
              "This ruler must measure 100 mm (3.94 in): print at actual size.");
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
        draw_template(canvas, plan);
        cairo_restore(pen);
        draw_footer(canvas, page, row, column, label);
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

/* Lettering is outlines, since the cutter may lack the font. */
static void add_engraving(Canvas *canvas, const Template *plan, Buffer *out) {
    const double inset = plan->inset;
    buffer_add_text(out, "<g id=\"engrave\" fill=\"#000\">\n");
    for (int i = 0; i < 2; i++)
        buffer_printf(out, "<path d=\"M%.3f %.3fV%.3f\" stroke=\"#000\" stroke-width=\"0.3\"/>\n",
                      i ? plan->finish : plan->start, inset, plan->size.y - inset);
    for (const Hole *hole = plan->holes; hole < plan->holes + plan->hole_count; hole++)
        if (hole->kind == HOLE_START)
            buffer_printf(out,
                          "<path d=\"M%.3f %.3fH%.3f\" stroke=\"#000\" stroke-width=\"0.15\"/>\n",
                          hole->at.x, hole->at.y, plan->finish);
    for (const Caption *caption = plan->captions; caption < plan->captions + plan->caption_count;
         caption++) {
        if (caption->is_note) continue;
        buffer_printf(out, "<path aria-label=\"%s\" d=\"", caption->text);
        text_add_outline(canvas, caption->at, caption->height, caption->text, out);
        buffer_add_text(out, "\"/>\n");
    }
    buffer_add_text(out, "</g>\n");
}

static void add_notes(const Template *plan, Buffer *out) {
    const double to_baseline = 0.35; /* from the middle of a text, as a share of its height */
    buffer_add_text(out, "<g id=\"notes\" style=\"display:none\" fill=\"#0a0\" "
                         "font-family=\"sans-serif\" text-anchor=\"middle\">\n");
    for (const Caption *caption = plan->captions; caption < plan->captions + plan->caption_count;
         caption++)
        if (caption->is_note)
            buffer_printf(out, "<text x=\"%.3f\" y=\"%.3f\" font-size=\"%.3f\">%s</text>\n",
                          caption->at.x, caption->at.y + to_baseline * caption->height,
                          caption->height, caption->text);
    buffer_add_text(out, "</g>\n");
}

/* With its size in millimetres, and the groups "cut", "engrave" and "notes". The last is hidden,
 * since a cutter burns whatever it can see. */
static void add_svg(Canvas *canvas, const Template *plan, Buffer *out) {
    const Point size = plan->size;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.3fmm\" height=\"%.3fmm\" "
                  "viewBox=\"0 0 %.3f %.3f\">\n",
                  size.x, size.y, size.x, size.y);
    add_cuts(plan, out);
    add_engraving(canvas, plan, out);
    add_notes(plan, out);
    buffer_add_text(out, "</svg>\n");
}

static bool draw_board(ToolCall *call, Canvas *canvas, Error *error) {
    Entry entry;
    AUTO(free_pointer) Template *plan = allocate(1, sizeof(Template), error);
    if (!plan || !entry_single(call, &entry, error)) return false;
    if (!template_plan(call, &entry, plan, error)) return false;
    if (canvas->format == PICTURE_PDF) {
        AUTO(buffer_free) Buffer label = {0};
        board_label(&entry.rules.dice, &entry.board, &label);
        draw_tiles(canvas, plan, buffer_text(&label));
    } else if (canvas->format == PICTURE_SVG && canvas->alone && !canvas->preview) {
        add_svg(canvas, plan, &canvas->output->pending);
    } else {
        canvas_new_page(canvas, plan->size);
        draw_template(canvas, plan);
    }
    return true;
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
             "black. A PDF is tiled over pages "
             "that overlap, with crosses to "
             "match and a ruler. There is a scratch hole in each lane for each of --scratches.",
         .example = EXAMPLE("draw board", WORD("4,6,8,10,12,13"), FLAG("length", "24in"),
                            FLAG("width", "11in"), FLAG("drill", "1/4in"), FLAG("o", "board.pdf")),
         .options = OPTIONS(SIZE_OPTIONS, &fees_option, RULE_OPTIONS, &holes_option)},
    .draw = draw_board,
    .labels = LABEL_DRAWINGS({"board_", draw_board}),
    .illustrates = ILLUSTRATIONS({.tool = "horse holes"}),
};
