#include "ludex/dobble/card_rows.h"

#include "ludex/base/memory.h"
#include "ludex/dobble/card_text.h"
#include "ludex/dobble/layout.h"

static const char card_headings[] = "card card_id card_no card_number";
static const char symbol_headings[] = "symbol symbol_id picture image";

/* Every label becomes "card 3", but for "Symbol 3:", which starts a row when the cards are columns.
 */
static bool add_label(CardRows *self, Span word, Span number, Error *error) {
    self->word.length = 0;
    buffer_printf(&self->word, "%s %.*s", span_is(word, "symbol") ? "symbol" : "card",
                  SPAN_SHOWN(number));
    return buffer_check(&self->word, error) &&
           spread_add(&self->spread, buffer_span(&self->word), error);
}

static bool take_label(CardRows *self, const char **text, Error *error) {
    const CardLabel label = card_label_of(*text);
    if (!self->has_labels || !label.rest) return true;
    *text = label.rest;
    return label.number.length == 0 || add_label(self, label.word, label.number, error);
}

static bool add_words(CardRows *self, Span text, const char *separators, Error *error) {
    for (Span word; span_next(&text, separators, &word);)
        if (!spread_add(&self->spread, span_trim(word), error)) return false;
    return true;
}

static bool add_cells(CardRows *self, const Record *record, Error *error) {
    const char *first = record_text(record, 0);
    if (!take_label(self, &first, error)) return false;
    const bool only_label = !*first && first != record_text(record, 0);
    for (size_t i = only_label; i < record->used; i++) {
        const Span text = i == 0 ? span_trim(span_of(first)) : record->fields[i].text;
        bool ok = true;
        if (i == self->packed)
            ok = add_words(self, text, strpbrk(text.start, ",;|") ? ",;|" : " ", error);
        else if (self->form == CARDS_SPACED) ok = add_words(self, text, " \t", error);
        else if (self->packed == NO_COLUMN || i == 0) ok = spread_add(&self->spread, text, error);
        if (!ok) return false;
    }
    return spread_end_row(&self->spread, error);
}

static bool add_line(CardRows *self, const char *line, Error *error) {
    const char *lists = self->depth > 0 && !card_label_of(line).rest ? NULL : lists_on(line);
    const Span number = lists ? card_label_of(line).number : (Span){0};
    const bool numbered = number.length > 0 && number.start < lists &&
                          !memchr(line, '=', (size_t)(number.start - line));
    self->has_labels |= numbered;
    return (!numbered || add_label(self, span_of(""), number, error)) &&
           lists_add(&self->spread, lists ? lists : line, &self->depth, error);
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
    const Span number = record_field(record, heading_column(self->file.header, card_headings)).text;
    if (column == NO_COLUMN) return FAIL(error, "this row has no list in brackets, as others have");
    self->has_labels |= number.length > 0;
    if (number.length > 0 && !add_label(self, span_of(""), number, error)) return false;

    /* One JSON object may have all the cards under one key, or a key for each. */
    const bool whole_deck =
        self->file.reader.is_json && self->file.top.count == 2 && number.length == 0;
    for (size_t i = 0; whole_deck && i < record->used; i++)
        if (starts_with(record_text(record, i), "[["))
            return lists_add(&self->spread, record_text(record, i), &self->depth, error);
    for (size_t i = 0; i < record->used; i++)
        if ((whole_deck ? *record_text(record, i) == '[' : i == column) &&
            !lists_add(&self->spread, record_text(record, i), &self->depth, error))
            return false;
    return true;
}

/* Each row is kept as a card's name and a symbol, until gather_symbols. */
static bool add_symbol(CardRows *self, const Record *record, Error *error) {
    const Span card = record_field(record, heading_column(self->file.header, card_headings)).text;
    const Span symbol =
        record_field(record, heading_column(self->file.header, symbol_headings)).text;
    if (card.length == 0 || symbol.length == 0)
        return FAIL(error, "this row lacks its card or its symbol");
    return add_label(self, span_of(""), card, error) && spread_add(&self->spread, symbol, error);
}

/* Makes a row for each card, in the order in which the cards first came. */
static bool gather_symbols(Spread *spread, Error *error) {
    const Spread pairs = *spread;
    const size_t count = pairs.count / 2;
    /* For each pair, the next with the same card; for each word, the first with that card. From 1.
     */
    size_t *next = allocate(count + (size_t)pairs.words.count, sizeof(size_t), error);
    if (!next) return false;
    size_t *first = next + count;
    for (size_t pair = count; pair-- > 0;) {
        next[pair] = first[pairs.cells[2 * pair]];
        first[pairs.cells[2 * pair]] = pair + 1;
    }
    *spread = (Spread){0};
    bool ok = true;
    for (int card = 0; ok && card < pairs.words.count; card++) {
        ok = first[card] == 0 || spread_add(spread, lexicon_word(&pairs.words, card), error);
        for (size_t pair = first[card]; ok && pair > 0; pair = next[pair - 1])
            ok = spread_add(spread, lexicon_word(&pairs.words, pairs.cells[2 * pair - 1]), error);
        ok = ok && spread_end_row(spread, error);
    }
    free(next);
    spread_free(&(Spread){.cells = pairs.cells, .words = pairs.words});
    return ok;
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
static RowKind judge_row(DataFile *file, size_t row) {
    CardRows *self = (CardRows *)file;
    const Record *record = &file->top.at[row];
    switch (self->form) {
    case CARDS_IN_BRACKETS: return lists_on(record_text(record, 0)) ? ROW_DATA : ROW_TITLE;
    case CARDS_BY_SYMBOL: return is_by_symbol(record) ? ROW_HEADER : ROW_TITLE;
    case CARDS_IN_A_COLUMN:
        if (list_column(record, NULL) != NO_COLUMN) return ROW_DATA;
        return list_column(record + 1, NULL) != NO_COLUMN ? ROW_HEADER : ROW_TITLE;
    default:
        return self->rows_listed ? ROW_DATA
                                 : layout_judge(&self->spread, (int)row, self->form == CARDS_SPACED,
                                                heading_is_set_apart(file, row));
    }
}

static bool check_one_deck(CardRows *self, const Record *record, Error *error) {
    const char *label = record_text(record, heading_column(self->file.header, "deck label"));
    if (!starts_with(label, "deck_")) return true;
    if (self->deck.length == 0) buffer_add_text(&self->deck, label);
    return same_text(label, buffer_text(&self->deck)) ||
           FAIL(error, "this row is of %.40s, and those above of %.40s; give one deck at a time",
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
        if (!label.rest || (top->at[row].used > 1 && *label.rest &&
                            card_label_of(record_text(&top->at[row], 1)).rest))
            continue;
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

static bool find_cards(CardRows *self, Error *error) {
    DataFile *file = &self->file;
    Reader *reader = &file->reader;
    const bool brackets =
        !reader->delimiter_known && has_bracketed_lines(reader->window.rest.start);
    reader->json.bounded = reader->takes_brackets = true;
    file->judge = judge_row;
    file->comments = COMMENTS_SPACED;
    if (!(brackets ? reader_keep_lines : reader_find_dialect)(reader, error) ||
        !heading_read_top(file, error))
        return false;
    self->form = brackets && !reader->is_json ? CARDS_IN_BRACKETS : form_of_records(file);
    self->rows_listed =
        self->form > CARDS_SPACED || (reader->is_json && reader->header_flag != HEADER_PRESENT);
    if (self->form > CARDS_SPACED) return heading_find(file, error);

    self->has_labels = most_rows_have_labels(&file->top);
    self->packed = packed_column(&file->top);
    bool ok = true;
    for (size_t row = 0; ok && row < file->top.count; row++)
        ok = add_top_row(self, row, error) || reader_fail_at(reader, file->top.at[row].line, error);
    ok = ok && (spread_square_up(&self->spread, error) || FAIL_AT(error, "%s", reader->name)) &&
         heading_find(file, error);
    spread_free(&self->spread);
    return ok && (!file->header || add_cells(self, file->header, error));
}

bool card_rows_read(CardRows *self, Error *error) {
    Reader *reader = &self->file.reader;
    const Record *record = NULL;
    bool ok = find_cards(self, error);
    while (ok && (ok = data_next(&self->file, &record, error)) && record)
        ok = (check_one_deck(self, record, error) && add_record(self, record, error)) ||
             reader_fail_at(reader, record->line, error);
    if (!ok) return false;
    if (self->depth > 0) return FAIL(error, "%s ends before its brackets are closed", reader->name);
    self->has_labels |= self->form == CARDS_BY_SYMBOL;
    return ((self->form != CARDS_BY_SYMBOL || gather_symbols(&self->spread, error)) &&
            spread_square_up(&self->spread, error)) ||
           FAIL_AT(error, "%s", reader->name);
}

void card_rows_free(CardRows *self) {
    spread_free(&self->spread);
    buffer_free(&self->deck);
    buffer_free(&self->word);
    data_close(&self->file);
}
