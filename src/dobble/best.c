/* b cards of k symbols need b k symbols, less one for each time that a symbol is used again. So a
 * good deck is a set of cards with much reuse, whatever k is: symbols used once can be added to pad
 * the cards out, or dropped. The sets tried are
 *
 *   - k + 1 cards or fewer, with a symbol for each pair, which cannot be bettered;
 *   - what is left of a plane as its rarest symbol is deleted with its cards, again and again;
 *   - a few decks found by longer searches, which are kept as data and checked when used. */
#include "ludex/dobble/best.h"

#include "ludex/base/embedded.h"
#include "ludex/base/memory.h"
#include "ludex/dobble/pile.h"

enum { LARGEST_THINNED = 16 }; /* larger planes are only padded, never thinned to smaller cards */

/* Indexed by how many cards are left. */
typedef struct Chain {
    int card;   /* the one to go next */
    int reuse;  /* slots, less different symbols */
    int shared; /* the most symbols on one card that are on others too */
} Chain;

int cards_bound(int per_card, int symbols) {
    if (per_card == 7 && symbols >= 40 && symbols <= 43) return 25; /* proved by Gao, 2016 */
    int64_t cards = plane_size(per_card - 1) < symbols ? plane_size(per_card - 1) : symbols;
    /* Pairs of cards are fewest when the symbols are used as evenly as they can be. */
    for (;; cards--) {
        const int64_t uses = cards * per_card / symbols, extra = cards * per_card % symbols;
        if (symbols * uses * (uses - 1) + 2 * extra * uses <= cards * (cards - 1))
            return (int)cards;
    }
}

typedef struct {
    const Pile *plane;
    int *uses;    /* by symbol */
    int *singles; /* by card: its symbols that no other card has, or -1 once it is gone */
    int reuse;
} Thinning;

static void give_up(Thinning *state, int card) {
    const Pile *plane = state->plane;
    state->singles[card] = -1;
    for (int slot = 0; slot < pile_size(plane, card); slot++) {
        const int symbol = pile_card(plane, card)[slot], *holders = pile_holders(plane, symbol);
        state->reuse -= --state->uses[symbol] > 0;
        if (state->uses[symbol] != 1) continue;
        for (int i = 0; i < pile_uses(plane, symbol); i++)
            if (state->singles[holders[i]] >= 0) state->singles[holders[i]]++;
    }
}

/* Gives up the cards of the rarest symbol, those with the most symbols to themselves first. */
static void follow_chain(Thinning *state, Chain *chain) {
    const Pile *plane = state->plane;
    const int size = plane->cards, per_card = pile_size(plane, 0);
    for (int symbol = 0; symbol < size; symbol++) state->uses[symbol] = per_card;
    state->reuse = size * (per_card - 1);
    for (int left = size, rarest = 0; left > 0; left--) {
        const bool emptied = state->uses[rarest] == 0;
        for (int symbol = 0; emptied && symbol < size; symbol++)
            if (state->uses[symbol] > 0 &&
                (state->uses[rarest] == 0 || state->uses[symbol] < state->uses[rarest]))
                rarest = symbol;
        const int *holders = pile_holders(plane, rarest);
        int going = holders[0], fewest = per_card <= LARGEST_THINNED + 1 ? per_card : 0;
        for (int i = 1; i < per_card; i++)
            if (state->singles[holders[i]] > state->singles[going]) going = holders[i];
        for (int card = 0; fewest > 0 && card < size; card++)
            if (state->singles[card] >= 0 && state->singles[card] < fewest)
                fewest = state->singles[card];
        chain[left] = (Chain){going, state->reuse, per_card - fewest};
        give_up(state, going);
    }
}

static const Chain *chain_of(Library *library, int order, Error *error) {
    if (library->chains[order]) return library->chains[order];
    const size_t size = (size_t)plane_size(order);
    AUTO(deck_free) Deck deck = {0};
    AUTO(pile_free) Pile plane = {0};
    if (!plane_make(order, PLANE_DESARGUESIAN, &deck, error)) return NULL;
    if (!pile_of_deck(&plane, &deck, error)) return NULL;
    AUTO(free_pointer) int *counts = allocate(2 * size, sizeof(int), error);
    if (!counts || !(library->chains[order] = allocate(size + 1, sizeof(Chain), error)))
        return NULL;
    Thinning state = {.plane = &plane, .uses = counts, .singles = counts + size};
    follow_chain(&state, library->chains[order]);
    return library->chains[order];
}

static void consider(Recipe *best, Recipe other, int symbols) {
    if (other.symbols > symbols || other.cards < best->cards) return;
    if (other.cards > best->cards || other.symbols < best->symbols) *best = other;
}

/* A line has per_card, cards and symbols, and then the deck. */
static void consider_kept(Recipe *best, int per_card, int symbols) {
    for (Span rest = span_of(embedded_text("data/dobble_decks.txt")), line;
         span_next(&rest, "\n", &line);) {
        char *end = NULL;
        if (strtol(line.start, &end, 10) != per_card) continue;
        const int cards = (int)strtol(end, &end, 10), used = (int)strtol(end, &end, 10);
        consider(best, (Recipe){cards, used, METHOD_KEPT, 0, end}, symbols);
    }
}

bool recipe_find(Library *library, int per_card, int symbols, Recipe *recipe, Error *error) {
    const int size = plane_size(per_card - 1);
    *recipe = (Recipe){0};
    if (symbols >= size && prime_under(per_card - 1)) {
        *recipe = (Recipe){size, size, METHOD_PLANE, per_card - 1, NULL};
        return true;
    }
    for (int cards = 3; cards <= per_card + 1; cards++)
        consider(recipe,
                 (Recipe){.cards = cards, .symbols = cards * per_card - cards * (cards - 1) / 2},
                 symbols);
    if (recipe->cards <= per_card) return true;
    for (int order = per_card <= LARGEST_THINNED ? LARGEST_THINNED : per_card - 1;
         plane_size(order) >= recipe->cards && order >= 2; order--) {
        if (!prime_under(order)) continue;
        const Chain *chain = chain_of(library, order, error);
        if (!chain) return false;
        for (int cards = recipe->cards; cards <= plane_size(order); cards++) {
            if (chain[cards].shared > per_card || chain[cards].reuse < cards) continue;
            const int used = cards * per_card - chain[cards].reuse;
            consider(recipe, (Recipe){cards, used, METHOD_PLANE, order, NULL}, symbols);
        }
    }
    consider_kept(recipe, per_card, symbols);
    return true;
}

static void fill_pairs(const Deck *deck) {
    int next = 0;
    for (int card = 0; card < deck->cards; card++)
        for (int slot = 0; slot < deck->per_card; slot++)
            deck_card(deck, card)[slot] = slot < card ? deck_card(deck, slot)[card - 1] : next++;
}

/* Each card keeps the symbols that it shares, and gets new ones for the rest. */
static bool fill_from_plane(Library *library, int order, const Deck *deck, Error *error) {
    const Chain *chain = chain_of(library, order, error);
    AUTO(deck_free) Deck plane = {0};
    if (!chain || !plane_make(order, PLANE_DESARGUESIAN, &plane, error)) return false;
    AUTO(free_pointer) int *uses = allocate(2 * (size_t)plane.symbols, sizeof(int), error);
    if (!uses) return false;
    for (int card = 0; card < deck->cards; card++)
        for (int i = 0; i < plane.per_card; i++) uses[deck_card(&plane, chain[1 + card].card)[i]]++;
    int *numbers = uses + plane.symbols; /* each symbol's in the deck, from 1 */
    for (int card = 0, next = 0; card < deck->cards; card++) {
        int *slots = deck_card(deck, card), filled = 0;
        for (int i = 0; i < plane.per_card; i++) {
            const int symbol = deck_card(&plane, chain[1 + card].card)[i];
            if (uses[symbol] > 1 && numbers[symbol] == 0) numbers[symbol] = ++next;
            if (uses[symbol] > 1) slots[filled++] = numbers[symbol] - 1;
        }
        while (filled < deck->per_card) slots[filled++] = next++;
    }
    return true;
}

static bool fill_from_data(const char *text, const Deck *deck, Error *error) {
    static const char invalid[] = "internal fault: a deck in data/dobble_decks.txt is not valid";
    for (int i = 0; i < deck->cards * deck->per_card; i++) {
        char *end = NULL;
        deck->slots[i] = (int)strtol(text + (*text == ','), &end, 10) - 1;
        if (deck->slots[i] < 0 || deck->slots[i] >= deck->symbols) return FAIL(error, invalid);
        text = end;
    }
    AUTO(pile_free) Pile pile = {0};
    if (!pile_of_deck(&pile, deck, error)) return false;
    Verdict verdict;
    Context context;
    context_init(&context);
    if (!pile_judge(&context, &pile, &verdict, error)) return false;
    return verdict.valid || FAIL(error, invalid);
}

bool recipe_make(Library *library, int per_card, Recipe recipe, Deck *deck, Error *error) {
    if (recipe.cards == plane_size(per_card - 1) && recipe.method == METHOD_PLANE)
        return plane_make(recipe.order, PLANE_DESARGUESIAN, deck, error);
    if (!deck_init(deck, recipe.cards, per_card, recipe.symbols, error)) return false;
    if (recipe.method == METHOD_PAIRS) fill_pairs(deck);
    if (recipe.method == METHOD_PLANE && !fill_from_plane(library, recipe.order, deck, error))
        return false;
    if (recipe.method == METHOD_KEPT && !fill_from_data(recipe.kept, deck, error)) return false;
    deck_sort(deck);
    return true;
}

void recipe_describe(int per_card, Recipe recipe, Buffer *out) {
    if (recipe.method != METHOD_PLANE) {
        buffer_add_text(out, recipe.method == METHOD_PAIRS ? "a symbol for each pair of cards"
                                                           : "found by search and kept");
        return;
    }
    if (recipe.cards < plane_size(recipe.order)) buffer_add_text(out, "part of ");
    buffer_printf(out, "the plane of order %d", recipe.order);
    if (recipe.order + 1 < per_card) buffer_add_text(out, ", padded");
    if (recipe.order + 1 > per_card) buffer_add_text(out, ", thinned");
}

void library_free(Library *library) {
    for (int order = 0; order <= MAX_FIELD; order++) free(library->chains[order]);
}
