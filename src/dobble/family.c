#include "ludex/dobble/family.h"

#include "ludex/dobble/best.h"
#include "ludex/dobble/deck_file.h"
#include "ludex/dobble/options.h"
#include "ludex/dobble/verify.h"

#include <stdio.h>

static bool plan_decks(const Arguments *arguments, Plan *plan, Error *error) {
    enum { BYTES_PER_SLOT = 42 };
    const int last = (int)option_integer(arguments, &max_order_option);
    for (int order = 2; order <= last; order++)
        if (prime_under(order)) plan->bytes += plane_size(order) * (order + 7.0) * BYTES_PER_SLOT;
    buffer_printf(&plan->completeness,
                  "The deck over GF(q) for every prime power q up to %d%s. The best decks known "
                  "for 3 to 10 symbols a card.",
                  last,
                  last < 9
                      ? ", which is the only plane of its order"
                      : ", and all four planes of order 9; larger orders have other planes too");
    return buffer_check(&plan->completeness, error);
}

typedef struct {
    Sink *decks, *cards, *symbols, *slots;
    char label[64]; /* of the deck being stored */
    Buffer text, other_text;
} Tables;

/* `field` is NULL for a plane that has no vectors. */
static Cell vector_cell(Tables *tables, const FiniteField *field, int symbol) {
    if (!field) return cell_null();
    tables->other_text.length = 0;
    buffer_add_list(&tables->other_text, symbol_vector(field->order, symbol).at, 3);
    return cell_buffer(&tables->other_text);
}

static bool store_card(Tables *tables, const Deck *deck, int card, const FiniteField *field,
                       Error *error) {
    const Cell id = cell_integer(tables->decks->rows), label = cell_text(tables->label),
               number = cell_integer(card + 1);
    Buffer *text = &tables->text, *algebra = &tables->other_text;
    text->length = algebra->length = 0;
    card_format(deck, card, text);
    if (field) {
        Triple basis[2];
        card_basis(field->order, card, basis);
        for (int i = 0; i < 2; i++) {
            buffer_add_char(algebra, i == 0 ? '[' : ',');
            buffer_add_list(algebra, basis[i].at, 3);
        }
        buffer_add_char(algebra, ']');
    }
    if (!SINK_ROW(tables->cards, error, id, label, number, cell_buffer(text),
                  field ? cell_buffer(algebra) : cell_null()))
        return false;
    for (int i = 0; i < deck->per_card; i++) {
        const int symbol = deck_card(deck, card)[i];
        if (!SINK_ROW(tables->slots, error, id, number, cell_integer(symbol + 1),
                      vector_cell(tables, field, symbol)))
            return false;
    }
    /* A plane has as many symbols as cards, so the symbol with this number is stored here too. */
    return SINK_ROW(tables->symbols, error, id, number, vector_cell(tables, field, card));
}

static bool store_deck(Tables *tables, const Deck *deck, const char *plane,
                       const FiniteField *field, Error *error) {
    const int order = deck->per_card - 1;
    snprintf(tables->label, sizeof tables->label, "deck_%03d%s%s", order, field ? "" : "_",
             field ? "" : plane);
    tables->text.length = 0;
    if (field) field_polynomial(field, &tables->text);
    bool ok =
        SINK_ROW(tables->decks, error, cell_integer(tables->decks->rows + 1),
                 cell_text(tables->label), cell_integer(order), cell_text(plane),
                 cell_integer(deck->per_card), cell_integer(deck->cards),
                 cell_integer(deck->symbols), field ? cell_buffer(&tables->text) : cell_null());
    for (int card = 0; ok && card < deck->cards; card++)
        ok = store_card(tables, deck, card, field, error);
    return ok && buffer_check(&tables->text, error) && buffer_check(&tables->other_text, error);
}

static bool store_order(Tables *tables, int order, Error *error) {
    FiniteField field;
    field_init(&field, order);
    Deck deck;
    bool ok = true;
    for (PlaneKind kind = 0; ok && kind < (order == 9 ? PLANE_KINDS : 1); kind++) {
        ok = plane_make(order, kind, &deck, error) &&
             store_deck(tables, &deck, plane_name(kind), kind == PLANE_DESARGUESIAN ? &field : NULL,
                        error);
        deck_free(&deck);
    }
    return ok;
}

static bool store_best_deck(Library *library, int per_card, int symbols, Sink *rows, Error *error) {
    Recipe recipe;
    Deck deck = {0};
    Buffer method = {0}, cards = {0};
    bool ok = recipe_find(library, per_card, symbols, &recipe, error) &&
              recipe_make(library, per_card, recipe, &deck, error);
    for (int card = 0; ok && card < deck.cards; card++) {
        buffer_add_char(&cards, card ? ',' : '[');
        card_format(&deck, card, &cards);
    }
    buffer_add_char(&cards, ']');
    if (ok) recipe_describe(per_card, recipe, &method);
    const int bound = cards_bound(per_card, symbols);
    ok = ok && buffer_check(&method, error) && buffer_check(&cards, error) &&
         SINK_ROW(rows, error, cell_integer(per_card), cell_integer(symbols),
                  cell_integer(deck.cards), cell_integer(bound), cell_integer(deck.cards == bound),
                  cell_integer(deck.symbols), cell_buffer(&method), cell_buffer(&cards));
    buffer_free(&method);
    buffer_free(&cards);
    deck_free(&deck);
    return ok;
}

/* From the fewest symbols that make a deck to the number past which more do not help. */
static bool store_best(Store *store, Error *error) {
    Sink *rows = store->table(store, "dobble_best_rows", error);
    Library library = {0};
    bool ok = rows != NULL;
    for (int per_card = LEAST_PER_CARD; ok && per_card <= LAST_LISTED_PER_CARD; per_card++) {
        Recipe largest;
        ok = recipe_find(&library, per_card, MAX_SYMBOLS, &largest, error);
        for (int symbols = least_symbols(per_card); ok && symbols <= largest.symbols; symbols++)
            ok = store_best_deck(&library, per_card, symbols, rows, error);
    }
    library_free(&library);
    return ok;
}

static bool store_statuses(Store *store, Buffer *reason, Error *error) {
    static const char *const names[] = {"exists", "impossible", "open"};
    Sink *rows = store->table(store, "dobble_order_rows", error);
    bool ok = rows != NULL;
    for (int order = 2; ok && order <= LAST_LISTED_ORDER; order++) {
        reason->length = 0;
        order_explain(order, reason);
        ok = buffer_check(reason, error) &&
             SINK_ROW(rows, error, cell_integer(order), cell_text(names[order_status(order)]),
                      cell_buffer(reason));
    }
    return ok;
}

static bool generate_decks(Context *context, const Arguments *arguments, Store *store,
                           Error *error) {
    const int last = (int)option_integer(arguments, &max_order_option);
    Tables tables = {0};
    bool ok = (tables.decks = store->table(store, "dobble_deck_rows", error)) &&
              (tables.cards = store->table(store, "dobble_card_rows", error)) &&
              (tables.symbols = store->table(store, "dobble_symbol_rows", error)) &&
              (tables.slots = store->table(store, "dobble_slot_rows", error));
    for (int order = 2; ok && order <= last; order++)
        ok = !prime_under(order) ||
             (context_progress(context, "making decks", pow((double)order / last, 4), error) &&
              store_order(&tables, order, error));
    ok = ok && store_statuses(store, &tables.text, error) && store_best(store, error);
    buffer_free(&tables.text);
    buffer_free(&tables.other_text);
    return ok;
}

static const Link links[] = {
    {"dobble_decks", "plane_order", "dobble_orders", "plane_order"},
    {"dobble_cards", "deck", "dobble_decks", "label"},
    {"dobble_symbols", "deck", "dobble_decks", "label"},
    {"dobble_symbols", "deck", "dobble_cards", "deck"},
    {"dobble_symbols", "card", "dobble_cards", "card"},
    {"dobble_best", "per_card", "dobble_orders", "per_card"},
    {0},
};

static bool read_label(const char *text, LabelFacts *facts, Error *error) {
    int order = 0;
    PlaneKind kind = PLANE_KINDS;
    if (!deck_label_parse(text, &order, &kind, error)) return false;
    buffer_printf(&facts->label, "deck_%03d", order);
    if (kind != PLANE_DESARGUESIAN) buffer_printf(&facts->label, "_%s", plane_name(kind));
    widen_option(&max_order_option, order, &facts->options);
    buffer_printf(&facts->command, "dobble check %s", buffer_text(&facts->label));
    return true;
}

static const Start starts[] = {
    {"The usual deck, with eight symbols a card", "show deck_007"},
    {"Make cards from your own words", "dobble deck"},
    {"What 40 pictures would allow", "dobble options --symbols 40"},
    {0},
};

const Family dobble_family = {
    .name = "dobble",
    .summary = "Decks in which any two cards share exactly one symbol",
    .definition =
        "Every card has the same number of symbols, and any two cards share exactly one. "
        "A full deck is a projective plane of order q: q^2 + q + 1 cards and symbols, and "
        "q + 1 symbols on a card. Over the field GF(q), symbols are the 1-dimensional "
        "subspaces of GF(q)^3 and cards the 2-dimensional ones.",
    .checked_against =
        "Every pair of cards; each symbol's vector against its card's basis, by "
        "long multiplication; the orders by Fermat's theorem on sums of two squares.",
    .version = 3,
    .options = OPTIONS(&max_order_option),
    .mentions = (const Mention[]){{"deck_", "dobble_decks", "label"}, {0}},
    .links = links,
    .starts = starts,
    .emblem = "draw deck --per-card 6 --cards 2",
    .tools = dobble_tools,
    .read_label = read_label,
    .plan = plan_decks,
    .generate = generate_decks,
    .verify = dobble_verify,
};
