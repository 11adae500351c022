/* Finds the cards in a grid. Two facts guide it. A title or header shares no word with the rows
 * below, and a card shares one with each. And n cards have about n (n - 1) / 2 pairs of equal
 * words, which tells how many cards there are, and so whether they are the rows or the columns. */
#include "ludex/base/memory.h"
#include "ludex/dobble/deck_file.h"

enum { LAYOUT_ROWS, LAYOUT_COLUMNS, LAYOUT_MATRIX, MOST_TITLES = 10 };

const Option layout_option = {
    .name = "layout",
    .kind = OPTION_CHOICE,
    .value = "rows|columns|matrix",
    .help = "a card on each row, a card in each column, or a matrix of ticks",
};

typedef struct {
    WordGrid *grid;
    int *counts; /* of each word, in the part last tallied */
} Survey;

bool is_tick(const char *text) {
    return is_one_of(
        text, "1 1.0 1,0 x y yes true wahr vrai verdadero * + \u2713 \u2714 \u2022 \u25CF \u00D7");
}
static bool is_mark(const char *text) {
    return !*text || is_tick(text) || is_one_of(text, "0 0.0 0,0 - . n no false falsch faux falso");
}
static bool is_numeral(const char *text) {
    return *text && text[strspn(text, "0123456789")] == '\0';
}

/* Counts the words from a row and column on, and gives the pairs of equal ones. */
static double tally(const Survey *survey, int top, int left) {
    const WordGrid *grid = survey->grid;
    memset(survey->counts, 0, (size_t)grid->words.count * sizeof(int));
    double pairs = 0;
    for (int row = top; row < grid->rows; row++)
        for (int column = left; column < grid->width; column++)
            if (grid_at(grid, row, column) != BLANK)
                pairs += survey->counts[grid_at(grid, row, column)]++;
    return pairs;
}

static double misfit(double pairs, int cards) {
    return fabs(log((pairs + 0.5) / (cards * (cards - 1) / 2.0 + 0.5)));
}

typedef struct {
    int filled, numerals;
    int recurring, recurring_words; /* in the part last tallied; those that are no numbers */
    int stems, card_words, header_words;
} RowFacts;

static RowFacts facts_of(const Survey *survey, int row) {
    const WordGrid *grid = survey->grid;
    RowFacts facts = {0};
    for (int column = 0; column < grid->width; column++) {
        const char *text = grid_text(grid, row, column),
                   *before = grid_text(grid, row, column ? column - 1 : 0);
        if (!*text) continue;
        const size_t stem = strcspn(text, "0123456789");
        facts.filled++;
        facts.numerals += is_numeral(text);
        facts.recurring += survey->counts[grid_at(grid, row, column)] > 0;
        facts.recurring_words +=
            survey->counts[grid_at(grid, row, column)] > 0 && !is_numeral(text);
        facts.stems += column > 0 && stem > 0 && text[stem] && strncmp(text, before, stem) == 0;
        facts.card_words += starts_with_any_case(text, "card");
        facts.header_words +=
            starts_with_any_case(text, "symbol") ||
            is_one_of(text,
                      "card cards id no no. # first second image picture word item icon name");
    }
    return facts;
}

/* "12 4": how many cards, and how many symbols each has. */
static bool is_count_line(const Survey *survey, int row, RowFacts facts, int usual) {
    const int below = survey->grid->rows - row - 1;
    bool counts = facts.numerals == facts.filled && facts.filled <= 3 && facts.filled < usual,
         tells = false;
    for (int column = 0; counts && column < facts.filled; column++) {
        const long number = strtol(grid_text(survey->grid, row, column), NULL, 10);
        const bool of_cards = number == below || number == below - 1,
                   of_symbols = number == usual || number == usual - 1;
        tells |= of_cards || facts.filled == 1 || (of_symbols && facts.filled + 2 <= usual);
        counts = of_cards || of_symbols || number > below;
    }
    return counts && tells;
}

/* Whether the row is a card typed with another separator: one cell, made of words last tallied. */
static bool is_run_together(const Survey *survey, int row) {
    if (facts_of(survey, row).filled > 1) return false;
    const char *text = grid_text(survey->grid, row, 0);
    int found = 0;
    for (int number = 0; number < survey->grid->words.count; number++) {
        const Span word = lexicon_word(&survey->grid->words, number);
        const char *at = survey->counts[number] > 0 ? strstr(text, word.start) : NULL;
        while (at && ((at > text && is_word(at[-1])) || is_word(at[word.length])))
            at = strstr(at + 1, word.start);
        found += at != NULL;
    }
    return found >= 2 && 2 * found > facts_of(survey, row + 1).filled;
}

static int skip_titles(const Survey *survey, Buffer *how) {
    const WordGrid *grid = survey->grid;
    int top = 0;
    for (; top < MOST_TITLES && top + 2 < grid->rows; top++) {
        tally(survey, top + 1, 0);
        const RowFacts facts = facts_of(survey, top);
        const int usual = facts_of(survey, (top + 1 + grid->rows) / 2).filled;
        if (is_run_together(survey, top)) break;
        const bool count_line = is_count_line(survey, top, facts, usual);
        const bool title = grid->spaced
                               ? facts.filled != usual && 2 * facts.recurring < facts.filled &&
                                     facts.header_words < 2 && facts.stems == 0
                               : facts.recurring == 0 &&
                                     2 * facts.filled <= usual + (facts.filled == 1) &&
                                     facts.card_words == 0;
        if (!count_line && !title && !(facts.filled == 1 && !grid->spaced && usual > 2)) break;
        buffer_printf(how,
                      count_line ? ", under a count line that says %.40s"
                                 : ", under the title \"%.40s\"",
                      grid_text(grid, top, 0));
    }
    return top;
}

static void drop_rows(WordGrid *grid, int count) {
    grid->rows -= count;
    memmove(grid->cells, grid->cells + (size_t)count * (size_t)grid->width,
            (size_t)grid->rows * (size_t)grid->width * sizeof(int));
    int width = 1; /* a title may have been the widest row */
    for (int i = 0; i < grid->rows * grid->width; i++)
        if (grid->cells[i] != BLANK && i % grid->width >= width) width = i % grid->width + 1;
    for (int i = 0; width < grid->width && i < grid->rows * width; i++)
        grid->cells[i] = grid_at(grid, i / width, i % width);
    grid->width = width;
}

static bool all_marks(const WordGrid *grid, int top, int bottom, int left, int right) {
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++)
            if (!is_mark(grid_text(grid, row, column))) return false;
    return true;
}

static bool is_mostly_marks(const WordGrid *grid) {
    int marks = 0, others = 0;
    for (int row = 1; row < grid->rows && others <= grid->rows + grid->width; row++)
        for (int column = 1; column < grid->width; column++)
            if (grid_at(grid, row, column) != BLANK)
                ++*(is_mark(grid_text(grid, row, column)) ? &marks : &others);
    return grid->rows > 2 && grid->width > 2 && marks >= 2 * others;
}

static bool ticks_are_even(const WordGrid *grid, const Body *body) {
    int first = 0;
    for (int row = body->top; row < grid->rows; row++) {
        int ticks = 0;
        for (int column = body->left; column < grid->width; column++)
            ticks += is_tick(grid_text(grid, row, column));
        if (row == body->top) first = ticks;
        if (ticks != first) return false;
    }
    return true;
}

static Body matrix_body(const WordGrid *grid) {
    const bool named = !all_marks(grid, 0, 1, 1, grid->width),
               numbered = !all_marks(grid, 1, grid->rows, 0, 1);
    return (Body){
        .top = named, .left = numbered, .numbered = numbered, .ticks = true, .named = named};
}

/* The cards are the rows, unless the header says otherwise or only the columns are even. */
static bool find_matrix(const Survey *survey, Body *body, Buffer *how, Error *error) {
    WordGrid *grid = survey->grid;
    for (int row = 1; row < grid->rows; row++)
        for (int column = 1; column < grid->width; column++)
            if (!is_mark(grid_text(grid, row, column)))
                return FAIL(error,
                            "row %d, column %d of the matrix has '%.40s', not a tick such as 1 or "
                            "x, a 0 or a blank; if it is no matrix, add --layout rows",
                            row + 1, column + 1, grid_text(grid, row, column));
    const RowFacts header = facts_of(survey, 0);
    *body = matrix_body(grid);
    const bool rows_even = ticks_are_even(grid, body),
               rows_are_cards =
                   starts_with_any_case(grid_text(grid, 0, 0), "card") && header.card_words == 1;
    const bool names_at_side =
        body->named && body->numbered && header.numerals + 1 >= header.filled &&
        !is_numeral(grid_text(grid, 1, 0)) && !starts_with_any_case(grid_text(grid, 1, 0), "card");
    if (!grid_transpose(grid, error)) return false;
    const Body turned = matrix_body(grid);
    const bool columns = !rows_are_cards && (header.card_words > 1 || names_at_side ||
                                             (!rows_even && ticks_are_even(grid, &turned)));
    buffer_printf(how, ", as a matrix of ticks with a card in each %s", columns ? "column" : "row");
    if (columns) *body = turned;
    return columns || grid_transpose(grid, error);
}

/* How many words come again within a row. */
static int repeats_in_rows(const Survey *survey) {
    const WordGrid *grid = survey->grid;
    memset(survey->counts, 0, (size_t)grid->words.count * sizeof(int));
    int repeats = 0;
    for (int i = 0; i < grid->rows * grid->width; i++) {
        if (grid->cells[i] == BLANK) continue;
        repeats += survey->counts[grid->cells[i]] == 1 + i / grid->width;
        survey->counts[grid->cells[i]] = 1 + i / grid->width;
    }
    return repeats;
}

/* Leaves the grid with a card to a row. */
static bool turn_if_columns(const Survey *survey, bool *columns, Error *error) {
    WordGrid *grid = survey->grid;
    const double pairs = tally(survey, 0, 0);
    const RowFacts header = facts_of(survey, 0);
    const double as_rows = fmin(misfit(pairs, grid->rows), misfit(pairs, grid->rows - 1));
    const double as_columns = fmin(misfit(pairs, grid->width), misfit(pairs, grid->width - 1));
    *columns = header.card_words > 1 && header.card_words + 1 >= header.filled;
    if (!*columns && (grid->rows < 3 || as_columns > as_rows || header.stems > 0)) return true;
    const int in_rows = repeats_in_rows(survey);
    if (!grid_transpose(grid, error)) return false;
    const int in_columns = repeats_in_rows(survey),
              slack = header.numerals == header.filled ? grid->width
                                                       : 0; /* numbers of cards may equal symbols */
    *columns |= (as_rows - as_columns > log(2.5) && in_columns <= in_rows + slack) ||
                (in_rows >= 2 && in_columns == 0);
    return *columns || grid_transpose(grid, error);
}

static bool has_header(const Survey *survey) {
    if (survey->grid->rows < 2) return false;
    tally(survey, 1, 0);
    const RowFacts whole = facts_of(survey, 0);
    if (whole.recurring_words > whole.header_words || is_run_together(survey, 0)) return false;
    tally(survey, 1, 1); /* numbers in a header may come again as the cards' numbers */
    const RowFacts first = facts_of(survey, 0), second = facts_of(survey, 1);
    const bool other_kind = second.numerals == second.filled
                                ? first.numerals == 0
                                : second.numerals <= 1 && first.numerals + 1 >= first.filled;
    return (first.recurring == 0 &&
            (first.header_words > 0 || first.stems + 2 >= first.filled || other_kind)) ||
           (starts_with_any_case(grid_text(survey->grid, 0, 0), "card") &&
            first.numerals + 1 == first.filled && is_numeral(grid_text(survey->grid, 1, 0)));
}

static const char number_headings[] = "card cards card_id id no no. # number";

/* Under a header, the cards' numbers are moved to the first column, and remarks are blanked. */
static void tidy_columns(const WordGrid *grid) {
    for (int column = grid->width - 1; column >= 0; column--) {
        const bool numbers = is_one_of(grid_text(grid, 0, column), number_headings) &&
                             !is_one_of(grid_text(grid, 0, 0), number_headings);
        const bool remarks =
            is_one_of(grid_text(grid, 0, column), "note notes remark remarks comment comments");
        for (int *row = grid->cells;
             (numbers || remarks) && row < grid->cells + grid->rows * grid->width;
             row += grid->width) {
            const int moved = row[column];
            row[column] = remarks ? BLANK : row[0];
            if (numbers) row[0] = moved;
        }
    }
}

/* A first column of rising numbers may be symbols, as in a deck made by rotating one card. */
static bool has_numbers(const Survey *survey, int top) {
    const WordGrid *grid = survey->grid;
    if (grid->width < 2) return false;
    if (top > 0 && is_one_of(grid_text(grid, top - 1, 0), number_headings)) return true;
    int named = top; /* "Card 7" is a number in any order */
    while (named < grid->rows && starts_with_any_case(grid_text(grid, named, 0), "card") &&
           strpbrk(grid_text(grid, named, 0), "0123456789"))
        named++;
    if (named == grid->rows) return true;
    const double without = tally(survey, top, 1);
    long last = -1;
    bool apart = true, alike = false; /* from the other cells */
    for (int row = top; row < grid->rows; row++) {
        const char *text = grid_text(grid, row, 0), *digits = text + strcspn(text, "0123456789");
        const long number = strtol(digits, NULL, 10);
        if (!*digits || number <= last) return false;
        last = number;
        apart &= survey->counts[grid_at(grid, row, 0)] == 0;
        alike |= is_numeral(text) == is_numeral(grid_text(grid, row, 1)) &&
                 !starts_with_any_case(text, "card");
    }
    return (apart && !alike) ||
           misfit(without, grid->rows - top) < misfit(tally(survey, top, 0), grid->rows - top) ||
           (apart && grid->rows - top > 3 && last <= grid->rows);
}

bool grid_find_body(WordGrid *grid, int layout, HeaderFlag header, Body *body, Buffer *how,
                    Error *error) {
    *body = (Body){0};
    if (grid->rows == 0) return FAIL(error, "there are no cards in it");
    const Survey survey = {grid, allocate((size_t)grid->words.count, sizeof(int), error)};
    if (!survey.counts) return false;
    if (header == HEADER_UNKNOWN && !grid->listed) drop_rows(grid, skip_titles(&survey, how));
    bool ok = true, columns = layout == LAYOUT_COLUMNS;
    if (layout == LAYOUT_MATRIX || (layout < 0 && is_mostly_marks(grid))) {
        ok = find_matrix(&survey, body, how, error);
    } else if (grid->listed && layout != LAYOUT_COLUMNS) {
        buffer_add_text(how, ", with a card in each list");
    } else {
        if (header == HEADER_PRESENT && layout != LAYOUT_ROWS &&
            facts_of(&survey, 0).card_words > 1)
            columns = true;
        ok = columns ? grid_transpose(grid, error)
                     : layout == LAYOUT_ROWS || turn_if_columns(&survey, &columns, error);
        body->top =
            header == HEADER_UNKNOWN || columns ? has_header(&survey) : header == HEADER_PRESENT;
        if (body->top) tidy_columns(grid);
        body->left = body->numbered = header == HEADER_UNKNOWN || !columns
                                          ? has_numbers(&survey, body->top)
                                          : header == HEADER_PRESENT;
        buffer_printf(how, ", with a card in each %s%s%s", columns ? "column" : "row",
                      body->top ? ", a header" : "", body->numbered ? ", the cards' numbers" : "");
    }
    free(survey.counts);
    return ok;
}
