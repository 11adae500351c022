#include "ludex/draw/sudoku_grid.h"

#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/tools.h"

static Point cell_centre(Point corner, double side, int cell) {
    const int row = cell / NINE, column = cell % NINE;
    return moved(corner, (column + 0.5) * side, (row + 0.5) * side);
}

/* Candidates stand in a cell as the keys of a telephone do. `side` is that of a cell. */
static Point candidate_place(Point corner, double side, int cell, int digit) {
    const int row = digit / 3 - 1, column = digit % 3 - 1;
    const double pitch = 0.29 * side;
    return moved(cell_centre(corner, side, cell), column * pitch, row * pitch);
}

void draw_grid(Canvas *canvas, const Grid *givens, const Grid *filled, const uint16_t *candidates,
               Point corner, double size) {
    const double side = size / NINE, thin_line = 0.02 * side, thick_line = 0.06 * side;
    const Lettering given = {.height = 0.6 * side, .align = CENTRED, .bold = true};
    const Lettering written = centred(given.height, BLUE),
                    pencilled = centred(0.24 * side, DARK_GREY);
    for (int cell = 0; cell < CELLS; cell++) {
        if (filled->digit[cell])
            draw_text(canvas, cell_centre(corner, side, cell),
                      givens->digit[cell] ? given : written, "%d", filled->digit[cell]);
        for (int digit = 0; candidates && digit < NINE; digit++)
            if (candidates[cell] >> digit & 1)
                draw_text(canvas, candidate_place(corner, side, cell, digit), pencilled, "%d",
                          digit + 1);
    }
    cairo_set_line_cap(canvas->pen, CAIRO_LINE_CAP_SQUARE);
    for (int thick = 0; thick < 2; thick++) {
        for (int i = 0; i <= NINE; i += thick ? 3 : 1) {
            add_line(canvas->pen, moved(corner, i * side, 0), moved(corner, i * side, size));
            add_line(canvas->pen, moved(corner, 0, i * side), moved(corner, size, i * side));
        }
        stroke_with(canvas->pen, thick ? INK : GREY, thick ? thick_line : thin_line);
    }
}

/* The rest draws one step, on a page of its own. */
enum { PATTERN_TINT = 0xFFF2B3, TARGET_TINT = 0xC8EBD5, FAULT_TINT = 0xFBD3C8 }; /* of cells */
enum { TRUE_TINT = 0x9FE0B8, FALSE_TINT = 0xBBDDF7 };                            /* of candidates */
enum { SIDE = 18, SIZE = NINE * SIDE, INSET = 10 };                              /* in mm */

static const Point top_left = {INSET, INSET};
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
    if (end->kind == INFER_NO_DIGIT) return cell == end->cell;
    return pencil->map->address[cell].unit[end->unit / NINE] == end->unit;
}

static Color tint_of(const Pencil *pencil, const Hint *hint, int cell) {
    if (hint->step.removals == 0 && cell == hint->step.cell) return TARGET_TINT;
    if (hint->method == METHOD_NET)
        return is_contradicted(pencil, &hint->net, cell) ? FAULT_TINT : WHITE;
    if (hint->method >= METHOD_CHAIN) return WHITE;
    return is_in_pattern(pencil, &hint->step, cell) ? PATTERN_TINT : WHITE;
}

static Point digit_place(int cell, int digit) {
    return candidate_place(top_left, SIDE, cell, digit);
}

static Point node_place(int node) { return digit_place(node / NINE, node % NINE); }

/* It bends, so as not to run through the candidates between its ends. */
static void draw_link(cairo_t *pen, Point from, Point to, bool strong) {
    const double dash_and_gap[] = {1.4, 1.1}, barb = 1.8;
    const double along = direction(from, to), length = hypot(to.x - from.x, to.y - from.y);
    const double bend = length < SIDE ? 0.9 : 0.3, out = along - bend, back = along + M_PI + bend;
    const Point start = point_towards(from, out, ring), tip = point_towards(to, back, ring);
    const Point first = point_towards(start, out, fmin(length / 4, SIDE)),
                second = point_towards(tip, back, fmin(length / 4, SIDE));
    cairo_set_dash(pen, dash_and_gap, strong ? 0 : 2, 0);
    cairo_move_to(pen, start.x, start.y);
    cairo_curve_to(pen, first.x, first.y, second.x, second.y, tip.x, tip.y);
    stroke_with(pen, PURPLE, strong ? 0.6 : 0.4);
    cairo_set_dash(pen, NULL, 0, 0);
    add_arrowhead(pen, tip, back, BARB_ANGLE, barb);
    stroke_with(pen, PURPLE, 0.45);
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
    const double to_badge = 1.35 * ring, badge_radius = 1.3;
    const Lettering lettering = {
        .height = 1.9, .align = CENTRED, .widest = 2.2, .color = WHITE, .bold = true};
    for (int i = 0, number = 1; i < net->length; i++) {
        const Inference *step = &net->inferences[i];
        if (step->kind >= INFER_LOCKED) continue;
        const Point at = digit_place(step->cell, step->digit);
        add_circle(canvas->pen, at, ring);
        fill_with(canvas->pen, TRUE_TINT);
        const Point badge = point_towards(at, step->digit < 3 ? M_PI / 4 : -M_PI / 4, to_badge);
        add_circle(canvas->pen, badge, badge_radius);
        fill_with(canvas->pen, PURPLE);
        draw_text(canvas, badge, lettering, "%d", number++);
    }
}

/* A digit that is written in gets a green ring, and any that is rubbed out an orange one. */
static void draw_action(cairo_t *pen, const Step *step) {
    if (step->removals == 0) add_circle(pen, digit_place(step->cell, step->digit), ring);
    for (int i = 0; i < step->removals; i++)
        for (unsigned digits = step->removed[i].digits; digits; digits &= digits - 1)
            add_circle(pen, digit_place(step->removed[i].cell, __builtin_ctz(digits)), ring);
    stroke_with(pen, step->removals == 0 ? GREEN : ORANGE, 0.6);
}

static void draw_board(Canvas *canvas, const Grid *givens, const Pencil *pencil, const Hint *hint) {
    for (int cell = 0; cell < CELLS; cell++) {
        add_polygon(canvas->pen, cell_centre(top_left, SIDE, cell), 4, 0, SIDE / 2.0);
        fill_with(canvas->pen, tint_of(pencil, hint, cell));
    }
    if (hint_is_chain(hint)) draw_chain(canvas->pen, &hint->chain);
    if (hint->method == METHOD_NET) draw_net(canvas, &hint->net);
    draw_action(canvas->pen, &hint->step);
    draw_grid(canvas, givens, &pencil->grid, pencil->candidates, top_left, SIZE);
    const Lettering name = centred(label_text, GREY);
    const double row_names_x = 5.5, column_names_y = 6.5;
    for (int line = 0; line < NINE; line++) {
        const double middle = INSET + (line + 0.5) * SIDE;
        draw_text(canvas, (Point){row_names_x, middle}, name, "r%d", line + 1);
        draw_text(canvas, (Point){middle, column_names_y}, name, "c%d", line + 1);
    }
}

void draw_grid_label(Canvas *canvas, const Grid *givens, Point corner) {
    const double drop = 2.2;
    const Lettering small = {.height = 2.1, .align = FLUSH_RIGHT, .color = DARK_GREY};
    draw_text(canvas, moved(corner, 0, drop), small, "%s", grid_label(givens).text);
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
    const Point title_place = {INSET, INSET + SIZE + 7}, reason_place = {INSET, INSET + SIZE + 11};
    AUTO(buffer_free) Buffer action = {0}, reason = {0};
    step_action(&hint->step, &action);
    hint_reason(pencil, hint, &reason);
    add_key(hint, &reason);
    const double depth = paragraph_height(canvas, body_text, SIZE, buffer_text(&reason));
    canvas_new_page(canvas, (Point){SIZE + 2 * INSET, reason_place.y + depth + INSET});
    draw_board(canvas, givens, pencil, hint);
    draw_grid_label(canvas, givens, (Point){INSET + SIZE, INSET + SIZE});
    draw_text(canvas, title_place, (Lettering){.height = 4.2, .widest = SIZE, .bold = true},
              "Step %d, %s: %s", number, method_name(hint->method), buffer_text(&action));
    draw_paragraph(canvas, reason_place, body_text, SIZE, buffer_text(&reason));
    return buffer_check(&action, error) && buffer_check(&reason, error);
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
