#include "ludex/sudoku/scan.h"

#include "ludex/sudoku/canonical.h"

enum { LONG_RUN = 45, LABEL_LENGTH = 23, FEWEST_CLUES = 17, NOT_A_CELL = -1 };

static int value_of(char c) {
    if (is_digit(c)) return c - '0';
    return c == '.' || c == '-' || c == '*' || c == '_' || c == 'x' || c == 'X' ? 0 : NOT_A_CELL;
}

/* Sets the error, as FAIL does. */
#define BAD(error, ...) (error_set((error), __VA_ARGS__), SCANNED_BAD)

static Scanned fail_at_stray(const char *line, const char *at, Error *error) {
    Span rest = span_of(at);
    utf8_next(&rest);
    return BAD(error, "'%.*s' at column %zu is neither a digit nor a blank (. 0 - * _ x)",
               (int)(rest.start - at), at, (size_t)(at - line) + 1);
}

static Scanned take_whole(Scanner *scanner, const char *line, Span token, Error *error) {
    for (size_t i = 0; i < token.length; i++) {
        if (value_of(token.start[i]) == NOT_A_CELL)
            return fail_at_stray(line, token.start + i, error);
        if (i < CELLS) scanner->grid.digit[i] = (uint8_t)value_of(token.start[i]);
    }
    if (token.length == CELLS) return SCANNED_PUZZLE;
    return BAD(error, "this puzzle has %zu cells, not 81", token.length);
}

/* Nearly every line of a large file is just 81 digits and dots. */
static bool take_plain(const char *line, Grid *grid) {
    uint8_t odd = 0;
    for (int cell = 0; cell < CELLS - 1; cell++) {
        const uint8_t value = (uint8_t)(line[cell] - '0'), kept = line[cell] == '.' ? 0 : value;
        grid->digit[cell] = kept;
        odd |= kept > NINE;
    }
    grid->digit[CELLS - 1] = (uint8_t)value_of(line[CELLS - 1]);
    return !odd && grid->digit[CELLS - 1] <= NINE;
}

/* The long runs of cells on a line. */
typedef struct {
    Span whole; /* the first with a blank, since a solution has none; or else the first */
    Span other; /* the last with a blank */
    int with_blanks, without, other_words;
} Runs;

/* Whether a word is a puzzle or a solution, or an attempt at one. */
static bool is_run(Span word, size_t *blanks) {
    size_t cells = 0, bars = 0;
    for (size_t i = 0; i < word.length; i++) {
        cells += value_of(word.start[i]) != NOT_A_CELL;
        *blanks += value_of(word.start[i]) == 0;
        bars += word.start[i] == '|' || word.start[i] == '+' || word.start[i] == '/';
    }
    const bool mostly_cells = 4 * cells > 3 * word.length;
    /* Dashes alone are a ruled line, even 81 of them, as a table has under its header. */
    const bool ruled =
        *blanks == word.length && strchr(word.length == CELLS ? "-" : "-_*", word.start[0]);
    return word.length >= LONG_RUN && mostly_cells && bars < 2 && !ruled;
}

static Runs find_runs(Scanner *scanner, Span text) {
    /* In a link, the puzzle is one part of the path or one value of the query. */
    const bool link = strstr(text.start, "://") || strstr(text.start, "www.");
    Runs runs = {0};
    scanner->label = (Span){0};
    for (Span word; span_next(&text, link ? " \t,;:\"'/?&=#" : " \t,;:\"'", &word);) {
        size_t blanks = 0;
        if (word.length == LABEL_LENGTH && starts_with_any_case(word.start, "sudoku_"))
            scanner->label = word;
        if (!is_run(word, &blanks)) {
            runs.other_words++;
            continue;
        }
        const bool first_puzzle = blanks > 0 && runs.with_blanks == 0;
        if (first_puzzle || !runs.whole.start) runs.whole = word;
        if (blanks > 0) runs.other = word;
        if (blanks > 0) runs.with_blanks++;
        else runs.without++;
    }
    return runs;
}

static bool is_form_of(Span form, Span puzzle) {
    Grid grids[2];
    if (form.length != CELLS || puzzle.length != CELLS || !take_plain(form.start, &grids[0]) ||
        !take_plain(puzzle.start, &grids[1]))
        return false;
    return memcmp(grid_canonical(&grids[1]).grid.digit, grids[0].digit, CELLS) == 0;
}

static Scanned take_run(Scanner *scanner, const char *line, const Runs *runs, Error *error) {
    /* `sudoku identify` writes a puzzle's canonical form beside it. */
    if (runs->with_blanks == 2 && is_form_of(runs->other, runs->whole))
        return take_whole(scanner, line, runs->whole, error);
    if (runs->with_blanks == 2 && is_form_of(runs->whole, runs->other))
        return take_whole(scanner, line, runs->other, error);
    if (runs->with_blanks > 1)
        return BAD(error, "this line has %d puzzles; give each a line of its own",
                   runs->with_blanks);
    if (runs->with_blanks == 0 && runs->without == 1 && runs->other_words > 0)
        return BAD(error, "this line has a solution but no puzzle beside it; a spreadsheet may "
                          "have rewritten the puzzle as a number");
    return take_whole(scanner, line, runs->whole, error);
}

typedef struct {
    uint8_t values[CELLS];
    int count, digits, letters, dashes, delimiters;
    char blank;
    const char *stray;
    bool has_corner;
    int32_t letter; /* the latest */
    bool varied;    /* the letters are not all the same */
} Cells;

/* `c` is the character that starts at `at`. */
static void add_cell(Cells *cells, const char *at, int32_t c) {
    const int value = *at ? value_of(*at) : 0;
    const bool letter = value == NOT_A_CELL && (is_letter(*at) || *at & 0x80);
    cells->letters += letter;
    if (letter && c != NOT_A_CHARACTER) {
        cells->varied |= cells->letter && cells->letter != c;
        cells->letter = c;
    }
    if (value == NOT_A_CELL && !cells->stray) cells->stray = at;
    cells->digits += value > 0;
    cells->dashes += *at == '-' || *at == '_';
    if (value == 0 && *at) cells->blank = *at;
    if (cells->count < CELLS) cells->values[cells->count] = (uint8_t)(value > 0 ? value : 0);
    cells->count++;
}

/* What grids are drawn with. */
static bool is_frame(int32_t c) {
    const bool box_drawing = c >= 0x2500 && c <= 0x257F, no_break_space = c == 0xA0;
    return box_drawing || no_break_space || (c > 0 && c < 0x80 && strchr(" |!+=/[]\"':`", c));
}

/* Between commas, semicolons or tabs, nothing at all is a blank too. */
static Cells scan_cells(Span text) {
    Cells cells = {0};
    bool filled = false;
    for (Span rest = text; rest.length > 0;) {
        const char *at = rest.start;
        const int32_t c = utf8_next(&rest);
        cells.has_corner |= c == '+' || c == '=';
        if (c == ',' || c == ';' || c == '\t') {
            if (!filled) add_cell(&cells, "", 0);
            cells.delimiters++;
            filled = false;
        } else if (!is_frame(c)) {
            add_cell(&cells, at, c);
            filled = true;
        }
    }
    if (cells.delimiters > 0 && !filled) add_cell(&cells, "", 0);
    /* A spreadsheet may pad its rows. */
    for (size_t end = text.length; end > 0 && strchr(",;\t", text.start[end - 1]); end--)
        if (cells.count > NINE && cells.count != CELLS) cells.count--;
    return cells;
}

int scan_piece(const char *word) {
    const Cells cells = scan_cells(span_of(word));
    if (cells.stray || cells.count >= LONG_RUN) return NOT_A_PIECE;
    /* A comma after a piece only parts it from the next. */
    return cells.count - (ends_with(word, ",") || ends_with(word, ";"));
}

static bool is_rule(const Scanner *scanner, const Cells *cells, Span text) {
    /* A spreadsheet's empty row is a row of the grid only if it has nine cells, and is not under a
     * title or just after another grid. */
    const bool empty = cells->digits == 0 && !cells->blank && !cells->stray;
    if (empty && (cells->count != NINE || scanner->under_title || scanner->after_grid)) return true;
    if (cells->digits > 0 || cells->stray || 2 * cells->dashes < cells->count) return false;
    /* Nine dashes are an empty row if that is what the grid has for a blank. */
    if (cells->count != NINE || cells->has_corner) return true;
    if (scanner->blank) return scanner->blank != cells->blank;
    return memchr(text.start, '|', text.length) != NULL;
}

/* Ends the grid at hand. It is true, and sets the error, if that had begun and is not whole. */
static bool cut_short(Scanner *scanner, Error *error) {
    const bool bad = scanner->rows > 0 && !scanner->broken &&
                     (scanner->blank || scanner->has_marks || grid_clues(&scanner->grid) > 0);
    if (bad)
        error_set(error, "the grid before this has %d row%s, not 9", scanner->rows,
                  plural(scanner->rows));
    *scanner = (Scanner){.label = scanner->label};
    return bad;
}

/* An empty line may part the bands of a grid, or all its rows. Anywhere else it ends the grid. */
static Scanned pass_rule(Scanner *scanner, const char *line, Error *error) {
    scanner->after_grid = false;
    if (span_trim(span_of(line)).length > 0) return SCANNED_NOTHING;
    scanner->double_spaced |= scanner->rows == 1;
    const bool ends_grid = scanner->rows % 3 != 0 && !scanner->double_spaced;
    return ends_grid && cut_short(scanner, error) ? SCANNED_CUT_SHORT : SCANNED_NOTHING;
}

static Scanned end_grid(Scanner *scanner, Error *error) {
    const Scanner ended = *scanner;
    *scanner = (Scanner){.grid = ended.grid, .after_grid = true};
    if (ended.broken) return SCANNED_NOTHING;
    if (!ended.has_marks) return SCANNED_PUZZLE;
    for (int cell = 0; cell < CELLS; cell++)
        if (!ended.marked[cell].digits)
            return BAD(error, "this grid has pencil marks, but not for every cell of row %d",
                       cell / NINE + 1);
    scanner->play = play_of_cells(ended.marked);
    return SCANNED_PLAY;
}

static Scanned take_marked_row(Scanner *scanner, Error *error) {
    scanner->has_marks = true;
    scanner->under_title = scanner->after_grid = false;
    return ++scanner->rows == NINE ? end_grid(scanner, error) : SCANNED_NOTHING;
}

static Scanned take_row(Scanner *scanner, const char *line, const Cells *cells, Error *error) {
    const bool bad = cells->stray || cells->count != NINE, was_broken = scanner->broken;
    if (scanner->rows == 0) scanner->grid = (Grid){{0}};
    scanner->under_title = scanner->after_grid = false;
    if (cells->blank) scanner->blank = cells->blank;
    memcpy(scanner->grid.digit + NINE * scanner->rows, cells->values, NINE);
    /* Something far from a row's length is no part of a grid. */
    if (cells->count < 2 * NINE && (scanner->rows > 0 || cells->count > NINE / 2)) {
        scanner->broken |= bad;
        scanner->rows++;
    }
    const Scanned whole = scanner->rows == NINE ? end_grid(scanner, error) : SCANNED_NOTHING;
    if (!bad || was_broken) return whole;
    if (cells->stray) return fail_at_stray(line, cells->stray, error);
    return BAD(error, "this line has %d cell%s; a row has 9 and a puzzle 81", cells->count,
               plural(cells->count));
}

static Scanned judge_words(Scanner *scanner, const Cells *cells, Error *error) {
    scanner->under_title = true;
    const bool has_room = cells->count - cells->letters >= CELLS || cells->delimiters >= CELLS - 1;
    const bool may_hide_a_puzzle = cells->digits >= FEWEST_CLUES && has_room;
    if (!may_hide_a_puzzle) return SCANNED_TITLE;
    return BAD(
        error,
        "this line seems to have a puzzle among other text, as JSON may; give just its 81 cells");
}

/* `text` is the line without any comment. */
static Scanned scan_unmarked(Scanner *scanner, Span line, Span text, Error *error) {
    Runs runs = find_runs(scanner, text);
    /* In a link, and in "Puzzle #2", the # starts no comment. */
    const char *hash = line.start + text.length;
    const bool in_word = *hash && (is_digit(hash[1]) || (text.length > 0 && !is_space(hash[-1])));
    if (in_word && !runs.whole.start && !scanner->label.start) runs = find_runs(scanner, line);
    if (runs.whole.start || scanner->label.start) {
        if (cut_short(scanner, error)) return SCANNED_CUT_SHORT;
        return runs.whole.start ? take_run(scanner, line.start, &runs, error) : SCANNED_LABEL;
    }

    if (*hash && text.length == 0) return SCANNED_TITLE;
    const Cells cells = scan_cells(text);
    const bool json = *span_trim(text).start == '{';
    /* One letter again and again is somebody's blank. */
    const bool words = cells.varied && (json || 3 * cells.letters > cells.count - cells.letters);
    const bool whole = cells.count == CELLS && cells.dashes < CELLS;
    if (json && !words)
        return BAD(
            error,
            "this is JSON with a grid inside; give just the grid's nine rows, or its 81 cells");
    if (!words && !whole)
        return is_rule(scanner, &cells, text) ? pass_rule(scanner, line.start, error)
                                              : take_row(scanner, line.start, &cells, error);
    if (cut_short(scanner, error)) return SCANNED_CUT_SHORT;
    if (words) return judge_words(scanner, &cells, error);
    memcpy(scanner->grid.digit, cells.values, CELLS);
    return cells.stray ? fail_at_stray(line.start, cells.stray, error) : SCANNED_PUZZLE;
}

Scanned scan_line(Scanner *scanner, Span line, Error *error) {
    if (!line.start) return cut_short(scanner, error) ? SCANNED_CUT_SHORT : SCANNED_NOTHING;
    if (line.length == CELLS && scanner->rows == 0 && take_plain(line.start, &scanner->grid))
        return SCANNED_PUZZLE;
    const Span text = {line.start, strcspn(line.start, "#")};
    MarkedCell row[NINE];
    bool plain = true;
    /* Among pencil marks, a # starts a comment only if it stands apart. */
    const char *comment = strstr(line.start, " # ");
    const Span marked = {line.start, comment ? (size_t)(comment - line.start) : line.length};
    if (scan_marked_row(text, row, &plain) ||
        (text.length < marked.length && scan_marked_row(marked, row, &plain))) {
        memcpy(scanner->marked + NINE * scanner->rows, row, sizeof row);
        if (!plain) return take_marked_row(scanner, error);
    }
    Play play;
    const MarksFound marks = scan_marked_line(text, &play, error);
    if (marks == MARKS_ABSENT) return scan_unmarked(scanner, line, text, error);
    if (cut_short(scanner, error)) return SCANNED_CUT_SHORT;
    if (marks == MARKS_BAD) return SCANNED_BAD;
    scanner->play = play;
    return SCANNED_PLAY;
}
