#include "ludex/draw/board.h"

#include "ludex/base/memory.h"
#include "ludex/draw/board_svg.h"
#include "ludex/draw/lettering.h"
#include "ludex/horse/entry.h"
#include "ludex/horse/template.h"

enum { OVERLAP = 15, FOOTER = 14, RULER = 100 };

static void add_cross(cairo_t *pen, Point at, double arm) {
    add_line(pen, (Point){at.x - arm, at.y}, (Point){at.x + arm, at.y});
    add_line(pen, (Point){at.x, at.y - arm}, (Point){at.x, at.y + arm});
}

static void draw_template(Canvas *canvas, const Template *plan) {
    static const Color colors[] = {[HOLE_SCRATCH] = 0xD55E00,
                                   [HOLE_START] = 0x009E73,
                                   [HOLE_TRACK] = INK,
                                   [HOLE_FINISH] = 0x0072B2};
    cairo_t *pen = canvas->pen;
    const double inset = plan->inset;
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
        add_cross(pen, hole->at, plan->drill * 0.3);
        stroke_with(pen, INK, 0.15);
    }
    for (const Caption *caption = plan->captions; caption < plan->captions + plan->caption_count;
         caption++)
        draw_text(canvas, caption->at,
                  (Lettering){.height = caption->height,
                              .anchor = 0.5,
                              .color = caption->is_note ? GREY : INK},
                  "%s", caption->text);
}

static void draw_footer(Canvas *canvas, Point page, int row, int column, const char *label) {
    const double y = page.y - MARGIN - 5;
    add_line(canvas->pen, (Point){MARGIN, y}, (Point){MARGIN + RULER, y});
    for (int mm = 0; mm <= RULER; mm += 5)
        add_line(canvas->pen, (Point){MARGIN + mm, y},
                 (Point){MARGIN + mm, y - (mm % 10 ? 1.5 : 3)});
    stroke_with(canvas->pen, INK, 0.2);
    draw_text(canvas, (Point){MARGIN, y + 3}, (Lettering){.height = 2.6},
              "This ruler must measure 100 mm (3.94 in): print at actual size.");
    draw_text(canvas, (Point){page.x - MARGIN, y - 2},
              (Lettering){.height = 2.6, .anchor = 1, .widest = page.x - RULER - 25}, "%s", label);
    draw_text(canvas, (Point){page.x - MARGIN, y + 3}, (Lettering){.height = 2.6, .anchor = 1},
              "row %d, column %d; match the ringed crosses", row + 1, column + 1);
}

static int tiles_for(double length, double window) {
    return (int)fmax(1, ceil((length + 2 - OVERLAP) / (window - OVERLAP)));
}

/* The part of a page that shows the board. */
static Point window_of(Point page) {
    return (Point){page.x - 2 * MARGIN, page.y - 2 * MARGIN - FOOTER};
}

static int pages_for(const Template *plan, Point page) {
    const Point window = window_of(page);
    return tiles_for(plan->size.x, window.x) * tiles_for(plan->size.y, window.y);
}

/* Neighbouring pages overlap, and both have the same crosses in the overlap. */
static void draw_tiles(Canvas *canvas, const Template *plan, const char *label) {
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
            add_cross(pen, at, 5);
            add_circle(pen, at, 3.5);
        }
        stroke_with(pen, 0xCC79A7, 0.2);
        cairo_save(pen);
        cairo_rectangle(pen, MARGIN, MARGIN, window.x, window.y);
        cairo_clip(pen);
        cairo_translate(pen, MARGIN + 1 - column * (window.x - OVERLAP),
                        MARGIN + 1 - row * (window.y - OVERLAP));
        draw_template(canvas, plan);
        cairo_restore(pen);
        draw_footer(canvas, page, row, column, label);
    }
}

static bool draw_board(ToolCall *call, Canvas *canvas, Error *error) {
    Entry entry;
    Buffer label = {0};
    Template *plan = allocate(1, sizeof(Template), error);
    const bool ok =
        plan && entry_single(call, &entry, error) && template_plan(call, &entry, plan, error);
    if (ok) {
        board_label(&entry.rules.dice, &entry.board, &label);
        if (canvas->format == PICTURE_PDF) {
            draw_tiles(canvas, plan, buffer_text(&label));
        } else if (canvas->format == PICTURE_SVG && canvas->alone && !canvas->preview) {
            board_svg(canvas, plan, &canvas->output->pending);
        } else {
            canvas_new_page(canvas, plan->size);
            draw_template(canvas, plan);
        }
    }
    buffer_free(&label);
    free(plan);
    return ok;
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
         .example = "ludex draw board 4,6,8,10,12,13 --length 24in --width 11in --drill 1/4in -o "
                    "board.pdf",
         .options = OPTIONS(SIZE_OPTIONS, &fees_option, RULE_OPTIONS, &holes_option)},
    .draw = draw_board,
    .labels = LABEL_DRAWINGS({"board_", draw_board}),
    .illustrates = ILLUSTRATIONS({.tool = "horse holes"}),
};
