/* Finds the cards in a spread. Two facts guide it. A title or header shares no word with the rows
 * below, and a card shares one with each. And n cards have about n (n - 1) / 2 pairs of equal
 * words, which tells how many cards there are, and so whether they are the rows or the columns. */
#include "ludex/dobble/layout.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"

enum { LAYOUT_ROWS, LAYOUT_COLUMNS, LAYOUT_MATRIX };

const Option layout_option = {
    .name = "layout",
    .kind = OPTION_CHOICE,
    .value = "rows|columns|matrix",
    .help = "a card on each row, a card in each column, or a matrix of ticks",
};

/* The part of a spread that holds the cards, a card to a row. */
typedef struct {
    int top, left; /* the rows and columns before these are names or numbers */
    bool numbered; /* the column before `left` has the cards' numbers */
    bool ticks;    /* it is a matrix, and the row before `top`, if `named`, has the symbols */
    bool named;
} Body;

static int spread_at(const Spread *spread, int row, int column) {
    return spread->cells[(size_t)row * (size_t)spread->width + (size_t)column];
}

static const char *spread_text(const Spread *spread, int row, int column) {
    const int word = spread_at(spread, row, column);
    return word == BLANK ? "" : lexicon_word(&spread->words, word).start;
}

static bool spread_transpose(Spread *spread, Error *error) {
    const size_t rows = (size_t)spread->rows, width = (size_t)spread->width;
    int *cells = allocate(rows * width, sizeof(int), error);
    if (!cells) return false;
    for (size_t i = 0; i < rows * width; i++)
        cells[i % width * rows + i / width] = spread->cells[i];
    free(spread->cells);
    spread->rows = (int)width;
    spread->width = (int)rows;
    spread->cells = cells;
    spread->capacity = rows * width;
    return true;
}

static bool is_tick(const char *text) {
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
static double tally(const Spread *spread, int top, int left) {
    memset(spread->counts, 0, (size_t)spread->words.count * sizeof(int));
    double pairs = 0;
    for (int row = top; row < spread->rows; row++)
        for (int column = left; column < spread->width; column++)
            if (spread_at(spread, row, column) != BLANK)
                pairs += spread->counts[spread_at(spread, row, column)]++;
    return pairs;
}

/* How far so many pairs of equal words are from what so many cards have; 0 is a perfect fit. */
static double misfit(double pairs, int cards) {
    return fabs(log((pairs + 0.5) / (cards * (cards - 1) / 2.0 + 0.5)));
}

/* "card" and "Card 7" start with the word card, and "cardinal" does not. */
static bool starts_with_word(const char *text, const char *word) {
    if (!starts_with_any_case(text, word)) return false;
    const char *after = text + strlen(word);
    return !is_letter(after[lower_case(*after) == 's']) && !(*after & 0x80);
}

static bool is_card_number(const char *text) {
    return starts_with_word(text, "card") && strpbrk(text, "0123456789");
}

typedef struct {
    int filled, numerals;
    int recurring, recurring_words; /* in the part last tallied; those that are no numbers */
    int stems;                      /* cells like the one before but for a number: s1, s2 */
    int card_words, header_words;
} RowFacts;

static RowFacts facts_of(const Spread *spread, int row) {
    static const char header_words[] =
        "card cards id no no. # first second image picture word item icon name label";
    RowFacts facts = {0};
    for (int column = 0; column < spread->width; column++) {
        const char *text = spread_text(spread, row, column);
        if (!*text) continue;
        const bool recurs = spread->counts[spread_at(spread, row, column)] > 0;
        const size_t stem = strcspn(text, "0123456789");
        const bool has_stem = column > 0 && stem > 0 && text[stem] != '\0';
        facts.filled++;
        facts.numerals += is_numeral(text);
        facts.recurring += recurs;
        facts.recurring_words += recurs && !is_numeral(text);
        facts.stems += has_stem && strncmp(text, spread_text(spread, row, column - 1), stem) == 0;
        facts.card_words += starts_with_word(text, "card");
        facts.header_words += starts_with_word(text, "symbol") || is_one_of(text, header_words);
    }
    return facts;
}

/* "12 4": how many cards, and how many symbols each has. `usual` is how many cells a card fills. */
static bool is_count_line(const Spread *spread, int row, RowFacts facts, int usual) {
    if (facts.numerals < facts.filled || facts.filled > 3 || facts.filled >= usual) return false;
    const int below = spread->rows - row - 1;
    bool tells = facts.filled == 1;
    for (int column = 0; column < facts.filled; column++) {
        const long number = strtol(spread_text(spread, row, column), NULL, 10);
        const bool of_cards = number == below || number == below - 1;
        const bool of_symbols = number == usual || number == usual - 1;
        if (!of_cards && !of_symbols && number < below) return false;
        tells |= of_cards || (of_symbols && facts.filled + 2 <= usual);
    }
    return tells;
}

/* Whether the row is a card typed with another separator: one cell, made of words last tallied. */
static bool is_run_together(const Spread *spread, int row) {
    if (facts_of(spread, row).filled > 1) return false;
    const char *text = spread_text(spread, row, 0);
    int found = 0;
    for (int number = 0; number < spread->words.count; number++) {
        const Span word = lexicon_word(&spread->words, number);
        const char *at = spread->counts[number] > 0 ? strstr(text, word.start) : NULL;
        while (at && ((at > text && is_word(at[-1])) || is_word(at[word.length])))
            at = strstr(at + 1, word.start);
        found += at != NULL;
    }
    return found >= 2 && 2 * found > facts_of(spread, row + 1).filled;
}

static bool is_title(const Spread *spread, int row, bool spaced, bool set_apart) {
    if (row + 2 == spread->rows)
        return !spaced && facts_of(spread, row).filled == 1 &&
               facts_of(spread, row + 1).header_words > 1;
    if (row + 2 > spread->rows) return false;
    tally(spread, row + 1, 0);
    if (is_run_together(spread, row)) return false;
    const RowFacts facts = facts_of(spread, row);
    const int usual = facts_of(spread, (row + 1 + spread->rows) / 2).filled;
    if (is_count_line(spread, row, facts, usual)) return true;
    if (spaced) {
        const bool marked = set_apart || *spread_text(spread, row, 0) == '#';
        const bool like_a_card = facts.filled == usual && (facts.recurring > 0 || !marked);
        const bool like_a_header = facts.header_words >= 2 || facts.stems > 0;
        return !like_a_card && !like_a_header && 2 * facts.recurring < facts.filled;
    }
    if (facts.filled == 1 && usual > 2) return true;
    const bool is_short = facts.filled == 1 || 2 * facts.filled <= usual;
    return is_short && facts.recurring == 0 && facts.card_words == 0;
}

static bool is_header(const Spread *spread, int row) {
    tally(spread, row + 1, 0);
    const RowFacts whole = facts_of(spread, row);
    if (row + 1 == spread->rows)
        return whole.header_words > 1 || whole.card_words > 1 ||
               is_one_of(spread_text(spread, row, 0), "card cards");
    if (whole.recurring_words > whole.header_words || is_run_together(spread, row)) return false;
    tally(spread, row + 1, 1); /* numbers in a header may come again as the cards' numbers */
    const RowFacts first = facts_of(spread, row), second = facts_of(spread, row + 1);
    const bool numbers_after_corner = first.numerals + 1 == first.filled;
    if (numbers_after_corner && starts_with_word(spread_text(spread, row, 0), "card") &&
        is_numeral(spread_text(spread, row + 1, 0)))
        return true;
    if (first.recurring > 0 || whole.recurring_words == whole.filled) return false;
    const bool words_over_numbers = first.numerals == 0 && second.numerals == second.filled;
    const bool numbers_over_words = first.numerals + 1 >= first.filled && second.numerals <= 1 &&
                                    second.numerals < second.filled;
    const bool all_stems = first.stems > 0 && first.stems + 2 >= first.filled;
    return first.header_words > 0 || all_stems || words_over_numbers || numbers_over_words;
}

RowKind layout_judge(const Spread *spread, int row, bool spaced, bool set_apart) {
    if (is_title(spread, row, spaced, set_apart)) return ROW_TITLE;
    return is_header(spread, row) ? ROW_HEADER : ROW_DATA;
}

static bool all_marks(const Spread *spread, int top, int bottom, int left, int right) {
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++)
            if (!is_mark(spread_text(spread, row, column))) return false;
    return true;
}

static bool is_mostly_marks(const Spread *spread) {
    int marks = 0, others = 0;
    for (int row = 1; row < spread->rows && others <= spread->rows + spread->width; row++)
        for (int column = 1; column < spread->width; column++)
            if (spread_at(spread, row, column) != BLANK)
                ++*(is_mark(spread_text(spread, row, column)) ? &marks : &others);
    return spread->rows > 2 && spread->width > 2 && marks >= 2 * others;
}

static bool ticks_are_even(const Spread *spread, const Body *body) {
    int first = 0;
    for (int row = body->top; row < spread->rows; row++) {
        int ticks = 0;
        for (int column = body->left; column < spread->width; column++)
            ticks += is_tick(spread_text(spread, row, column));
        if (row == body->top) first = ticks;
        if (ticks != first) return false;
    }
    return true;
}

static Body matrix_body(const Spread *spread) {
    const bool named = !all_marks(spread, 0, 1, 1, spread->width),
               numbered = !all_marks(spread, 1, spread->rows, 0, 1);
    return (Body){
        .top = named, .left = numbered, .numbered = numbered, .ticks = true, .named = named};
}

/* The cards are the rows, unless the header says otherwise or only the columns are even. */
static bool find_matrix(Spread *spread, Body *body, Buffer *how, Error *error) {
    for (int row = 1; row < spread->rows; row++)
        for (int column = 1; column < spread->width; column++)
            if (!is_mark(spread_text(spread, row, column)))
                return FAIL(error,
                            "row %d, column %d of the matrix has '%.40s', not a tick such as 1 or "
                            "x, a 0 or a blank; if it is no matrix, add --layout rows",
                            row + 1, column + 1, spread_text(spread, row, column));
    const RowFacts header = facts_of(spread, 0);
    *body = matrix_body(spread);
    const bool rows_even = ticks_are_even(spread, body);
    const bool corner_says_card =
        starts_with_word(spread_text(spread, 0, 0), "card") && header.card_words == 1;
    const char *side = body->named && body->numbered ? spread_text(spread, 1, 0) : "0";
    const bool names_at_side = header.numerals + 1 >= header.filled && !is_numeral(side) &&
                               !starts_with_word(side, "card");
    if (!spread_transpose(spread, error)) return false;
    const Body turned = matrix_body(spread);
    const bool only_columns_even = !rows_even && ticks_are_even(spread, &turned);
    const bool columns =
        !corner_says_card && (header.card_words > 1 || names_at_side || only_columns_even);
    buffer_printf(how, ", as a matrix of ticks with a card in each %s", columns ? "column" : "row");
    if (columns) *body = turned;
    return columns || spread_transpose(spread, error);
}

/* How many words come again within a row. */
static int repeats_in_rows(const Spread *spread) {
    memset(spread->counts, 0, (size_t)spread->words.count * sizeof(int));
    int repeats = 0;
    for (int i = 0; i < spread->rows * spread->width; i++) {
        if (spread->cells[i] == BLANK) continue;
        repeats += spread->counts[spread->cells[i]] == 1 + i / spread->width;
        spread->counts[spread->cells[i]] = 1 + i / spread->width;
    }
    return repeats;
}

/* Leaves the spread with a card to a row. */
static bool turn_if_columns(Spread *spread, bool *columns, Error *error) {
    const double pairs = tally(spread, 0, 0), clearly_better = log(2.5);
    const RowFacts header = facts_of(spread, 0);
    *columns = header.card_words > 1 && header.card_words + 1 >= header.filled;
    if (*columns) return spread_transpose(spread, error);

    /* One of the rows or columns may be names and not a card. */
    const double as_rows = fmin(misfit(pairs, spread->rows), misfit(pairs, spread->rows - 1));
    const double as_columns = fmin(misfit(pairs, spread->width), misfit(pairs, spread->width - 1));
    if (spread->rows < 3 || as_columns > as_rows || header.stems > 0) return true;

    /* No card has a symbol twice, though its number may equal one. */
    const int in_rows = repeats_in_rows(spread);
    if (!spread_transpose(spread, error)) return false;
    const int in_columns = repeats_in_rows(spread);
    const int slack = header.numerals == header.filled ? spread->width : 0;
    const bool by_pairs = as_rows - as_columns > clearly_better && in_columns <= in_rows + slack;
    const bool by_repeats = in_rows >= 2 && in_columns == 0;
    *columns = by_pairs || by_repeats;
    return *columns || spread_transpose(spread, error);
}

static const char number_headings[] = "card cards card_id id no no. # number";

/* Under a header, the cards' numbers are moved to the first column, and remarks are blanked. */
static void tidy_columns(const Spread *spread, Buffer *how) {
    int named_symbols = 0, blank = 0;
    for (int column = 0; column < spread->width; column++) {
        named_symbols += starts_with_word(spread_text(spread, 0, column), "symbol");
        blank += spread_at(spread, 0, column) == BLANK;
    }
    /* Beside "Symbol 1" and "Symbol 2", a column with another name is no symbol's. */
    const bool only_symbols = named_symbols > 1 && blank == 0;
    for (int column = spread->width - 1; column >= 0; column--) {
        const char *name = spread_text(spread, 0, column);
        const bool numbers = is_one_of(name, number_headings) &&
                             !is_one_of(spread_text(spread, 0, 0), number_headings);
        const bool remarks =
            is_one_of(name, "note notes remark remarks comment comments deck") ||
            (only_symbols && column > 0 && !numbers && !starts_with_word(name, "symbol"));
        if (remarks) buffer_printf(how, ", without the column \"%.40s\"", name);
        for (int row = 0; row < spread->rows; row++) {
            int *cells = spread->cells + row * spread->width;
            const int cell = cells[column];
            if (remarks) cells[column] = BLANK;
            if (!numbers) continue;
            cells[column] = cells[0];
            cells[0] = cell;
        }
    }
}

static bool all_card_numbers(const Spread *spread, int top) {
    for (int row = top; row < spread->rows; row++)
        if (!is_card_number(spread_text(spread, row, 0))) return false;
    return true;
}

/* A first column of rising numbers may be symbols, as in a deck made by rotating one card. */
static bool has_numbers(const Spread *spread, int top) {
    const int cards = spread->rows - top;
    if (spread->width < 2) return false;
    if (top > 0 && is_one_of(spread_text(spread, top - 1, 0), number_headings)) return true;
    if (all_card_numbers(spread, top)) return true;
    const double pairs_without = tally(spread, top, 1);
    long last = -1;
    bool apart = true;  /* none of them is among the other cells */
    bool alike = false; /* one is of the same kind as the cell beside it */
    for (int row = top; row < spread->rows; row++) {
        const char *text = spread_text(spread, row, 0), *digits = strpbrk(text, "0123456789");
        if (!digits || strtol(digits, NULL, 10) <= last) return false;
        last = strtol(digits, NULL, 10);
        apart &= spread->counts[spread_at(spread, row, 0)] == 0;
        alike |=
            is_numeral(text) == is_numeral(spread_text(spread, row, 1)) && !is_card_number(text);
    }
    const bool count_the_cards = cards > 3 && last <= spread->rows;
    if (apart && (!alike || count_the_cards)) return true;
    return misfit(pairs_without, cards) < misfit(tally(spread, top, 0), cards);
}

/* Turned on its side, a header becomes the cards' numbers, and names at the side a header. */
static bool find_cards(Spread *spread, LayoutHints hints, Body *body, Buffer *how, Error *error) {
    bool columns = hints.choice == LAYOUT_COLUMNS;
    if (hints.choice < 0 && hints.has_header && facts_of(spread, 0).card_words > 1)
        columns = hints.header_sure;
    const bool may_turn =
        hints.choice < 0 && !hints.rows_listed && !all_card_numbers(spread, hints.has_header);
    if (columns && !spread_transpose(spread, error)) return false;
    if (!columns && may_turn && !turn_if_columns(spread, &columns, error)) return false;

    body->top = columns ? is_header(spread, 0) : hints.has_header;
    if (body->top) tidy_columns(spread, how);
    if (columns && (hints.header_sure || hints.has_header)) body->numbered = hints.has_header;
    else if (hints.rows_listed && !columns) body->numbered = hints.has_labels;
    else body->numbered = has_numbers(spread, body->top);
    body->left = body->numbered;
    const char *row_name = hints.rows_listed ? "list" : "row";
    buffer_printf(how, ", with a card in each %s%s%s", columns ? "column" : row_name,
                  columns && body->top ? ", names at the side" : "",
                  body->numbered ? ", the cards' numbers" : "");
    return true;
}

/* A matrix names its symbols in its header, or else numbers them. `number` is room for that. */
static Span symbol_name(const Spread *spread, const Body *body, int row, int column,
                        char number[NUMBER_SIZE]) {
    if (!body->ticks) return span_of(spread_text(spread, row, column));
    const char *name = body->named ? spread_text(spread, body->top - 1, column) : "";
    return *name ? span_of(name) : (Span){number, integer_format(column - body->left + 1, number)};
}

static int number_of(const Spread *spread, const Body *body, int row) {
    const char *text = body->numbered ? spread_text(spread, row, body->left - 1) : "",
               *digits = text + strcspn(text, "0123456789");
    const bool fits_int = *digits && strspn(digits, "0123456789") < 9;
    return fits_int ? (int)strtol(digits, NULL, 10) : row - body->top + 1;
}

/* With `folding`, names that differ only in case are one symbol, called as it was first spelt. */
static bool deal(const Spread *spread, const Body *body, bool folding, Pile *pile, Error *error) {
    const size_t width = (size_t)spread->width;
    AUTO(lexicon_free) Lexicon keys = {0}; /* a symbol's number is that of its key */
    /* For each word, or in a matrix each column: its symbol, from 1, once that is known. */
    const size_t places = body->ticks ? width : (size_t)spread->words.count;
    AUTO(free_pointer) int *known = allocate(places, sizeof(int), error);
    AUTO(free_pointer) int *card = allocate(width, sizeof(int), error);
    if (!known || !card) return false;
    for (int row = body->top; row < spread->rows; row++) {
        int count = 0;
        for (int column = body->left; column < spread->width; column++) {
            const int word = spread_at(spread, row, column);
            if (body->ticks ? !is_tick(spread_text(spread, row, column)) : word == BLANK) continue;
            int *symbol = &known[body->ticks ? column : word];
            if (*symbol == 0) {
                char number[NUMBER_SIZE];
                const Span name = symbol_name(spread, body, row, column, number);
                *symbol = 1 + (folding ? lexicon_add_folded : lexicon_add)(&keys, name, error);
                if (*symbol == 0) return false;
                if (*symbol > pile->names.count && lexicon_add(&pile->names, name, error) < 0)
                    return false;
            }
            card[count++] = *symbol - 1;
        }
        if (count > 0 && !pile_add_card(pile, card, count, number_of(spread, body, row), error))
            return false;
    }
    if (pile->cards == 0) return FAIL(error, "there are no cards in it");
    return pile_index(pile, error);
}

bool layout_read(Context *context, Spread *spread, LayoutHints hints, Pile *pile, Verdict *verdict,
                 Buffer *how, Error *error) {
    if (spread->rows <= hints.has_header) return FAIL(error, "there are no cards in it");
    if (spread->width == 1 && spread->rows > 2 && hints.choice < 0)
        return FAIL(error, "each line is one word; put commas or spaces between a card's symbols");
    Body body = {0};
    const bool matrix = hints.choice < 0 ? is_mostly_marks(spread) : hints.choice == LAYOUT_MATRIX;
    if (matrix && !find_matrix(spread, &body, how, error)) return false;
    if (!matrix && !find_cards(spread, hints, &body, how, error)) return false;
    if (!deal(spread, &body, true, pile, error)) return false;
    if (!pile_judge(context, pile, verdict, error)) return false;
    if (verdict->valid) return true;

    AUTO(pile_free) Pile exact = {0};
    Verdict exact_verdict = {0};
    if (!deal(spread, &body, false, &exact, error)) return false;
    if (exact.symbols > pile->symbols && !pile_judge(context, &exact, &exact_verdict, error))
        return false;
    if (!exact_verdict.valid) return true;
    buffer_add_text(how, "; capitals count, since only so is it valid");
    pile_free(pile);
    *pile = exact;
    exact = (Pile){0};
    *verdict = exact_verdict;
    return true;
}
