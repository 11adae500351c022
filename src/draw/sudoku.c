#include "ludex/draw/sudoku.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/draw/lettering.h"
#include "ludex/draw/sudoku_grid.h"
#include "ludex/draw/sudoku_step.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/ladder.h"
#include "ludex/sudoku/solve_fast.h"
#include "ludex/sudoku/source.h"

enum { MOST_PUZZLES = 1000, PUZZLES_PER_PAGE = 6, ANSWERS_PER_PAGE = 12 };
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

static const Option title_option = {
    .name = "title", .kind = OPTION_TEXT, .value = "TEXT", .help = "for the top of each page"};
static const Option captions_option = {
    .name = "captions",
    .kind = OPTION_CHOICE,
    .value = "level|grade|none",
    .preset = "level",
    .help = "what to say of each puzzle; a grade gives away the technique that it needs"};

typedef enum { CAPTION_LEVEL, CAPTION_GRADE, CAPTION_NONE } Captions;

typedef struct {
    const Arguments *arguments;
    Attempt attempts[MOST_PUZZLES + 1];
    char *titles[MOST_PUZZLES + 1];
    int count, pages;
} Booklet;

static void add_caption(const Booklet *booklet, const Attempt *attempt, Buffer *out) {
    const Captions captions = (Captions)option_choice(booklet->arguments, &captions_option);
    if (captions == CAPTION_LEVEL)
        buffer_add_text(out, level_name(level_of(attempt_rate(attempt).hardest)));
    for (const char *c = grade_name(attempt); captions == CAPTION_GRADE && *c; c++)
        buffer_add(out, *c == '_' ? " " : c, 1);
}

/* Its number and title on the left, and on the right its caption. */
static void draw_heading(Canvas *canvas, const Booklet *booklet, int number, bool answer,
                         Point corner, double size) {
    const double height = 3.4, y = corner.y - 3.5;
    Buffer caption = {0};
    if (answer) buffer_add_text(&caption, "answer");
    else add_caption(booklet, &booklet->attempts[number], &caption);
    const double room = size - text_breadth(canvas, height, buffer_text(&caption)) - 2;
    draw_text(canvas, (Point){corner.x, y},
              (Lettering){.height = height, .cut_at = 1.4 * room, .widest = room}, "%d. %s",
              number + 1, booklet->titles[number]);
    draw_text(canvas, (Point){corner.x + size, y},
              (Lettering){.height = height, .anchor = 1, .color = 0x606060}, "%s",
              buffer_text(&caption));
    buffer_free(&caption);
}

static void draw_margins(Canvas *canvas, const Booklet *booklet) {
    const Point paper = canvas->paper;
    const char *title = option_text(booklet->arguments, &title_option);
    if (title)
        draw_text(
            canvas, (Point){paper.x / 2, MARGIN + 3},
            (Lettering){.height = 6, .anchor = 0.5, .widest = paper.x - 2 * MARGIN, .bold = true},
            "%s", title);
    if (!canvas->preview)
        draw_text(canvas, (Point){paper.x / 2, paper.y - MARGIN - 1},
                  (Lettering){.height = 3, .anchor = 0.5, .color = 0x606060}, "page %d of %d",
                  canvas->page_count, booklet->pages);
}

static void draw_pages(Canvas *canvas, const Booklet *booklet, int per_page, bool answers) {
    int columns = 1;
    if (per_page > 2) columns = 2;
    if (per_page > PUZZLES_PER_PAGE) columns = 3;
    const int rows = per_page / columns;
    const double top = MARGIN + (option_given(booklet->arguments, &title_option) ? 8 : 0),
                 bottom = canvas->paper.y - MARGIN - 3;
    const Tiling tiling = {{(canvas->paper.x - 2 * MARGIN) / columns, (bottom - top) / rows},
                           {MARGIN, top},
                           columns,
                           per_page};
    const double size = fmin(0.9 * tiling.cell.x, 0.84 * tiling.cell.y);
    const bool pencilled = !answers && option_given(booklet->arguments, &candidates_option);
    for (int i = 0; i < booklet->count; i++) {
        const Attempt *attempt = &booklet->attempts[i];
        const Point place = tiling_place(canvas, &tiling, i),
                    corner = {place.x + (tiling.cell.x - size) / 2,
                              place.y + (tiling.cell.y - size) * 0.6};
        if (i % per_page == 0) draw_margins(canvas, booklet);
        Pencil pencil;
        pencil_in(&pencil, &attempt->puzzle);
        draw_heading(canvas, booklet, i, answers, corner, size);
        draw_grid(canvas, &attempt->puzzle, answers ? &attempt->solution : &attempt->puzzle,
                  pencilled ? pencil.candidates : NULL, corner, size);
    }
}

static bool read_booklet(ToolCall *call, Booklet *booklet, Error *error) {
    Titles titles = {0};
    PuzzleSource source = {.call = call, .titles = &titles};
    bool ok = true;
    for (bool got = true; ok && got; booklet->count += got) {
        ok = source_next(&source, &booklet->attempts[booklet->count].puzzle, &got, error) &&
             (!got || booklet->count < MOST_PUZZLES ||
              FAIL(error, "there are more than the limit of %s puzzles to draw",
                   with_commas(MOST_PUZZLES).text));
        booklet->titles[booklet->count] = g_strdup(buffer_text(&titles.title));
    }
    source_close(&source);
    titles_free(&titles);
    return ok && (booklet->count > 0 || FAIL(error, "there is no puzzle to draw"));
}

static bool solve_booklet(Context *context, Booklet *booklet, Error *error) {
    bool ok = solve_many(context, vectors_available(), booklet->attempts, (size_t)booklet->count, 2,
                         error);
    for (int i = 0; ok && i < booklet->count; i++) {
        Attempt *attempt = &booklet->attempts[i];
        attempt_grade(attempt);
        ok = attempt->solutions == 1 ||
             FAIL(error, "puzzle %d has %s, so it was not drawn", i + 1,
                  attempt->solutions ? "several solutions" : "no solution");
    }
    return ok;
}

static bool draw_booklet(ToolCall *call, Canvas *canvas, Error *error) {
    Booklet *booklet = allocate(1, sizeof(Booklet), error);
    if (!booklet) return false;
    booklet->arguments = call->arguments;
    bool ok = read_booklet(call, booklet, error);
    int per_page = booklet->count == 1 ? 1 : PUZZLES_PER_PAGE;
    if (option_given(call->arguments, &per_page_option))
        per_page = (int)option_integer(call->arguments, &per_page_option);
    booklet->pages = (booklet->count + per_page - 1) / per_page +
                     (booklet->count + ANSWERS_PER_PAGE - 1) / ANSWERS_PER_PAGE;
    ok = ok && canvas_check_room(canvas, (size_t)booklet->pages, canvas->paper, error) &&
         solve_booklet(call->context, booklet, error);
    if (ok) draw_pages(canvas, booklet, per_page, false);
    if (ok) draw_pages(canvas, booklet, ANSWERS_PER_PAGE, true);
    for (size_t i = 0; i < COUNT_OF(booklet->titles); i++) g_free(booklet->titles[i]);
    free(booklet);
    return ok;
}

static bool draw_sudoku(ToolCall *call, Canvas *canvas, Error *error) {
    const Arguments *arguments = call->arguments;
    if (!option_given(arguments, &step_option))
        return option_given(arguments, &givens_option) ? FAIL(error, "--givens goes with --step")
                                                       : draw_booklet(call, canvas, error);
    const Option *for_booklet = first_given(arguments, OPTIONS(&title_option, &captions_option));
    return for_booklet ? FAIL(error, "--%s is for worksheets, so it does not go with --step",
                              for_booklet->name)
                       : draw_sudoku_step(call, canvas,
                                          (int)option_integer(arguments, &step_option), error);
}

const Picture sudoku_picture = {
    .usage = {.name = "draw sudoku",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Worksheets of sudoku, with the answers at the end.",
              .details = "PUZZLES are as for 'ludex sudoku solve'. A title above or beside a "
                         "puzzle in your file is printed with it.",
              .example =
                  "ludex sudoku new --puzzles 12 --seed 1 | ludex draw sudoku - -o sheets.pdf",
              .options =
                  OPTIONS(&per_page_option, &title_option, &captions_option, &candidates_option,
                          &step_option, &givens_option, &skip_bad_option)},
    .draw = draw_sudoku,
    .labels = LABEL_DRAWINGS({"sudoku_", draw_sudoku}),
    .illustrates = ILLUSTRATIONS({.tool = "sudoku solve", .ignores = "max-solutions"},
                                 {.tool = "sudoku grade"}, {.tool = "sudoku rate"},
                                 {.tool = "sudoku explain", .flag = &step_option},

                                 {.tool = "sudoku new",
                                  .column = "puzzle",
                                  .ignores = "grade puzzles seed symmetric level clues"}),
};
