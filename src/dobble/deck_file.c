#include "ludex/dobble/deck_file.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/dobble/card_rows.h"
#include "ludex/dobble/layout.h"
#include "ludex/dobble/plane.h"

static bool name_by_number(Pile *pile, Error *error) {
    for (int symbol = 0; symbol < pile->symbols; symbol++) {
        char name[NUMBER_SIZE];
        if (lexicon_add(&pile->names, (Span){name, integer_format(symbol + 1, name)}, error) < 0)
            return false;
    }
    return true;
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

static bool read_label(const char *label, Pile *pile, Error *error) {
    int order = 0;
    PlaneKind kind = PLANE_KINDS;
    if (!deck_label_parse(label, &order, &kind, error)) return false;
    Deck deck = {0};
    const bool ok = plane_make(order, kind, &deck, error) && pile_of_deck(pile, &deck, error) &&
                    name_by_number(pile, error);
    deck_free(&deck);
    return ok;
}

typedef struct {
    const Spread *spread;
    const Body *body;
    bool folding;
    Lexicon keys;   /* a symbol's number is that of its key */
    int *symbol_of; /* by word, or in a matrix by column; from 1 */
} Dealer;

/* A symbol is called as it was first spelt. */
static int symbol_at(Dealer *dealer, Pile *pile, int row, int column, Error *error) {
    const Body *body = dealer->body;
    int *known = &dealer->symbol_of[body->ticks ? column : spread_at(dealer->spread, row, column)];
    if (*known > 0) return *known - 1;
    char number[NUMBER_SIZE];
    integer_format(column - body->left + 1, number);
    const char *text = body->named   ? spread_text(dealer->spread, body->top - 1, column)
                       : body->ticks ? ""
                                     : spread_text(dealer->spread, row, column);
    const Span name = span_of(*text ? text : number);
    const int symbol =
        (dealer->folding ? lexicon_add_folded : lexicon_add)(&dealer->keys, name, error);
    *known = symbol + 1;
    return symbol == pile->names.count ? lexicon_add(&pile->names, name, error) : symbol;
}

static int number_of(const Spread *spread, const Body *body, int row) {
    const char *text = body->numbered ? spread_text(spread, row, body->left - 1) : "",
               *digits = text + strcspn(text, "0123456789");
    const bool fits_int = *digits && strspn(digits, "0123456789") < 9;
    return fits_int ? (int)strtol(digits, NULL, 10) : row - body->top + 1;
}

static bool deal(const Spread *spread, const Body *body, bool folding, Pile *pile, Error *error) {
    Dealer dealer = {spread, body, folding,
                     .symbol_of = allocate((size_t)spread->words.count + 2 * (size_t)spread->width,
                                           sizeof(int), error)};
    bool ok = dealer.symbol_of != NULL;
    for (int row = body->top; ok && row < spread->rows; row++) {
        int *symbols = dealer.symbol_of + spread->words.count + spread->width, count = 0;
        for (int column = body->left; ok && column < spread->width; column++)
            if (body->ticks ? is_tick(spread_text(spread, row, column))
                            : spread_at(spread, row, column) != BLANK)
                ok = (symbols[count++] = symbol_at(&dealer, pile, row, column, error)) >= 0;
        ok = ok && (count == 0 ||
                    pile_add_card(pile, symbols, count, number_of(spread, body, row), error));
    }
    lexicon_free(&dealer.keys);
    free(dealer.symbol_of);
    return ok && (pile->cards > 0 || FAIL(error, "there are no cards in it")) &&
           pile_index(pile, error);
}

static bool deal_and_judge(Context *context, const Spread *spread, const Body *body, Pile *pile,
                           Verdict *verdict, Buffer *how, Error *error) {
    Pile exact = {0};
    Verdict exact_verdict = {0};
    bool ok = deal(spread, body, true, pile, error) && pile_judge(context, pile, verdict, error) &&
              (verdict->valid || deal(spread, body, false, &exact, error));
    if (ok && exact.symbols > pile->symbols)
        ok = pile_judge(context, &exact, &exact_verdict, error);
    if (ok && exact_verdict.valid) {
        buffer_add_text(how, "; capitals count, since only so is it valid");
        pile_free(pile);
        *pile = exact;
        *verdict = exact_verdict;
    } else {
        pile_free(&exact);
    }
    return ok;
}

static bool read_cards(ToolCall *call, CardRows *rows, Pile *pile, Verdict *verdict, Error *error) {
    const Reader *reader = &rows->file.reader;
    const bool in_cells = rows->form <= CARDS_SPACED;
    /* A row of dobble_decks has a label, and no cards. */
    if (in_cells && rows->deck.length > 0 && rows->spread.rows == 2)
        return read_label(buffer_text(&rows->deck), pile, error) &&
               pile_judge(call->context, pile, verdict, error);
    const LayoutHints hints = {.choice = option_choice(call->arguments, &layout_option),
                               .has_header = in_cells && rows->file.header,
                               .header_sure = reader->header_flag != HEADER_UNKNOWN,
                               .rows_listed = rows->rows_listed,
                               .has_labels = rows->has_labels};
    Body body;
    Buffer how = {0};
    if (in_cells && !reader->is_json)
        buffer_printf(&how, ", separated by %s",
                      rows->form == CARDS_SPACED ? "spaces"
                                                 : delimiter_name(reader->dialect.marks.delimiter));
    const bool ok = layout_find(&rows->spread, hints, &body, &how, error) &&
                    deal_and_judge(call->context, &rows->spread, &body, pile, verdict, &how, error);
    if (ok)
        context_note(call->context, "read %s as %s card%s%s; --layout and --header override that",
                     reader->name, with_commas(pile->cards).text, plural(pile->cards),
                     buffer_text(&how));
    buffer_free(&how);
    return ok || FAIL_AT(error, "%s", reader->name);
}

bool deck_read(ToolCall *call, const char *word, Pile *pile, Verdict *verdict, Error *error) {
    const bool is_file = tool_word_is_file(call, word);
    if (!is_file && starts_with_any_case(word, "deck_") && !strpbrk(word, ". \n,")) {
        tool_note_unused(call, &layout_option, "a deck's file");
        return read_label(word, pile, error) && pile_judge(call->context, pile, verdict, error);
    }
    if (!is_file && !strpbrk(word, "\n\r["))
        return FAIL(error,
                    call->from_sql ? "'%.80s' is neither a deck's label nor its text, with a card "
                                     "on each line; SQL reads no files"
                                   : "there is no file %.200s",
                    word);
    CardRows rows = {0};
    const bool ok = tool_open_word(call, word, "the deck", &rows.file.reader, error) &&
                    card_rows_read(&rows, error) && read_cards(call, &rows, pile, verdict, error);
    card_rows_free(&rows);
    return ok;
}
