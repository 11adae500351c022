#include "ludex/draw/sudoku_step.h"

#include "ludex/draw/lettering.h"
#include "ludex/draw/sudoku_grid.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/tools_play.h"

enum {
    PATTERN_TINT = 0xFFF2B3,
    TARGET_TINT = 0xC8EBD5,
    TRUE_TINT = 0x9FE0B8,
    FALSE_TINT = 0xBBDDF7,
    FAULT_TINT = 0xFBD3C8
};
enum { SIDE = 18, SIZE = NINE * SIDE, INSET = 10 }; /* in mm */

static const Point corner = {INSET, INSET};
static const double ring = 0.15 * SIDE;

static bool is_in_pattern(const Pencil *pencil, const Step *step, int cell) {
    const CellPlace *at = &pencil->map->address[cell];
    const int kind = step->unit / NINE;
    switch (techniques[step->rung].pattern) {
    case PATTERN_WING:
        return cell == step->wing[0] || cell == step->wing[1] || cell == step->wing[2];
    case PATTERN_FISH:
        return step->members >> (at->unit[kind] - step->unit) & step->span >> at->place[kind] & 1;
    case PATTERN_NAKED: return at->unit[kind] == step->unit && step->members >> at->place[kind] & 1;
    case PATTERN_HIDDEN: return at->unit[kind] == step->unit && step->span >> at->place[kind] & 1;
    case PATTERN_LOCKED:
        return at->unit[kind] == step->unit && pencil->candidates[cell] >> step->digit & 1;
    default: return step->rung == HIDDEN_SINGLE && at->unit[kind] == step->unit;
    }
}

static bool is_contradicted(const Pencil *pencil, const ForcingNet *net, int cell) {
    const Inference *end = &net->inferences[net->length - 1];
    return end->kind == INFER_NO_DIGIT
               ? cell == end->cell
               : pencil->map->address[cell].unit[end->unit / NINE] == end->unit;
}

static Color tint_of(const Pencil *pencil, const Hint *hint, int cell) {
    if (hint->step.removals == 0 && cell == hint->step.cell) return TARGET_TINT;
    if (hint->method == METHOD_NET)
        return is_contradicted(pencil, &hint->net, cell) ? FAULT_TINT : WHITE;
    return hint->method < METHOD_CHAIN && is_in_pattern(pencil, &hint->step, cell) ? PATTERN_TINT
                                                                                   : WHITE;
}

static Point node_place(int node) {
    return candidate_place(corner, SIDE, node / NINE, node % NINE);
}

/* It bends, so as not to run through the candidates between its ends. */
static void draw_link(cairo_t *pen, Point from, Point to, bool strong) {
    const double along = atan2(to.y - from.y, to.x - from.x),
                 length = hypot(to.x - from.x, to.y - from.y);
    const double bend = length < SIDE ? 0.9 : 0.3, out = along - bend, back = along + M_PI + bend;
    const Point start = point_towards(from, out, ring), tip = point_towards(to, back, ring);
    const Point first = point_towards(start, out, fmin(length / 4, SIDE)),
                second = point_towards(tip, back, fmin(length / 4, SIDE));
    cairo_set_dash(pen, (const double[]){1.4, 1.1}, strong ? 0 : 2, 0);
    cairo_move_to(pen, start.x, start.y);
    cairo_curve_to(pen, first.x, first.y, second.x, second.y, tip.x, tip.y);
    stroke_with(pen, series_color(6), strong ? 0.6 : 0.4);
    cairo_set_dash(pen, NULL, 0, 0);
    for (int side = -1; side <= 1; side += 2)
        add_line(pen, tip, point_towards(tip, back + side * 0.45, 1.8));
    stroke_with(pen, series_color(6), 0.45);
}

static void draw_chain(cairo_t *pen, const Chain *chain) {
    for (int i = 0; i < chain->length; i++) {
        add_circle(pen, node_place(chain->nodes[i]), ring);
        fill_with(pen, i % 2 ? TRUE_TINT : FALSE_TINT);
    }
    for (int i = 1; i < chain->length; i++)
        draw_link(pen, node_place(chain->nodes[i - 1]), node_place(chain->nodes[i]), i % 2);
}

/* The digits that it writes in are numbered in their order. */
static void draw_net(Canvas *canvas, const ForcingNet *net) {
    for (int i = 0, number = 1; i < net->length; i++) {
        const Inference *step = &net->inferences[i];
        if (step->kind >= INFER_LOCKED) continue;
        const Point at = candidate_place(corner, SIDE, step->cell, step->digit);
        add_circle(canvas->pen, at, ring);
        fill_with(canvas->pen, TRUE_TINT);
        const Point badge = point_towards(at, step->digit < 3 ? M_PI / 4 : -M_PI / 4, 1.35 * ring);
        add_circle(canvas->pen, badge, 1.3);
        fill_with(canvas->pen, series_color(6));
        draw_text(
            canvas, badge,
            (Lettering){.height = 1.9, .anchor = 0.5, .widest = 2.2, .color = WHITE, .bold = true},
            "%d", number++);
    }
}

/* A green ring is round a digit that is written in, and an orange one round any that is rubbed out.
 */
static void draw_action(cairo_t *pen, const Step *step) {
    if (step->removals == 0)
        add_circle(pen, candidate_place(corner, SIDE, step->cell, step->digit), ring);
    for (int i = 0; i < step->removals; i++)
        for (unsigned digits = step->removed[i].digits; digits; digits &= digits - 1)
            add_circle(pen,
                       candidate_place(corner, SIDE, step->removed[i].cell, __builtin_ctz(digits)),
                       ring);
    stroke_with(pen, series_color(step->removals == 0 ? 2 : 1), 0.6);
}

static void draw_board(Canvas *canvas, const Grid *givens, const Pencil *pencil, const Hint *hint) {
    for (int cell = 0; cell < CELLS; cell++) {
        add_polygon(canvas->pen, cell_centre(corner, SIDE, cell), 4, 0, SIDE / 2.0);
        fill_with(canvas->pen, tint_of(pencil, hint, cell));
    }
    if (hint_is_chain(hint)) draw_chain(canvas->pen, &hint->chain);
    if (hint->method == METHOD_NET) draw_net(canvas, &hint->net);
    draw_action(canvas->pen, &hint->step);
    draw_grid(canvas, givens, &pencil->grid, pencil->candidates, corner, SIZE);
    const Lettering small = {.height = 3.4, .anchor = 0.5, .color = GREY};
    for (int line = 0; line < NINE; line++) {
        draw_text(canvas, (Point){INSET - 4.5, INSET + (line + 0.5) * SIDE}, small, "r%d",
                  line + 1);
        draw_text(canvas, (Point){INSET + (line + 0.5) * SIDE, INSET - 3.5}, small, "c%d",
                  line + 1);
    }
}

static void add_key(const Hint *hint, Buffer *text) {
    if (hint_is_chain(hint))
        buffer_add_text(text, "\nBlue is supposed or found false, and green true. A solid arrow is "
                              "a strong link, and a dashed one a weak link.");
    if (hint->method == METHOD_NET)
        buffer_add_text(text, "\nGreen digits follow in the order of their numbers, and the "
                              "contradiction is in the red part.");
}

static bool draw_hint(Canvas *canvas, const Grid *givens, const Pencil *pencil, const Hint *hint,
                      int number, Error *error) {
    const double height = 3.6, below = SIZE + INSET + 11;
    Buffer action = {0}, reason = {0};
    step_action(&hint->step, &action);
    hint_reason(pencil, hint, &reason);
    add_key(hint, &reason);
    canvas_new_page(
        canvas,
        (Point){SIZE + 2 * INSET,
                below + paragraph_height(canvas, height, SIZE, buffer_text(&reason)) + INSET});
    draw_board(canvas, givens, pencil, hint);
    draw_text(canvas, (Point){INSET, SIZE + INSET + 7},
              (Lettering){.height = 4.2, .widest = SIZE, .bold = true}, "Step %d, %s: %s", number,
              method_name(hint->method), buffer_text(&action));
    draw_paragraph(canvas, (Point){INSET, below}, height, SIZE, buffer_text(&reason));
    const bool ok = buffer_check(&action, error) && buffer_check(&reason, error);
    buffer_free(&action);
    buffer_free(&reason);
    return ok;
}

bool draw_sudoku_step(ToolCall *call, Canvas *canvas, int wanted, Error *error) {
    Play play;
    Grid solution;
    bool sound = false;
    if (!play_read_sound(call, &play, &solution, &sound, error)) return false;
    if (!sound)
        return FAIL(error,
                    "a step can be drawn only for a puzzle with one solution and no mistake");
    if (play.guessed_digits)
        return FAIL(
            error,
            "--step: that list does not say what the filled cells hold; add --givens PUZZLE");
    Pencil pencil;
    Hint hint = {0};
    play_pencil(&play, &pencil);
    for (int number = 1; number <= wanted; number++) {
        if (number > 1) step_take(&pencil, &hint.step);
        if (pencil.open == 0)
            return FAIL(error, "--step: this puzzle is solved in %d steps", number - 1);
        hint_find(&pencil, &solution, &hint);
    }
    return draw_hint(canvas, &play.givens, &pencil, &hint, wanted, error);
}
