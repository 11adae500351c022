/* `draw sudoku`: worksheets with their answers, or one step of a solution. */
#include "ludex/draw/pictures.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/draw/sudoku_grid.h"
#include "ludex/sudoku/canonical.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/ladder.h"
#include "ludex/sudoku/solve.h"
#include "ludex/sudoku/source.h"

enum { MOST_PUZZLES = 1000, PUZZLES_PER_PAGE = 6, ANSWERS_PER_PAGE = 12, MOST_NAMED = 10 };
enum { TITLE_Y = MARGIN + 3, TITLE_ROOM = 8, FOOTER_RISE = MARGIN + 1, FOOTER_ROOM = 3 }; /* mm */

static const Option per_page_option = {
    .name = "per-page",
    .label = "Puzzles a page",
    .kind = OPTION_CHOICE,
    .value = "1|2|4|6",
    .help = "puzzles on a page; otherwise six, or one if there is just one"};
static const Option candidates_option = {
    .name = "candidates", .label = "Pencil marks", .help = "pencil in the candidates"};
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
    Attempt *attempts; /* with room for MOST_PUZZLES */
    char *titles[MOST_PUZZLES];
    int count, pages;
} Booklet;

static void booklet_free(Booklet *booklet) {
    for (int i = 0; i < booklet->count; i++) g_free(booklet->titles[i]);
    free(booklet->attempts);
}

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
    const double rise = 3.5, gap = 2;
    AUTO(buffer_free) Buffer caption = {0};
    if (answer) buffer_add_text(&caption, "answer");
    else add_caption(booklet, &booklet->attempts[number], &caption);
    const double room = size - text_breadth(canvas, label_text, buffer_text(&caption)) - gap;
    const Lettering left = {.height = label_text, .cut_at = 1.4 * room, .widest = room};
    const Lettering right = {.height = label_text, .align = FLUSH_RIGHT, .color = DARK_GREY};
    draw_text(canvas, moved(corner, 0, -rise), left, "%d. %s", number + 1, booklet->titles[number]);
    draw_text(canvas, moved(corner, size, -rise), right, "%s", buffer_text(&caption));
}

static void draw_margins(Canvas *canvas, const Booklet *booklet) {
    const Point paper = canvas->paper, room = within_margins(paper);
    const char *title = option_text(booklet->arguments, &title_option);
    const Lettering lettering = {.height = 6, .align = CENTRED, .widest = room.x, .bold = true};
    if (title) draw_text(canvas, (Point){paper.x / 2, TITLE_Y}, lettering, "%s", title);
    if (canvas->preview) return;
    draw_text(canvas, (Point){paper.x / 2, paper.y - FOOTER_RISE}, centred(small_text, DARK_GREY),
              "page %d of %d", canvas->page_count, booklet->pages);
}

static void draw_pages(Canvas *canvas, const Booklet *booklet, int per_page, bool answers) {
    int columns = 1;
    if (per_page > 2) columns = 2;
    if (per_page > PUZZLES_PER_PAGE) columns = 3;
    const int rows = per_page / columns;
    const double top = MARGIN + (option_given(booklet->arguments, &title_option) ? TITLE_ROOM : 0),
                 bottom = canvas->paper.y - MARGIN - FOOTER_ROOM;
    const Point cell = {within_margins(canvas->paper).x / columns, (bottom - top) / rows};
    const Tiling tiling = {cell, {MARGIN, top}, columns, per_page};
    const Point largest = {0.9 * cell.x, 0.84 * cell.y};
    const double size = fmin(largest.x, largest.y), heading_room = (cell.y - size) * 0.6;
    const bool pencilled = !answers && option_given(booklet->arguments, &candidates_option);
    for (int i = 0; i < booklet->count; i++) {
        const Attempt *attempt = &booklet->attempts[i];
        if (i % per_page == 0 && canvas_is_full(canvas)) {
            canvas->pages_skipped += (booklet->count - i + per_page - 1) / per_page;
            return;
        }
        const Point corner =
            moved(tiling_place(canvas, &tiling, i), (cell.x - size) / 2, heading_room);
        if (i % per_page == 0) draw_margins(canvas, booklet);
        Pencil pencil;
        pencil_in(&pencil, &attempt->puzzle);
        draw_heading(canvas, booklet, i, answers, corner, size);
        draw_grid(canvas, &attempt->puzzle, answers ? &attempt->solution : &attempt->puzzle,
                  pencilled ? pencil.candidates : NULL, corner, size);
        draw_grid_label(canvas, &attempt->puzzle, moved(corner, size, size));
        if (!answers) canvas_set_part(canvas, i + 1, booklet->count, "puzzles");
    }
}

static bool read_booklet(ToolCall *call, Booklet *booklet, Error *error) {
    if (!(booklet->attempts = allocate(MOST_PUZZLES, sizeof(Attempt), error))) return false;
    AUTO(titles_free) Titles titles = {0};
    AUTO(source_close) PuzzleSource source = {.call = call, .titles = &titles};
    Grid puzzle;
    for (bool got = false; source_next(&source, &puzzle, &got, error);) {
        if (!got) return booklet->count > 0 || FAIL(error, "there is no puzzle to draw");
        if (booklet->count == MOST_PUZZLES)
            return FAIL(error, "there are more than the limit of %s puzzles to draw",
                        with_commas(MOST_PUZZLES).text);
        booklet->attempts[booklet->count].puzzle = puzzle;
        booklet->titles[booklet->count++] = g_strdup(buffer_text(&titles.title));
    }
    return false;
}

static bool note_repeats(Context *context, const Booklet *booklet, Error *error) {
    AUTO(repeats_free) Repeats repeats = {0};
    AUTO(buffer_free) Buffer named = {0};
    for (int i = 0; i < booklet->count; i++) {
        const Canonical form = grid_canonical(&booklet->attempts[i].puzzle);
        int64_t same_as = 0;
        if (!repeats_add(&repeats, &form, &same_as, error)) return false;
        if (!context_continue(context, error)) return false;
        if (same_as == 0 || repeats.puzzles - repeats.forms.count > MOST_NAMED) continue;
        buffer_separate(&named, ", ");
        buffer_printf(&named, "puzzle %d repeats %d", i + 1, (int)same_as);
    }
    const int unnamed = booklet->count - repeats.forms.count - MOST_NAMED;
    if (unnamed > 0) buffer_printf(&named, ", and %d more", unnamed);
    if (named.length > 0) context_note(context, "%s, perhaps in disguise", buffer_text(&named));
    return buffer_check(&named, error);
}

static bool solve_booklet(Context *context, Booklet *booklet, Error *error) {
    const size_t count = (size_t)booklet->count;
    if (!solve_many(context, vectors_available(), booklet->attempts, count, 2, error)) return false;
    for (int i = 0; i < booklet->count; i++) {
        Attempt *attempt = &booklet->attempts[i];
        attempt_grade(attempt);
        if (attempt->solutions != 1)
            return FAIL(error, "puzzle %d has %s, so it was not drawn", i + 1,
                        attempt->solutions ? "several solutions" : "no solution");
    }
    return true;
}

static bool draw_booklet(ToolCall *call, Canvas *canvas, Error *error) {
    if (option_given(call->arguments, &givens_option))
        return FAIL(error, "--givens goes with --step");
    AUTO(booklet_free) Booklet booklet = {.arguments = call->arguments};
    if (!read_booklet(call, &booklet, error)) return false;
    int per_page = booklet.count == 1 ? 1 : PUZZLES_PER_PAGE;
    if (option_given(call->arguments, &per_page_option))
        per_page = (int)option_integer(call->arguments, &per_page_option);
    booklet.pages = (booklet.count + per_page - 1) / per_page +
                    (booklet.count + ANSWERS_PER_PAGE - 1) / ANSWERS_PER_PAGE;
    if (!canvas_check_room(canvas, (size_t)booklet.pages, canvas->paper, error)) return false;
    if (!solve_booklet(call->context, &booklet, error)) return false;
    if (!note_repeats(call->context, &booklet, error)) return false;
    draw_pages(canvas, &booklet, per_page, false);
    draw_pages(canvas, &booklet, ANSWERS_PER_PAGE, true);
    return true;
}

static bool draw_sudoku(ToolCall *call, Canvas *canvas, Error *error) {
    const Arguments *arguments = call->arguments;
    if (!option_given(arguments, &step_option)) return draw_booklet(call, canvas, error);
    const Option *unfit = first_given(arguments, OPTIONS(&title_option, &captions_option));
    if (unfit)
        return FAIL(error, "--%s is for worksheets, so it does not go with --step", unfit->name);
    return draw_sudoku_step(call, canvas, (int)option_integer(arguments, &step_option), error);
}

const Picture sudoku_picture = {
    .usage = {.name = "draw sudoku",
              .words = "PUZZLES",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Worksheets of sudoku, with the answers at the end.",
              .details = PUZZLE_DETAILS " A title above or beside a "
                                        "puzzle in your file is printed with it.",
              .example = {.command = "draw sudoku",
                          .given = GIVEN(WORD("-"), FLAG("o", "sheets.pdf")),
                          .input = &(const Example)EXAMPLE("sudoku new", FLAG("puzzles", "12"),
                                                           FLAG("seed", "1"))},
              .options =
                  OPTIONS(&per_page_option, &title_option, &captions_option, &candidates_option,
                          &step_option, &givens_option, &skip_bad_option)},
    .draw = draw_sudoku,
    .labels = LABEL_DRAWINGS({"sudoku_", draw_sudoku}),
};
