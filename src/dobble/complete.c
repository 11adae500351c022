/* In a plane any two symbols are on one card. So take two that are not yet together, the two with
 * the fewest possible companions, and try each way to make their card: it must have one symbol of
 * every card so far, and no two that have been together. Going back when a choice leads nowhere
 * weeds out the false cards. Symbols that are on no card yet are all alike, so they only ever fill
 * a card up, in order. */
#include "ludex/dobble/pile.h"

#include "ludex/base/memory.h"
#include "ludex/dobble/plane.h"

enum { WORD = 64 };
enum { THOROUGH = 400 }; /* up to so many symbols, every pair is looked at */
enum { MEETS_ALL = -1, DEAD_END = -2 };

typedef struct {
    Context *context;
    FullDecks *full;
    Deck deck;       /* of the plane's size, filled up to `cards` */
    int cards, used; /* symbols from `used` on are on no card */
    size_t words;
    uint64_t *apart;      /* for each symbol, those that it has not been with */
    uint64_t *candidates; /* for each slot to be filled, the symbols that could go in it */
    int *holders, *uses;  /* per_card places for each symbol */
    int *options;         /* for each card: scratch */
    int first_missing;
    double budget;
    bool stopped;
    Error *error;
    bool failed;
} Search;

static uint64_t *apart_from(const Search *search, int symbol) {
    return search->apart + (size_t)symbol * search->words;
}
static bool has_bit(const uint64_t *bits, int bit) { return bits[bit / WORD] >> (bit % WORD) & 1; }
static void flip_bit(uint64_t *bits, int bit) { bits[bit / WORD] ^= UINT64_C(1) << (bit % WORD); }

/* -1 after the last. */
static int next_bit(const uint64_t *bits, int from, int end) {
    while (from < end) {
        const uint64_t rest = bits[from / WORD] >> (from % WORD);
        if (rest) return from + __builtin_ctzll(rest) < end ? from + __builtin_ctzll(rest) : -1;
        from += WORD - from % WORD;
    }
    return -1;
}

/* Lays down the next card, or takes back the last. */
static void lay(Search *search, bool down) {
    const int card = down ? search->cards++ : --search->cards, per_card = search->deck.per_card;
    const int *symbols = deck_card(&search->deck, card);
    for (int i = 0; i < per_card; i++) {
        if (down) search->holders[symbols[i] * per_card + search->uses[symbols[i]]] = card;
        search->uses[symbols[i]] += down ? 1 : -1;
        for (int j = 0; j < per_card; j++)
            if (i != j) flip_bit(apart_from(search, symbols[i]), symbols[j]);
    }
}

/* Takes steps from the budget. False if the search must stop. */
static bool spend(Search *search, double steps) {
    search->budget -= steps;
    search->failed = search->failed || !context_continue(search->context, search->error);
    search->full->exhausted |= search->budget < 0;
    search->stopped |= search->failed || search->budget < 0;
    return !search->stopped;
}

/* The card so far that the new one has yet to meet and has the fewest ways to; or MEETS_ALL; or
 * DEAD_END, if there is one that it cannot meet or the search must stop. */
static int hardest_card(Search *search, const int *symbols, int filled,
                        const uint64_t *candidates) {
    const int per_card = search->deck.per_card;
    int *options = memset(search->options, 0, (size_t)search->cards * sizeof(int));
    int hardest = MEETS_ALL, steps = 2 * search->cards;
    for (int symbol = next_bit(candidates, 0, search->used); symbol >= 0;
         symbol = next_bit(candidates, symbol + 1, search->used))
        for (int i = 0; i < search->uses[symbol]; i++, steps++)
            options[search->holders[symbol * per_card + i]]++;
    for (int slot = 0; slot < filled; slot++)
        for (int i = 0; i < search->uses[symbols[slot]]; i++, steps++)
            options[search->holders[symbols[slot] * per_card + i]] = -1;
    for (int card = 0; card < search->cards; card++)
        if (options[card] >= 0 && (hardest < 0 || options[card] < options[hardest])) hardest = card;
    if (!spend(search, steps)) return DEAD_END;
    if (hardest == MEETS_ALL) return MEETS_ALL;
    return options[hardest] == 0 || filled == per_card ? DEAD_END : hardest;
}

static void add_cards(Search *search);
static void add_symbol(Search *search, int filled, int symbol);

static void fill_card(Search *search, int filled, const uint64_t *candidates) {
    const int per_card = search->deck.per_card, used = search->used;
    int *symbols = deck_card(&search->deck, search->cards);
    const int hardest = hardest_card(search, symbols, filled, candidates);
    for (int i = 0; hardest >= 0 && i < per_card && !search->stopped; i++)
        if (has_bit(candidates, deck_card(&search->deck, hardest)[i]))
            add_symbol(search, filled, deck_card(&search->deck, hardest)[i]);
    if (hardest != MEETS_ALL || used + per_card - filled > search->deck.symbols) return;
    for (int slot = filled; slot < per_card; slot++) symbols[slot] = search->used++;
    lay(search, true);
    add_cards(search);
    lay(search, false);
    search->used = used;
}

static uint64_t *candidates_at(const Search *search, int slot) {
    return search->candidates +
           (size_t)((search->cards - search->first_missing) * search->deck.per_card + slot) *
               search->words;
}

static void add_symbol(Search *search, int filled, int symbol) {
    deck_card(&search->deck, search->cards)[filled] = symbol;
    uint64_t *after = candidates_at(search, filled);
    const uint64_t *before = candidates_at(search, filled - 1), *apart = apart_from(search, symbol);
    for (size_t i = 0; i < search->words; i++) after[i] = before[i] & apart[i];
    fill_card(search, filled + 1, after);
}

static void record_plane(Search *search) {
    FullDecks *full = search->full;
    Deck *plane = &full->planes[full->found];
    const Deck *deck = &search->deck;
    search->failed = !deck_init(plane, deck->cards, deck->per_card, deck->symbols, search->error);
    if (!search->failed)
        memcpy(plane->slots, deck->slots,
               (size_t)deck->cards * (size_t)deck->per_card * sizeof(int));
    search->stopped = search->failed || ++full->found == 2;
}

static void add_cards(Search *search) {
    if (search->cards == search->deck.cards) {
        record_plane(search);
        return;
    }
    /* In a large deck, only pairs with the symbol that is nearest to having all its cards. */
    const int per_card = search->deck.per_card;
    int pair[2] = {-1, -1}, fewest = INT32_MAX;
    for (int symbol = 0; symbol < search->used; symbol++)
        if (search->uses[symbol] < per_card &&
            (pair[0] < 0 || search->uses[symbol] > search->uses[pair[0]]))
            pair[0] = symbol;
    if (pair[0] < 0) return;
    const bool thorough = search->deck.symbols <= THOROUGH;
    size_t steps = 0;
    const int first = thorough ? 0 : pair[0], end = thorough ? search->used : first + 1;
    for (int a = first; a < end; a++)
        for (int b = next_bit(apart_from(search, a), thorough ? a + 1 : 0, search->used); b >= 0;
             b = next_bit(apart_from(search, a), b + 1, search->used)) {
            steps += 4 * search->words;
            int common = 0;
            for (size_t i = 0; i < search->words; i++)
                common += __builtin_popcountll(apart_from(search, a)[i] & apart_from(search, b)[i]);
            if (common >= fewest) continue;
            fewest = common;
            pair[0] = a;
            pair[1] = b;
        }
    if (!spend(search, (double)steps) || fewest < per_card - 2) return;
    deck_card(&search->deck, search->cards)[0] = pair[0];
    memcpy(candidates_at(search, 0), apart_from(search, pair[0]), search->words * sizeof(uint64_t));
    if (pair[1] >= 0) add_symbol(search, 1, pair[1]);
    else fill_card(search, 1, candidates_at(search, 0)); /* it has been with all that are in use */
}

static bool start_search(Search *search, const Pile *pile, int size, int per_card, Error *error) {
    const size_t symbols = (size_t)size, missing = (size_t)(size - pile->cards);
    const size_t sets = symbols + missing * (size_t)per_card;
    search->apart = allocate(sets * search->words, sizeof(uint64_t), error);
    search->holders = allocate(symbols * ((size_t)per_card + 2), sizeof(int), error);
    if (!search->apart || !search->holders) return false;
    if (!deck_init(&search->deck, size, per_card, size, error)) return false;
    search->candidates = search->apart + symbols * search->words;
    search->uses = search->holders + symbols * (size_t)per_card;
    search->options = search->uses + symbols;
    memset(search->apart, 0xFF, symbols * search->words * sizeof(uint64_t));
    for (int symbol = 0; symbol < size; symbol++) {
        flip_bit(apart_from(search, symbol), symbol);
        /* The size is odd, so the last word is never full. */
        apart_from(search, symbol)[search->words - 1] &= (UINT64_C(1) << (size % WORD)) - 1;
    }
    memcpy(search->deck.slots, pile->slots, (size_t)pile->cards * (size_t)per_card * sizeof(int));
    while (search->cards < pile->cards) lay(search, true);
    return true;
}

static void search_free(Search *search) {
    deck_free(&search->deck);
    free(search->apart);
    free(search->holders);
}

bool pile_complete(Context *context, const Pile *pile, double budget, FullDecks *full,
                   Error *error) {
    *full = (FullDecks){0};
    const int per_card = pile_size(pile, 0),
              size = per_card <= MAX_PER_CARD ? plane_size(per_card - 1) : 0;
    bool possible = pile->cards <= size && pile->symbols <= size && per_card > 1 &&
                    order_status(per_card - 1) != ORDER_IMPOSSIBLE;
    for (int symbol = 0; symbol < pile->symbols; symbol++)
        possible &= pile_uses(pile, symbol) <= per_card;
    full->exhausted =
        per_card > MAX_PER_CARD || (possible && (size - pile->cards) * per_card > MOST_SLOTS);
    if (!possible || full->exhausted) return true;
    AUTO(search_free)
    Search search = {.context = context,
                     .full = full,
                     .used = pile->symbols,
                     .words = (size_t)size / WORD + 1,
                     .first_missing = pile->cards,
                     .budget = budget,
                     .error = error};
    if (!start_search(&search, pile, size, per_card, error)) return false;
    add_cards(&search);
    return !search.failed;
}

void full_decks_free(FullDecks *full) {
    deck_free(&full->planes[0]);
    deck_free(&full->planes[1]);
}
