#include "ludex/dobble/deck_file.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/dobble/layout.h"

#include <stdio.h>

typedef enum {
    CARDS_IN_CELLS,    /* owl,fox,kite */
    CARDS_SPACED,      /* owl fox kite */
    CARDS_IN_BRACKETS, /* [owl, fox, kite], on lines that are not CSV */
    CARDS_IN_A_COLUMN, /* 1,"[3,5,7]", as dobble_cards has them */
    CARDS_BY_SYMBOL,   /* a row for each symbol of each card, as dobble_symbols has them */
} CardForm;

/* A deck's file on its way to a spread of words. */
typedef struct {
    DataFile file;
    CardForm form;
    bool in_cells; /* it has one of the first two forms, and a header is the spread's first row */
    Spread spread;
    bool rows_listed; /* each row is sure to be a card, as a list is */
    Buffer deck;      /* the label in a column of that name, which all rows must share */
    bool has_labels;  /* the rows start with "Card 1:" or the like */
    size_t packed;    /* the column in which a card has all its symbols, or NO_COLUMN */
    int depth;        /* how many brackets are open */
} CardRows;

enum { COLUMN_CARD, COLUMN_SYMBOL, COLUMN_DECK };

static const char card_headings[] = "card card_id card_no card_number";
static const char symbol_headings[] = "symbol symbol_id picture image";

/* Every label becomes "card 3", or "symbol 3", which starts a row when the cards are columns. */
static bool add_label(Spread *spread, const char *word, Span number, Error *error) {
    char label[128];
    snprintf(label, sizeof label, "%s %.*s", word, SPAN_SHOWN(number));
    return spread_add(spread, span_of(label), error);
}

static bool add_cell(CardRows *self, size_t column, Span text, Error *error) {
    if (self->form == CARDS_IN_CELLS && column != self->packed) {
        const bool is_remark = self->packed != NO_COLUMN && column > 0;
        return is_remark || spread_add(&self->spread, text, error);
    }
    const char *separators = " \t";
    if (column == self->packed) separators = strpbrk(text.start, ",;|") ? ",;|" : " ";
    for (Span word; span_next(&text, separators, &word);)
        if (!spread_add(&self->spread, span_trim(word), error)) return false;
    return true;
}

static bool add_cells(CardRows *self, const Record *record, Error *error) {
    const CardLabel label = card_label_of(record_text(record, 0));
    const bool labelled = self->has_labels && label.rest;
    const char *word = span_is(label.word, "symbol") ? "symbol" : "card";
    if (labelled && label.number.length > 0 && !add_label(&self->spread, word, label.number, error))
        return false;
    const Span first = span_trim(span_of(labelled ? label.rest : record_text(record, 0)));
    const bool only_label = labelled && !*label.rest;
    for (size_t i = only_label ? 1 : 0; i < record->used; i++)
        if (!add_cell(self, i, i == 0 ? first : record->fields[i].text, error)) return false;
    return spread_end_row(&self->spread, error);
}

static bool add_line(CardRows *self, const char *line, Error *error) {
    const char *lists = self->depth > 0 && !card_label_of(line).rest ? NULL : lists_on(line);
    const Span number = lists ? card_label_of(line).number : (Span){0};
    const bool numbered = number.length > 0 && number.start < lists &&
                          !memchr(line, '=', (size_t)(number.start - line));
    self->has_labels |= numbered;
    if (numbered && !add_label(&self->spread, "card", number, error)) return false;
    return lists_add(&self->spread, lists ? lists : line, &self->depth, error);
}

/* Whether the first lines are lists in brackets. One line in parentheses may be just a remark. */
static bool has_bracketed_lines(const char *text) {
    enum { LINES = 40 };
    int found = 0;
    Span rest = span_of(text), line;
    for (int i = 0; i < LINES && span_next(&rest, "\r\n", &line); i++) {
        const char *lists = lists_on(line.start);
        if (lists) found += *lists == '(' ? 1 : 2;
    }
    return found >= 2;
}

/* The column headed symbols if it holds a list, else the first that does; or NO_COLUMN. */
static size_t list_column(const Record *record, const Record *header) {
    size_t found = NO_COLUMN;
    for (size_t i = record->used; i-- > 0;) {
        const Span text = record->fields[i].text;
        if (text.start[0] != '[' || text.start[text.length - 1] != ']' || !strchr(text.start, ','))
            continue;
        if (header && heading_is(record_text(header, i), "symbols")) return i;
        found = i;
    }
    return found;
}

static bool add_listed(CardRows *self, const Record *record, Error *error) {
    const size_t column = list_column(record, self->file.header);
    const Span number = data_cell(&self->file, record, COLUMN_CARD);
    if (column == NO_COLUMN) return FAIL(error, "this row has no list in brackets, as others have");
    self->has_labels |= number.length > 0;
    if (number.length > 0 && !add_label(&self->spread, "card", number, error)) return false;

    /* One JSON object may have all the cards under one key, or a key for each. */
    const bool whole_deck =
        self->file.reader.is_json && self->file.top.count == 2 && number.length == 0;
    if (!whole_deck)
        return lists_add(&self->spread, record_text(record, column), &self->depth, error);
    for (size_t i = 0; i < record->used; i++)
        if (starts_with(record_text(record, i), "[["))
            return lists_add(&self->spread, record_text(record, i), &self->depth, error);
    for (size_t i = 0; i < record->used; i++)
        if (*record_text(record, i) == '[' &&
            !lists_add(&self->spread, record_text(record, i), &self->depth, error))
            return false;
    return true;
}

/* Each row is kept as a card's name and a symbol, until gather_symbols. */
static bool add_symbol(CardRows *self, const Record *record, Error *error) {
    const Span card = data_cell(&self->file, record, COLUMN_CARD);
    const Span symbol = data_cell(&self->file, record, COLUMN_SYMBOL);
    if (card.length == 0 || symbol.length == 0)
        return FAIL(error, "this row lacks its card or its symbol");
    return add_label(&self->spread, "card", card, error) &&
           spread_add(&self->spread, symbol, error);
}

/* Makes a row for each card, in the order in which the cards first came. */
static bool gather_symbols(Spread *spread, Error *error) {
    AUTO(spread_free) Spread pairs = *spread;
    *spread = (Spread){0};
    const size_t count = pairs.count / 2;
    /* For each pair, the next with the same card; for each word, its first pair. Both from 1. */
    AUTO(free_pointer) size_t *next = allocate(count, sizeof(size_t), error);
    AUTO(free_pointer) size_t *first = allocate((size_t)pairs.words.count, sizeof(size_t), error);
    if (!next || !first) return false;
    for (size_t pair = count; pair-- > 0;) {
        next[pair] = first[pairs.cells[2 * pair]];
        first[pairs.cells[2 * pair]] = pair + 1;
    }
    for (int card = 0; card < pairs.words.count; card++) {
        if (first[card] == 0) continue;
        if (!spread_add(spread, lexicon_word(&pairs.words, card), error)) return false;
        for (size_t pair = first[card]; pair > 0; pair = next[pair - 1])
            if (!spread_add(spread, lexicon_word(&pairs.words, pairs.cells[2 * pair - 1]), error))
                return false;
        if (!spread_end_row(spread, error)) return false;
    }
    return true;
}

static bool is_by_symbol(const Record *header) {
    size_t symbols = 0;
    for (size_t i = 0; i < header->used; i++)
        symbols += starts_with_any_case(record_text(header, i), "symbol");
    return (symbols == 1 || header->used == 2) &&
           heading_column(header, card_headings) != NO_COLUMN &&
           heading_column(header, symbol_headings) != NO_COLUMN;
}

static bool has_symbol_called_card(const Records *top) {
    size_t rows = 0;
    for (size_t row = 0; row < top->count; row++)
        rows += heading_column(&top->at[row], "card symbol") != NO_COLUMN;
    return rows > 1;
}

static CardForm form_of_records(const DataFile *file) {
    enum { MOST_ABOVE = 4 };
    for (size_t row = 0; row < file->top.count && row <= MOST_ABOVE; row++) {
        if (is_by_symbol(&file->top.at[row]) && !has_symbol_called_card(&file->top))
            return CARDS_BY_SYMBOL;
        if (list_column(&file->top.at[row], NULL) != NO_COLUMN) return CARDS_IN_A_COLUMN;
    }
    return file->reader.dialect.is_list ? CARDS_SPACED : CARDS_IN_CELLS;
}

/* While the top is judged, the spread holds just the top. */
static RowKind judge_row(const DataFile *file, size_t row) {
    const CardRows *self = file->owner;
    const Record *record = &file->top.at[row];
    switch (self->form) {
    case CARDS_IN_BRACKETS: return lists_on(record_text(record, 0)) ? ROW_DATA : ROW_TITLE;
    case CARDS_BY_SYMBOL: return is_by_symbol(record) ? ROW_HEADER : ROW_TITLE;
    case CARDS_IN_A_COLUMN:
        if (list_column(record, NULL) != NO_COLUMN) return ROW_DATA;
        return list_column(record + 1, NULL) != NO_COLUMN ? ROW_HEADER : ROW_TITLE;
    default:
        if (self->rows_listed) return ROW_DATA;
        return layout_judge(&self->spread, (int)row, self->form == CARDS_SPACED,
                            heading_is_set_apart(file, row));
    }
}

static const FileKind deck_files = {
    .headings = {[COLUMN_CARD] = card_headings,
                 [COLUMN_SYMBOL] = symbol_headings,
                 [COLUMN_DECK] = "deck label"},
    .judge = judge_row,
    .comments = COMMENTS_SPACED,
    .takes_brackets = true,
};

static bool check_one_deck(CardRows *self, const Record *record, Error *error) {
    const char *label = data_cell(&self->file, record, COLUMN_DECK).start;
    if (!starts_with(label, "deck_")) return true;
    if (self->deck.length == 0) buffer_add_text(&self->deck, label);
    if (same_text(label, buffer_text(&self->deck))) return true;
    return FAIL(error, "this row is of %.40s, and those above of %.40s; give one deck at a time",
                label, buffer_text(&self->deck));
}

static bool add_record(CardRows *self, const Record *record, Error *error) {
    switch (self->form) {
    case CARDS_IN_BRACKETS: return add_line(self, record_text(record, 0), error);
    case CARDS_IN_A_COLUMN: return add_listed(self, record, error);
    case CARDS_BY_SYMBOL: return add_symbol(self, record, error);
    default: return add_cells(self, record, error);
    }
}

/* No two cards have the same number, though they may have the same first symbol. */
static bool most_rows_have_labels(const Records *top) {
    size_t labelled = 0, bullets = 0;
    Span before = {"", 0};
    for (size_t row = 0; row < top->count; row++) {
        const CardLabel label = card_label_of(record_text(&top->at[row], 0));
        if (!label.rest) continue;
        /* If the next cell starts the same way, that is how the symbols are named. */
        if (*label.rest && card_label_of(record_text(&top->at[row], 1)).rest) continue;
        const bool again = label.number.length == before.length &&
                           memcmp(label.number.start, before.start, before.length) == 0;
        bullets += label.number.length == 0;
        labelled += label.number.length > 0 && !again;
        before = label.number;
    }
    return 2 * labelled > top->count || (bullets > 1 && bullets + 1 >= top->count);
}

/* The column in which each card has all its symbols, after its number; or NO_COLUMN. */
static size_t packed_column(const Records *top) {
    if (top->count < 2) return NO_COLUMN;
    size_t column = NO_COLUMN;
    for (size_t row = 0; column == NO_COLUMN && row + 2 < top->count; row++)
        column = heading_column(&top->at[row], "symbols");
    for (size_t row = top->count - 2; row < top->count; row++) {
        const Record *record = &top->at[row];
        const char *first = record_text(record, 0), *rest = card_label_of(first).rest;
        const bool just_a_number =
            rest ? !*rest : is_digit(*first) || starts_with_any_case(first, "card ");
        const bool headed = column != NO_COLUMN;
        if (!headed && !(just_a_number && record->used == 2)) return NO_COLUMN;
        if (!strpbrk(record_text(record, headed ? column : 1), ",;| ")) return NO_COLUMN;
    }
    return column == NO_COLUMN ? 1 : column;
}

/* The judge finds a row by its number, so even one with no words must keep its place. */
static bool add_top_row(CardRows *self, size_t row, Error *error) {
    if (!add_cells(self, &self->file.top.at[row], error)) return false;
    if ((size_t)self->spread.rows > row) return true;
    return spread_add(&self->spread, span_of(""), error) && spread_end_row(&self->spread, error);
}

static bool find_form(CardRows *self, Error *error) {
    DataFile *file = &self->file;
    Reader *reader = &file->reader;
    reader->keeps_lines = !reader->delimiter_known && has_bracketed_lines(reader->input.rest.start);
    reader->json.bounded = true;
    file->owner = self;
    if (!data_start(file, &deck_files, error)) return false;
    self->form =
        reader->keeps_lines && !reader->is_json ? CARDS_IN_BRACKETS : form_of_records(file);
    self->in_cells = self->form == CARDS_IN_CELLS || self->form == CARDS_SPACED;
    self->rows_listed =
        !self->in_cells || (reader->is_json && reader->header_flag != HEADER_PRESENT);
    if (!self->in_cells) return heading_find(file, error);

    self->has_labels = most_rows_have_labels(&file->top);
    self->packed = packed_column(&file->top);
    for (size_t row = 0; row < file->top.count; row++)
        if (!add_top_row(self, row, error))
            return reader_fail_at(reader, file->top.at[row].line, error);
    if (!spread_square_up(&self->spread, error)) return FAIL_AT(error, "%s", reader->name);
    if (!heading_find(file, error)) return false;
    spread_free(&self->spread);
    return !file->header || add_cells(self, file->header, error);
}

static bool read_rows(CardRows *self, Error *error) {
    for (const Record *record = NULL; data_next(&self->file, &record, error);) {
        if (!record && self->depth > 0)
            return FAIL(error, "%s ends before its brackets are closed", self->file.reader.name);
        if (!record) return true;
        if (!check_one_deck(self, record, error) || !add_record(self, record, error))
            return reader_fail_at(&self->file.reader, record->line, error);
    }
    return false;
}

static void card_rows_free(CardRows *self) {
    spread_free(&self->spread);
    buffer_free(&self->deck);
    data_close(&self->file);
}

bool deck_label_parse(const char *label, int *order, PlaneKind *kind, Error *error) {
    char *end = NULL;
    const long number = strtol(label + strlen("deck_"), &end, 10);
    *kind = *end ? PLANE_HALL : PLANE_DESARGUESIAN;
    while (*end && *kind < PLANE_KINDS && !same_name(end + 1, plane_name(*kind))) ++*kind;
    if (number > MAX_FIELD || number < 2 || !prime_under((int)number) || *kind == PLANE_KINDS ||
        (*end && number != 9))
        return FAIL(error,
                    "no deck has the label %.80s; there is one for each prime power up to %d, as "
                    "in deck_007, and deck_009_hall, deck_009_dual_hall and deck_009_hughes",
                    label, MAX_FIELD);
    *order = (int)number;
    return true;
}

static bool read_label(Context *context, const char *label, Pile *pile, Verdict *verdict,
                       Error *error) {
    int order = 0;
    PlaneKind kind = PLANE_KINDS;
    if (!deck_label_parse(label, &order, &kind, error)) return false;
    AUTO(deck_free) Deck deck = {0};
    if (!plane_make(order, kind, &deck, error) || !pile_of_deck(pile, &deck, error)) return false;
    for (int symbol = 0; symbol < pile->symbols; symbol++) {
        char name[NUMBER_SIZE];
        if (lexicon_add(&pile->names, (Span){name, integer_format(symbol + 1, name)}, error) < 0)
            return false;
    }
    return pile_judge(context, pile, verdict, error);
}

static bool read_cards(ToolCall *call, CardRows *rows, Pile *pile, Verdict *verdict, Error *error) {
    const Reader *reader = &rows->file.reader;
    const LayoutHints hints = {.choice = option_choice(call->arguments, &layout_option),
                               .has_header = rows->in_cells && rows->file.header,
                               .header_sure = reader->header_flag != HEADER_UNKNOWN,
                               .rows_listed = rows->rows_listed,
                               .has_labels = rows->has_labels || rows->form == CARDS_BY_SYMBOL};
    AUTO(buffer_free) Buffer how = {0};
    if (rows->form == CARDS_SPACED && !reader->is_json)
        buffer_add_text(&how, ", separated by spaces");
    if (rows->form == CARDS_IN_CELLS && !reader->is_json)
        buffer_printf(&how, ", separated by %s", delimiter_name(reader->dialect.marks.delimiter));
    if (!layout_read(call->context, &rows->spread, hints, pile, verdict, &how, error)) return false;
    context_note(call->context, "read %s as %s card%s%s; --layout and --header override that",
                 reader->name, with_commas(pile->cards).text, plural(pile->cards),
                 buffer_text(&how));
    return true;
}

bool deck_is_label(const ToolCall *call, const char *word) {
    return !tool_word_is_file(call, word) && starts_with_any_case(word, "deck_") &&
           !strpbrk(word, ". \n,");
}

bool deck_read(ToolCall *call, const char *word, Pile *pile, Verdict *verdict, Error *error) {
    if (deck_is_label(call, word)) {
        tool_note_unused(call, &layout_option, "a deck's file");
        return read_label(call->context, word, pile, verdict, error);
    }
    if (!tool_word_is_file(call, word) && !strpbrk(word, "\n\r["))
        return FAIL(error,
                    call->from_sql ? "'%.80s' is neither a deck's label nor its text, with a card "
                                     "on each line; SQL reads no files"
                                   : "there is no file %.200s",
                    word);
    AUTO(card_rows_free) CardRows rows = {0};
    if (!tool_open_word(call, word, "the deck", &rows.file.reader, error)) return false;
    if (!find_form(&rows, error) || !read_rows(&rows, error)) return false;
    const char *name = rows.file.reader.name;
    if (rows.form == CARDS_BY_SYMBOL && !gather_symbols(&rows.spread, error))
        return FAIL_AT(error, "%s", name);
    if (!spread_square_up(&rows.spread, error)) return FAIL_AT(error, "%s", name);
    /* A row of dobble_decks has a label, and no cards. */
    if (rows.in_cells && rows.deck.length > 0 && rows.spread.rows == 2)
        return read_label(call->context, buffer_text(&rows.deck), pile, verdict, error);
    return read_cards(call, &rows, pile, verdict, error) || FAIL_AT(error, "%s", name);
}
