#include "ludex/draw/sudoku.h"

#include "ludex/base/memory.h"
#include "ludex/base/number_format.h"
#include "ludex/draw/lettering.h"
#include "ludex/sudoku/ladder.h"
#include "ludex/sudoku/reason.h"
#include "ludex/sudoku/solve_fast.h"
#include "ludex/sudoku/source.h"

enum { MOST_PUZZLES = 1000, PUZZLES_PER_PAGE = 6, ANSWERS_PER_PAGE = 12 };
enum { PATTERN_TINT = 0xFFF2B3, TARGET_TINT = 0xC8EBD5 };

static const Option per_page_option = {
    .name = "per-page",
    .kind = OPTION_CHOICE,
    .value = "1|2|4|6",
    .help = "puzzles on a page; otherwise six, or one if there is just one"};
static const Option candidates_option = {.name = "candidates", .help = "pencil in the candidates"};
static const Option step_option = {.name = "step",
                                   .kind = OPTION_INTEGER,
                                   .value = "N",
                                   .least = 1,
                                   .most = 1000,
                                   .help = "show one puzzle at this step of 'sudoku explain'"};

/* Candidates stand in a cell as the keys of a telephone do. */
static Point candidate_place(Point centre, double side, int digit) {
    const int row = digit / 3, column = digit % 3;
    return (Point){centre.x + (column - 1) * 0.29 * side, centre.y + (row - 1) * 0.29 * side};
}

/* Givens are bold and black; other digits are blue. */
static void draw_grid(Canvas *canvas, const Grid *givens, const Grid *filled,
                      const uint16_t *candidates, Point corner, double size) {
    const double side = size / NINE;
    for (int cell = 0; cell < CELLS; cell++) {
        const int row = cell / NINE;
        const Point centre = {corner.x + (cell % NINE + 0.5) * side, corner.y + (row + 0.5) * side};
        const bool given = givens->digit[cell] != 0;
        if (filled->digit[cell])
            draw_text(canvas, centre,
                      (Lettering){.height = 0.6 * side,
                                  .anchor = 0.5,
                                  .color = given ? INK : series_color(0),
                                  .bold = given},
                      "%d", filled->digit[cell]);
        for (int digit = 0; candidates && digit < NINE; digit++)
            if (candidates[cell] >> digit & 1)
                draw_text(canvas, candidate_place(centre, side, digit),
                          (Lettering){.height = 0.24 * side, .anchor = 0.5, .color = 0x606060},
                          "%d", digit + 1);
    }
    cairo_set_line_cap(canvas->pen, CAIRO_LINE_CAP_SQUARE);
    for (int thick = 0; thick < 2; thick++) {
        for (int i = 0; i <= NINE; i += thick ? 3 : 1) {
            add_line(canvas->pen, (Point){corner.x + i * side, corner.y},
                     (Point){corner.x + i * side, corner.y + size});
            add_line(canvas->pen, (Point){corner.x, corner.y + i * side},
                     (Point){corner.x + size, corner.y + i * side});
        }
        stroke_with(canvas->pen, thick ? INK : GREY, side * (thick ? 0.06 : 0.02));
    }
}

static bool draw_pages(Canvas *canvas, const Attempt *attempts, size_t count, int per_page,
                       bool answers, bool pencilled, Error *error) {
    int columns = 1;
    if (per_page > 2) columns = 2;
    if (per_page > PUZZLES_PER_PAGE) columns = 3;
    const int rows = per_page / columns;
    const Point cell = {(canvas->paper.x - 2 * MARGIN) / columns,
                        (canvas->paper.y - 2 * MARGIN) / rows};
    const double size = fmin(0.9 * cell.x, 0.84 * cell.y);
    Tiling tiling;
    if (!tiling_of(canvas, cell, &tiling, error)) return false;
    for (size_t i = 0; i < count; i++) {
        const Attempt *attempt = &attempts[i];
        const Point place = tiling_place(canvas, &tiling, (int)i),
                    corner = {place.x + (cell.x - size) / 2, place.y + (cell.y - size) * 0.6};
        Pencil pencil;
        pencil_in(&pencil, &attempt->puzzle);
        char grade[32];
        snprintf(grade, sizeof grade, "%s", answers ? "answer" : grade_name(attempt));
        for (char *c = grade; (c = strchr(c, '_'));) *c = ' ';
        draw_text(canvas, (Point){corner.x, corner.y - 3.5}, (Lettering){.height = 3.4}, "%zu. %s",
                  i + 1, grade);
        draw_grid(canvas, &attempt->puzzle, answers ? &attempt->solution : &attempt->puzzle,
                  pencilled ? pencil.candidates : NULL, corner, size);
    }
    return true;
}

static bool is_in_pattern(const Pencil *pencil, const Step *step, int cell) {
    const Address *at = &pencil->map->address[cell];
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

static bool draw_step(Canvas *canvas, const Attempt *attempt, int wanted, Error *error) {
    const double size = 162, side = size / NINE, inset = 9;
    Pencil pencil;
    Step step = {0};
    pencil_in(&pencil, &attempt->puzzle);
    for (int number = 1; number <= wanted; number++) {
        if (number > 1) step_take(&pencil, &step);
        if (pencil.open == 0)
            return FAIL(error, "--step: this puzzle is solved in %d steps", number - 1);
        step_find(&pencil, &attempt->solution, &step);
    }
    canvas_new_page(canvas, (Point){size + 2 * inset, size + 2 * inset + 14});
    for (int cell = 0; cell < CELLS; cell++) {
        const int row = cell / NINE;
        const Point centre = {inset + (cell % NINE + 0.5) * side, inset + (row + 0.5) * side};
        const bool target = step.removals == 0 && cell == step.cell;
        add_polygon(canvas->pen, centre, 4, 0, side / 2);
        if (target) fill_with(canvas->pen, TARGET_TINT);
        else fill_with(canvas->pen, is_in_pattern(&pencil, &step, cell) ? PATTERN_TINT : WHITE);
        unsigned digits = target ? 1U << step.digit : 0;
        for (int i = 0; i < step.removals; i++)
            digits |= step.removed[i].cell == cell ? step.removed[i].digits : 0;
        for (; digits; digits &= digits - 1) {
            add_circle(canvas->pen, candidate_place(centre, side, __builtin_ctz(digits)),
                       0.15 * side);
            stroke_with(canvas->pen, series_color(target ? 2 : 1), 0.5);
        }
    }
    draw_grid(canvas, &attempt->puzzle, &pencil.grid, pencil.candidates, (Point){inset, inset},
              size);
    Buffer action = {0}, reason = {0};
    step_action(&step, &action);
    step_reason(&pencil, &step, &reason);
    draw_text(canvas, (Point){inset, size + inset + 7},
              (Lettering){.height = 4.2, .widest = size, .bold = true}, "Step %d, %s: %s", wanted,
              step.rung == SEARCH ? "guess" : techniques[step.rung].name, buffer_text(&action));
    draw_text(canvas, (Point){inset, size + inset + 14}, (Lettering){.height = 3.6, .widest = size},
              "%s", buffer_text(&reason));
    buffer_free(&action);
    buffer_free(&reason);
    return true;
}

static bool draw_sudoku(ToolCall *call, Canvas *canvas, Error *error) {
    const Arguments *arguments = call->arguments;
    PuzzleSource source = {.call = call};
    Attempt *attempts = allocate(MOST_PUZZLES + 1, sizeof(Attempt), error);
    size_t count = 0;
    bool ok = attempts != NULL;
    for (bool got = true; ok && got; count += got)
        ok = source_next(&source, &attempts[count].puzzle, &got, error) &&
             (!got || count < MOST_PUZZLES ||
              FAIL(error, "there are more than the limit of %s puzzles to draw",
                   with_commas(MOST_PUZZLES).text));
    source_close(&source);
    ok = ok && (count > 0 || FAIL(error, "there is no puzzle to draw")) &&
         solve_many(call->context, vectors_available(), attempts, count, 2, error);
    for (size_t i = 0; ok && i < count; i++) {
        attempt_grade(&attempts[i]);
        ok = attempts[i].solutions == 1 ||
             FAIL(error, "puzzle %zu has %s, so it was not drawn", i + 1,
                  attempts[i].solutions ? "several solutions" : "no solution");
    }
    int per_page = count == 1 ? 1 : PUZZLES_PER_PAGE;
    if (option_given(arguments, &per_page_option))
        per_page = (int)option_integer(arguments, &per_page_option);
    if (ok && option_given(arguments, &step_option))
        ok = (count == 1 || FAIL(error, "--step is for one puzzle")) &&
             draw_step(canvas, attempts, (int)option_integer(arguments, &step_option), error);
    else if (ok)
        ok = draw_pages(canvas, attempts, count, per_page, false,
                        option_given(arguments, &candidates_option), error) &&
             draw_pages(canvas, attempts, count, ANSWERS_PER_PAGE, true, false, error);
    free(attempts);
    return ok;
}

const Picture sudoku_picture = {
    .usage = {.name = "draw sudoku",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Worksheets of sudoku, with the answers at the end.",
              .details = "PUZZLES are as for 'ludex sudoku solve'.",
              .example =
                  "ludex sudoku new --puzzles 12 --seed 1 | ludex draw sudoku - -o sheets.pdf",
              .options =
                  OPTIONS(&per_page_option, &candidates_option, &step_option, &skip_bad_option)},
    .draw = draw_sudoku,
    .labels = LABEL_DRAWINGS({"sudoku_", draw_sudoku}),
    .illustrates = ILLUSTRATIONS({.tool = "sudoku solve"}, {.tool = "sudoku grade"},
                                 {.tool = "sudoku explain", .flag = &step_option},
                                 {.tool = "sudoku candidates", .flag = &candidates_option},
                                 {.tool = "sudoku new", .column = "puzzle"}),
};
