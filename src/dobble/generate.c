#include "ludex/dobble/generate.h"

#include "ludex/dobble/best.h"

const Option max_order_option = {
    .name = "max-order",
    .kind = OPTION_INTEGER,
    .value = "Q",
    .preset = "32",
    .least = 2,
    .most = MAX_FIELD,
    .help = "make a deck for every prime power up to this",
};

bool plan_decks(const Arguments *arguments, Plan *plan, Error *error) {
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

/* Adds the card as a JSON array of symbols from 1. */
static void card_format(const Deck *deck, int card, Buffer *out) {
    int symbols[MAX_PER_CARD];
    for (int i = 0; i < deck->per_card; i++) symbols[i] = deck_card(deck, card)[i] + 1;
    buffer_add_list(out, symbols, deck->per_card);
}

/* The deck that is being stored. */
typedef struct {
    Store *store;
    int id, order;
    DeckLabel label;
    bool has_vectors; /* only a plane over a field has them */
    Deck deck;
    Buffer symbols, basis, vector;
} Writer;

static void writer_free(Writer *writer) {
    deck_free(&writer->deck);
    buffer_free(&writer->symbols);
    buffer_free(&writer->basis);
    buffer_free(&writer->vector);
}

static Cell vector_cell(Writer *writer, int symbol) {
    if (!writer->has_vectors) return cell_null();
    writer->vector.length = 0;
    buffer_add_list(&writer->vector, symbol_vector(writer->order, symbol).at, 3);
    return cell_buffer(&writer->vector);
}

static Cell basis_cell(Writer *writer, int card) {
    if (!writer->has_vectors) return cell_null();
    Triple basis[2];
    card_basis(writer->order, card, basis);
    writer->basis.length = 0;
    for (int i = 0; i < 2; i++) {
        buffer_add_char(&writer->basis, i == 0 ? '[' : ',');
        buffer_add_list(&writer->basis, basis[i].at, 3);
    }
    buffer_add_char(&writer->basis, ']');
    return cell_buffer(&writer->basis);
}

static bool store_card(Writer *writer, int card, Error *error) {
    const Cell id = cell_integer(writer->id), number = cell_integer(card + 1);
    writer->symbols.length = 0;
    card_format(&writer->deck, card, &writer->symbols);
    if (!STORE_ROW(writer->store, "dobble_card_rows", error, {"deck_id", id},
                   {"deck", cell_text(writer->label.text)}, {"card", number},
                   {"symbols", cell_buffer(&writer->symbols)}, {"basis", basis_cell(writer, card)}))
        return false;
    for (int i = 0; i < writer->deck.per_card; i++) {
        const int symbol = deck_card(&writer->deck, card)[i];
        if (!STORE_ROW(writer->store, "dobble_slot_rows", error, {"deck_id", id}, {"card", number},
                       {"symbol", cell_integer(symbol + 1)},
                       {"vector", vector_cell(writer, symbol)}))
            return false;
    }
    /* A plane has as many symbols as cards, so the symbol with this number is stored here too. */
    return STORE_ROW(writer->store, "dobble_symbol_rows", error, {"deck_id", id},
                     {"symbol", number}, {"vector", vector_cell(writer, card)});
}

static bool store_deck(Store *store, int id, int order, PlaneKind kind, Error *error) {
    const bool over_field = kind == PLANE_DESARGUESIAN;
    AUTO(writer_free)
    Writer writer = {store, id, order, plane_label(order, kind), .has_vectors = over_field};
    Deck *deck = &writer.deck;
    if (!plane_make(order, kind, deck, error)) return false;
    FiniteField field;
    field_init(&field, order);
    AUTO(buffer_free) Buffer polynomial = {0};
    field_polynomial(&field, &polynomial);
    if (!STORE_ROW(store, "dobble_deck_rows", error, {"deck_id", cell_integer(id)},
                   {"label", cell_text(writer.label.text)}, {"plane_order", cell_integer(order)},
                   {"plane", cell_text(plane_name(kind))},
                   {"per_card", cell_integer(deck->per_card)}, {"cards", cell_integer(deck->cards)},
                   {"symbols", cell_integer(deck->symbols)},
                   {"polynomial", over_field ? cell_buffer(&polynomial) : cell_null()}))
        return false;
    for (int card = 0; card < deck->cards; card++)
        if (!store_card(&writer, card, error)) return false;
    return buffer_check(&polynomial, error) && buffer_check(&writer.symbols, error) &&
           buffer_check(&writer.basis, error) && buffer_check(&writer.vector, error);
}

static bool store_best_deck(Store *store, Library *library, int per_card, int symbols,
                            Error *error) {
    Recipe recipe;
    AUTO(deck_free) Deck deck = {0};
    if (!recipe_find(library, per_card, symbols, &recipe, error)) return false;
    if (!recipe_make(library, per_card, recipe, &deck, error)) return false;
    AUTO(buffer_free) Buffer cards = {0};
    for (int card = 0; card < deck.cards; card++) {
        buffer_add_char(&cards, card ? ',' : '[');
        card_format(&deck, card, &cards);
    }
    buffer_add_char(&cards, ']');
    AUTO(buffer_free) Buffer method = {0};
    recipe_describe(per_card, recipe, &method);
    if (!buffer_check(&method, error) || !buffer_check(&cards, error)) return false;
    const int bound = cards_bound(per_card, symbols);
    return STORE_ROW(store, "dobble_best_rows", error, {"per_card", cell_integer(per_card)},
                     {"symbols", cell_integer(symbols)}, {"cards", cell_integer(deck.cards)},
                     {"upper_bound", cell_integer(bound)},
                     {"optimal", cell_integer(deck.cards == bound)},
                     {"symbols_used", cell_integer(deck.symbols)}, {"method", cell_buffer(&method)},
                     {"deck", cell_buffer(&cards)});
}

/* From the fewest symbols that make a deck to the number past which more do not help. */
static bool store_best(Store *store, Error *error) {
    AUTO(library_free) Library library = {0};
    for (int per_card = LEAST_PER_CARD; per_card <= LAST_LISTED_PER_CARD; per_card++) {
        Recipe largest;
        if (!recipe_find(&library, per_card, MAX_SYMBOLS, &largest, error)) return false;
        for (int symbols = least_symbols(per_card); symbols <= largest.symbols; symbols++)
            if (!store_best_deck(store, &library, per_card, symbols, error)) return false;
    }
    return true;
}

static bool store_status(Store *store, int order, Error *error) {
    static const char *const names[] = {"exists", "impossible", "open"};
    AUTO(buffer_free) Buffer reason = {0};
    order_explain(order, &reason);
    if (!buffer_check(&reason, error)) return false;
    return STORE_ROW(store, "dobble_order_rows", error, {"plane_order", cell_integer(order)},
                     {"status", cell_text(names[order_status(order)])},
                     {"reason", cell_buffer(&reason)});
}

bool generate_decks(Context *context, const Arguments *arguments, Store *store, Error *error) {
    const int last = (int)option_integer(arguments, &max_order_option);
    for (int order = 2, id = 0; order <= last; order++) {
        if (!prime_under(order)) continue;
        const double done = pow((double)order / last, 4);
        if (!context_progress(context, "making decks", done, error)) return false;
        for (PlaneKind kind = 0; kind < (order == 9 ? PLANE_KINDS : 1); kind++)
            if (!store_deck(store, ++id, order, kind, error)) return false;
    }
    for (int order = 2; order <= LAST_LISTED_ORDER; order++)
        if (!store_status(store, order, error)) return false;
    return store_best(store, error);
}
