/* One line of a file of puzzles. It is a whole puzzle, perhaps among ids, ratings and a solution; a
 * row of one; a rule between rows; or words, such as a title, which may stand between puzzles. */
#include "ludex/sudoku/source.h"

enum { LONG_TOKEN = 45, NOT_A_CELL = -1 };

static int value_of(char c) {
    if (is_digit(c)) return c - '0';
    return c == '.' || c == '-' || c == '*' || c == '_' || c == 'x' || c == 'X' ? 0 : NOT_A_CELL;
}

static Parsed stray(const char *line, const char *at, Error *error) {
    Span rest = span_of(at);
    utf8_next(&rest);
    error_set(error, "'%.*s' at column %zu is neither a digit nor a blank (. 0 - * _ x)",
              (int)(rest.start - at), at, (size_t)(at - line) + 1);
    return PARSED_BAD;
}

static Parsed take_whole(Parser *parser, const char *line, Span token, Error *error) {
    for (size_t i = 0; i < token.length; i++) {
        if (value_of(token.start[i]) == NOT_A_CELL) return stray(line, token.start + i, error);
        if (i < CELLS) parser->grid.digit[i] = (uint8_t)value_of(token.start[i]);
    }
    if (token.length == CELLS) return PARSED_PUZZLE;
    error_set(error, "this puzzle has %zu cells, not 81", token.length);
    return PARSED_BAD;
}

/* The long runs of cells on a line. */
typedef struct {
    Span whole; /* the first with a blank, since a solution has none; or else the first */
    int with_blanks, without, other_words;
} Runs;

/* Dashes alone are a ruled line, even 81 of them: that is how a table underlines its puzzles. */
static Runs find_runs(Parser *parser, Span text) {
    Runs runs = {0};
    parser->label = (Span){0};
    for (Span token; span_next(&text, " \t,;:\"'", &token);) {
        size_t cells = 0, blanks = 0, bars = 0;
        for (size_t i = 0; i < token.length; i++) {
            cells += value_of(token.start[i]) != NOT_A_CELL;
            blanks += value_of(token.start[i]) == 0;
            bars += token.start[i] == '|' || token.start[i] == '+' || token.start[i] == '/';
        }
        const bool is_long =
            token.length >= LONG_TOKEN && 4 * cells > 3 * token.length && bars < 2 &&
            (blanks < token.length || !strchr(token.length == CELLS ? "-" : "-_*", token.start[0]));
        if (is_long && (!runs.whole.start || (blanks > 0 && runs.with_blanks == 0)))
            runs.whole = token;
        ++*(!is_long ? &runs.other_words : blanks > 0 ? &runs.with_blanks : &runs.without);
        if (token.length == 23 && starts_with_any_case(token.start, "sudoku_"))
            parser->label = token;
    }
    return runs;
}

static Parsed take_run(Parser *parser, const char *line, const Runs *runs, Error *error) {
    if (runs->with_blanks > 1)
        error_set(error, "this line has %d puzzles; give each a line of its own",
                  runs->with_blanks);
    else if (runs->with_blanks == 0 && runs->without == 1 && runs->other_words > 0)
        error_set(error, "this line has a solution but no puzzle beside it; a spreadsheet may have "
                         "rewritten the puzzle as a number");
    else return take_whole(parser, line, runs->whole, error);
    return PARSED_BAD;
}

typedef struct {
    uint8_t values[CELLS];
    int count, digits, letters, dashes;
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

/* Between commas, semicolons or tabs, nothing at all is a blank too. */
static Cells scan_cells(Span text) {
    Cells cells = {0};
    bool delimited = false, filled = false;
    for (Span rest = text; rest.length > 0;) {
        const char *at = rest.start;
        const int32_t c = utf8_next(&rest);
        const bool drawn = (c >= 0x2500 && c <= 0x257F) || c == 0xA0 ||
                           (c > 0 && c < 0x80 && strchr(" |!+=/[]\"':`", c));
        cells.has_corner |= c == '+' || c == '=';
        if (c == ',' || c == ';' || c == '\t') {
            if (!filled) add_cell(&cells, "", 0);
            delimited = true;
            filled = false;
        } else if (!drawn) {
            add_cell(&cells, at, c);
            filled = true;
        }
    }
    if (delimited && !filled) add_cell(&cells, "", 0);
    /* A spreadsheet may pad its rows. */
    for (const char *end = text.start + text.length;
         delimited && cells.count > NINE && cells.count != CELLS && end > text.start &&
         strchr(",;\t", end[-1]);
         end--)
        cells.count--;
    return cells;
}

static bool is_rule(const Parser *parser, const Cells *cells, Span text) {
    /* A spreadsheet's empty row is a row of the grid only if it has nine cells, and is not under a
     * title or just after another grid. */
    const bool empty = cells->digits == 0 && !cells->blank && !cells->stray;
    if (empty && (cells->count != NINE || parser->under_title || parser->after_grid)) return true;
    if (cells->digits > 0 || cells->stray || 2 * cells->dashes < cells->count) return false;
    /* Nine dashes are an empty row if that is what the grid has for a blank. */
    return cells->count != NINE || cells->has_corner ||
           (parser->blank ? parser->blank != cells->blank
                          : memchr(text.start, '|', text.length) != NULL);
}

/* A grid that stops short is bad, unless nothing was in it. */
static bool cut_short(Parser *parser, Error *error) {
    const bool bad =
        parser->rows > 0 && !parser->broken && (parser->blank || grid_clues(&parser->grid) > 0);
    if (bad)
        error_set(error, "the grid before this has %d row%s, not 9", parser->rows,
                  plural(parser->rows));
    *parser = (Parser){.label = parser->label};
    return bad;
}

/* An empty line may part the bands of a grid, or all its rows. Anywhere else it ends the grid. */
static Parsed pass_rule(Parser *parser, const char *line, Error *error) {
    parser->after_grid = false;
    if (span_trim(span_of(line)).length > 0) return PARSED_NOTHING;
    parser->double_spaced |= parser->rows == 1;
    return parser->rows % 3 != 0 && !parser->double_spaced && cut_short(parser, error)
               ? PARSED_BAD
               : PARSED_NOTHING;
}

static Parsed take_row(Parser *parser, const char *line, const Cells *cells, Error *error) {
    const bool bad = cells->stray || cells->count != NINE, was_broken = parser->broken;
    if (parser->rows == 0) parser->grid = (Grid){{0}};
    parser->under_title = parser->after_grid = false;
    if (cells->blank) parser->blank = cells->blank;
    memcpy(parser->grid.digit + NINE * parser->rows, cells->values, NINE);
    /* Something far from a row's length is no part of a grid. */
    if (cells->count < 2 * NINE && (parser->rows > 0 || cells->count > NINE / 2)) {
        parser->broken |= bad;
        parser->rows++;
    }
    const bool whole = parser->rows == NINE && !parser->broken;
    if (parser->rows == NINE) *parser = (Parser){.grid = parser->grid, .after_grid = true};
    if (!bad || was_broken) return whole ? PARSED_PUZZLE : PARSED_NOTHING;
    if (cells->stray) return stray(line, cells->stray, error);
    error_set(error, "this line has %d cell%s; a row has 9 and a puzzle 81", cells->count,
              plural(cells->count));
    return PARSED_BAD;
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

Parsed parse_line(Parser *parser, const char *line, size_t length, Error *error) {
    if (!line) return cut_short(parser, error) ? PARSED_BAD : PARSED_NOTHING;
    if (length == CELLS && parser->rows == 0 && take_plain(line, &parser->grid))
        return PARSED_PUZZLE;
    const Span text = {line, strcspn(line, "#")};
    const Runs runs = find_runs(parser, text);
    const Span whole = runs.whole;
    const Cells cells = whole.start || parser->label.start ? (Cells){0} : scan_cells(text);
    /* One letter again and again is somebody's blank. */
    const bool words = cells.varied && 3 * cells.letters > cells.count - cells.letters;
    if (!whole.start && !parser->label.start && !words &&
        (cells.count != CELLS || cells.dashes == CELLS))
        return is_rule(parser, &cells, text) ? pass_rule(parser, line, error)
                                             : take_row(parser, line, &cells, error);
    if (cut_short(parser, error)) return PARSED_BAD;
    if (whole.start) return take_run(parser, line, &runs, error);
    parser->under_title = words;
    if (parser->label.start || words) return words ? PARSED_NOTHING : PARSED_LABEL;
    memcpy(parser->grid.digit, cells.values, CELLS);
    return cells.stray ? stray(line, cells.stray, error) : PARSED_PUZZLE;
}
