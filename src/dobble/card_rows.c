#include "ludex/dobble/card_rows.h"

#include "ludex/base/memory.h"
#include "ludex/dobble/layout.h"

static const char openers[] = "[{(", closers[] = "]})", digits[] = "0123456789";

/* What stands before a card's symbols: "Card 3:", "Card 3", "Karte 3:", "3 -", "3." or "3)". */
typedef struct {
    Span word, number;
    const char *rest; /* NULL if the text has no such start */
} Label;

static Label label_of(const char *text) {
    Label label = {.word = span_trim((Span){text, strcspn(text, "0123456789:[{(,")})};
    const char *at = text + strcspn(text, "0123456789:[{(,");
    label.number = (Span){at, strspn(at, digits)};
    if (label.number.length == 0 || memchr(label.word.start, ' ', label.word.length)) return label;
    at += label.number.length;
    const char *mark = at + strspn(at, " \t");
    const bool card = span_is(label.word, "card") || span_is(label.word, "card#");
    const size_t mark_length =
        starts_with(mark, "\u2013") ? strlen("\u2013") : *mark && strchr("-.)=", *mark);
    const bool set_apart = mark[mark_length] == '\0' || is_space(mark[mark_length]);
    if (*mark == ':') label.rest = mark + 1;
    else if (mark_length > 0 && set_apart && (card || label.word.length == 0))
        label.rest = mark + mark_length;
    else if (card && mark > at) label.rest = mark;
    return label;
}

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
    const Label label = label_of(*text);
    if (!self->has_labels || !label.rest) return true;
    *text = label.rest;
    return add_label(self, label.word, label.number, error);
}

static bool add_words(CardRows *self, Span text, Error *error) {
    const bool commas = self->packed && strpbrk(text.start, ",;");
    for (Span word; span_next(&text, commas ? ",;" : " \t", &word);)
        if (!spread_add(&self->spread, span_trim(word), error)) return false;
    return true;
}

static bool add_cells(CardRows *self, const Record *record, Error *error) {
    const char *first = record_text(record, 0);
    if (!take_label(self, &first, error)) return false;
    const bool only_label = !*first && first != record_text(record, 0);
    for (size_t i = only_label; i < record->used; i++) {
        const Span text = i == 0 ? span_trim(span_of(first)) : record->fields[i].text;
        const bool several = self->form == CARDS_SPACED || (self->packed && i == 1);
        if (!(several ? add_words(self, text, error) : spread_add(&self->spread, text, error)))
            return false;
    }
    return spread_end_row(&self->spread, error);
}

/* Takes one symbol off a list. Where the list has no commas, spaces end a symbol. */
static bool take_symbol(CardRows *self, Span *rest, bool spaced, Error *error) {
    self->word.length = 0;
    if (json_take_string(rest, &self->word))
        return buffer_check(&self->word, error) &&
               spread_add(&self->spread, span_trim(buffer_span(&self->word)), error);
    const char *quote = *rest->start == '\'' ? strchr(rest->start + 1, '\'') : NULL;
    Span symbol = {rest->start, strcspn(rest->start, spaced ? "]}) \t" : "]},;")};
    if (quote) symbol.length = (size_t)(quote + 1 - rest->start);
    /* A parenthesis closes the list, unless the symbol opened it: "owl (grey)". */
    const char *close = quote || memchr(symbol.start, '(', symbol.length)
                            ? NULL
                            : memchr(symbol.start, ')', symbol.length);
    if (close) symbol.length = (size_t)(close - symbol.start);
    *rest = span_after(*rest, symbol.length);
    return spread_add(&self->spread,
                      quote ? (Span){symbol.start + 1, symbol.length - 2} : span_trim(symbol),
                      error);
}

/* [1,2,3] or {"tea pot", "owl"} is a card, and a list of those is a deck. */
static bool add_lists(CardRows *self, const char *text, Error *error) {
    bool spaced = false;
    for (Span rest = span_of(text); rest.length > 0;) {
        const char c = *rest.start;
        if (strchr(openers, c)) {
            self->depth++;
            spaced = strcspn(rest.start, ",;") > strcspn(rest.start, closers);
        } else if (strchr(closers, c)) {
            self->depth -= self->depth > 0;
            if (!spread_end_row(&self->spread, error)) return false;
        } else if (!strchr(",; \t\r\n", c)) {
            if (self->depth == 0)
                return FAIL(error, "'%.*s' stands outside the brackets of a card",
                            SPAN_SHOWN(rest));
            if (!take_symbol(self, &rest, spaced, error)) return false;
            continue;
        }
        rest = span_after(rest, 1);
    }
    return true;
}

/* Where the lists start on a line: at its start, or after a label or "deck ="; NULL if nowhere. */
static const char *lists_on(const char *line) {
    const char *start = line + strcspn(line, "[{(=\"\r\n");
    if (*start == '=') start++;
    else if (label_of(line).rest) start = label_of(line).rest;
    else start = line;
    start += strspn(start, " \t");
    return *start && strchr(openers, *start) ? start : NULL;
}

/* Whether any of the first lines is just a list. "(none)" and "[draft] My deck" are not. */
static bool has_bracketed_lines(const char *text) {
    enum { LINES = 40 };
    Span rest = span_of(text), line;
    for (int i = 0; i < LINES && span_next(&rest, "\r\n", &line); i++) {
        const char *start = lists_on(line.start), *end = line.start + line.length;
        if (!start || start >= end) continue;
        while (strchr(",; \t", end[-1])) end--;
        const char *close = start + strcspn(start, closers);
        const bool several = close < end && start + strcspn(start, ",; ") < close;
        if (end == start + 1 ||
            (several && strchr(closers, end[-1]) &&
             (*start != '(' || is_digit(start[1]) || memchr(start, ',', (size_t)(close - start)))))
            return true;
    }
    return false;
}

static bool add_line(CardRows *self, const char *line, Error *error) {
    const char *lists = lists_on(line);
    const bool labelled = lists && label_of(line).rest;
    if (lists && !labelled) line = lists;
    self->has_labels |= labelled;
    return take_label(self, &line, error) && add_lists(self, line, error);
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
    const Span number = record_field(record, heading_column(self->file.header, "card")).text;
    if (column == NO_COLUMN) return FAIL(error, "this row has no list in brackets, as others have");
    self->has_labels |= number.length > 0;
    return (number.length == 0 || add_label(self, span_of(""), number, error)) &&
           add_lists(self, record_text(record, column), error);
}

/* Each row is kept as a card's name and a symbol, until gather_symbols. */
static bool add_symbol(CardRows *self, const Record *record, Error *error) {
    const Span card = record_field(record, heading_column(self->file.header, "card")).text;
    const Span symbol = record_field(record, heading_column(self->file.header, "symbol")).text;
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
    for (size_t i = 0; header && i < header->used; i++)
        symbols += starts_with_any_case(record_text(header, i), "symbol");
    return symbols == 1 && heading_column(header, "card") != NO_COLUMN &&
           heading_column(header, "symbol") != NO_COLUMN;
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
    case CARDS_IN_BRACKETS:
        return lists_on(record_text(record, 0)) && has_bracketed_lines(record_text(record, 0))
                   ? ROW_DATA
                   : ROW_TITLE;
    case CARDS_BY_SYMBOL: return is_by_symbol(record) ? ROW_HEADER : ROW_TITLE;
    case CARDS_IN_A_COLUMN:
        if (list_column(record, NULL) != NO_COLUMN) return ROW_DATA;
        return list_column(record + 1, NULL) != NO_COLUMN ? ROW_HEADER : ROW_TITLE;
    default:
        return self->rows_listed
                   ? ROW_DATA
                   : layout_judge(&self->spread, (int)row, self->form == CARDS_SPACED);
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

static bool find_cards(CardRows *self, Error *error) {
    DataFile *file = &self->file;
    Reader *reader = &file->reader;
    const bool brackets =
        !reader->delimiter_known && has_bracketed_lines(reader->window.rest.start);
    reader->json.bounded = true;
    file->judge = judge_row;
    file->comments = COMMENTS_SPACED;
    if (!(brackets ? reader_keep_lines : reader_find_dialect)(reader, error) ||
        !heading_read_top(file, error))
        return false;
    self->form = brackets && !reader->is_json ? CARDS_IN_BRACKETS : form_of_records(file);
    self->rows_listed =
        self->form > CARDS_SPACED || (reader->is_json && reader->header_flag != HEADER_PRESENT);
    if (self->form > CARDS_SPACED) return heading_find(file, error);

    /* One row may start like a label by chance; the last two do not. */
    self->has_labels = self->packed = true;
    for (size_t row = file->top.count > 2 ? file->top.count - 2 : 0; row < file->top.count; row++) {
        const Record *record = &file->top.at[row];
        const char *first = record_text(record, 0), *rest = label_of(first).rest;
        const bool just_a_number =
            rest ? !*rest : is_digit(*first) || starts_with_any_case(first, "card ");
        self->has_labels &= rest != NULL;
        self->packed &=
            just_a_number && record->used == 2 && strpbrk(record_text(record, 1), ",; ");
    }
    bool ok = true;
    for (size_t row = 0; ok && row < file->top.count; row++)
        ok = add_cells(self, &file->top.at[row], error) ||
             reader_fail_at(reader, file->top.at[row].line, error);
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
