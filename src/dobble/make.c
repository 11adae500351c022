#include "ludex/dobble/make.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/base/random.h"
#include "ludex/dobble/best.h"

const Option per_card_option = {.name = "per-card",
                                .label = "Symbols a card",
                                .kind = OPTION_INTEGER,
                                .value = "K",
                                .least = LEAST_PER_CARD,
                                .most = MAX_PER_CARD,
                                .help = "symbols on each card"};
const Option plane_order_option = {.name = "plane-order",
                                   .kind = OPTION_INTEGER,
                                   .value = "Q",
                                   .least = LEAST_PER_CARD - 1,
                                   .most = MAX_PER_CARD - 1,
                                   .help = "the symbols on each card, less one"};
const Option symbols_option = {.name = "symbols",
                               .kind = OPTION_INTEGER,
                               .value = "N",
                               .least = 1,
                               .most = MAX_SYMBOLS,
                               .help = "how many symbols you have"};
const Option names_option = {.name = "names",
                             .label = "Your words",
                             .kind = OPTION_TEXT,
                             .value = "FILE",
                             .help = "your words for the symbols, one a line or in a column"};
const Option cards_option = {.name = "cards",
                             .kind = OPTION_INTEGER,
                             .value = "C",
                             .least = 2,
                             .most = MAX_SYMBOLS,
                             .help = "keep only this many cards, with the symbols evenly used"};

typedef struct {
    Library *library;
    int per_card, symbols; /* 0 when they are not given */
    Recipe recipe;
} Request;

/* The most cards among the decks that use nine in ten of the symbols, or else just the most. */
static bool choose_per_card(Context *context, Request *request, Error *error) {
    bool thrifty = false;
    for (int per_card = LEAST_PER_CARD;
         per_card <= MAX_PER_CARD && least_symbols(per_card) <= request->symbols; per_card++) {
        Recipe recipe;
        if (thrifty && cards_bound(per_card, request->symbols) <= request->recipe.cards) continue;
        if (!context_continue(context, error) ||
            !recipe_find(request->library, per_card, request->symbols, &recipe, error))
            return false;
        const bool uses_most = 10 * recipe.symbols >= 9 * request->symbols;
        if (thrifty && !uses_most) continue;
        if (thrifty == uses_most && recipe.cards <= request->recipe.cards) continue;
        thrifty = uses_most;
        request->recipe = recipe;
        request->per_card = per_card;
    }
    context_note(
        context,
        "chose %d symbols a card; 'ludex dobble options --symbols %d' shows the other choices",
        request->per_card, request->symbols);
    return true;
}

static bool note_bound(Context *context, Request *request, Error *error) {
    const int per_card = request->per_card, cards = request->recipe.cards,
              symbols = request->symbols ? request->symbols : request->recipe.symbols;
    if (cards == plane_size(per_card - 1)) return true;
    const int bound = cards_bound(per_card, symbols);
    AUTO(buffer_free) Buffer text = {0};
    if (!prime_under(per_card - 1))
        buffer_printf(&text, "no full deck with %d symbols a card is %s; ", per_card,
                      order_status(per_card - 1) == ORDER_OPEN ? "known" : "possible");
    buffer_printf(&text, "%d symbols give %d cards of %d, ", symbols, cards, per_card);
    if (bound == cards) buffer_add_text(&text, "which is the most there can be");
    else buffer_printf(&text, "the most known; the bound is %d", bound);
    enum { MOST_TOLD = 3 };
    Recipe more = request->recipe;
    for (int extra = 1, told = 0; told < MOST_TOLD && extra <= 3 * per_card; extra++) {
        const int before = more.cards;
        if (!recipe_find(request->library, per_card, symbols + extra, &more, error)) return false;
        if (more.cards > before)
            buffer_printf(&text, told++ ? ", %d give %d" : "; %d symbols would give %d",
                          symbols + extra, more.cards);
    }
    context_note(context, "%s", buffer_text(&text));
    return true;
}

static bool note_left_out(Context *context, const Pile *pile, int symbols, Error *error) {
    enum { NOTE_LENGTH = 2000 }; /* a longer list goes on in another note */
    AUTO(free_pointer) bool *used = allocate((size_t)symbols + 1, sizeof(bool), error);
    if (!used) return false;
    for (int i = 0; i < pile->card[pile->cards].start; i++) used[pile->slots[i]] = true;
    AUTO(buffer_free) Buffer list = {0};
    for (int symbol = 0; symbol < symbols; symbol++) {
        if (used[symbol]) continue;
        buffer_separate(&list, ", ");
        cell_format(pile_symbol(pile, symbol), USUAL_DIGITS, &list);
        const int first = symbol;
        while (pile->names.count == 0 && symbol + 1 < symbols && !used[symbol + 1]) symbol++;
        if (symbol > first) buffer_printf(&list, " to %d", symbol + 1);
        if (list.length < NOTE_LENGTH) continue;
        context_note(context, "symbols left out: %s", buffer_text(&list));
        list.length = 0;
    }
    if (list.length > 0) context_note(context, "symbols left out: %s", buffer_text(&list));
    return true;
}

static bool take_request(ToolCall *call, int usual_per_card, Pile *pile, Request *request,
                         Error *error) {
    const Arguments *arguments = call->arguments;
    const int order = (int)option_integer(arguments, &plane_order_option);
    request->per_card = (int)option_integer(arguments, &per_card_option);
    if (order > 0 && request->per_card == 0) request->per_card = order + 1;
    request->symbols = (int)option_integer(arguments, &symbols_option);
    if (order > 0 && request->per_card != order + 1)
        return FAIL(error, "--plane-order is one less than --per-card; give just one of them");
    if (!option_given(arguments, &names_option)) tool_note_unused(call, &column_option, "--names");
    else if (!names_read(call, option_text(arguments, &names_option), &pile->names,
                         &pile->translations, error))
        return false;
    if (pile->names.count > 0 && request->symbols > pile->names.count)
        return FAIL(error, "--symbols asks for %d, but there are only %d", request->symbols,
                    pile->names.count);
    if (request->symbols == 0) request->symbols = pile->names.count;
    if (request->per_card == 0 && request->symbols == 0) request->per_card = usual_per_card;
    if (request->per_card == 0 && request->symbols == 0)
        return FAIL(error,
                    "say what deck you want, with --per-card, --plane-order, --symbols or --names");
    const int per_card = request->per_card ? request->per_card : LEAST_PER_CARD;
    if (request->symbols > 0 && request->symbols < least_symbols(per_card))
        return FAIL(error, "too few symbols (%d): three cards of %d need %d%s", request->symbols,
                    per_card, least_symbols(per_card),
                    request->per_card ? "; without --per-card a size is chosen" : "");
    if (request->per_card == 0) return choose_per_card(call->context, request, error);
    const int symbols = request->symbols ? request->symbols : MAX_SYMBOLS;
    return recipe_find(request->library, per_card, symbols, &request->recipe, error);
}

/* Any two cards share one symbol, so the uses have the same mean and variance whichever cards are
 * kept. It is their fourth powers that tell a few very common or very rare symbols. */
typedef struct {
    const Deck *deck;
    int *uses;
    double mean;
} Tally;

/* Puts a card in, or with -1 takes it out. Returns how much less even that makes the uses. */
static double count_card(const Tally *tally, int card, int change) {
    double rise = 0;
    for (int i = 0; i < tally->deck->per_card; i++) {
        int *uses = &tally->uses[deck_card(tally->deck, card)[i]];
        const double before = *uses - tally->mean, after = before + change;
        rise += after * after * after * after - before * before * before * before;
        *uses += change;
    }
    return rise;
}

/* Swaps kept cards, the first in `order`, with others. Early on it lets a swap do a little harm. */
static void even_out(const Tally *tally, int *order, int kept, Random *random) {
    enum { SLOTS_TRIED = 2000000 };
    const int swaps = SLOTS_TRIED / tally->deck->per_card, others = tally->deck->cards - kept;
    for (int left = swaps; others > 0 && left > 0; left--) {
        int *out = &order[random_below(random, kept)];
        int *in = &order[kept + random_below(random, others)];
        double rise = count_card(tally, *out, -1);
        rise += count_card(tally, *in, 1);
        /* The harm allowed falls to nothing by half-way. */
        const double allowed = fmax(0, 2.0 * left / swaps - 1) * 4 * tally->deck->per_card;
        if (rise <= 1e-9 + allowed) {
            const int card = *out;
            *out = *in;
            *in = card;
        } else {
            count_card(tally, *in, -1);
            count_card(tally, *out, 1);
        }
    }
}

/* Keeps so many cards, with the symbols as evenly used as may be. */
static bool trim_deck(Deck *deck, int cards, Error *error) {
    AUTO(free_pointer)
    int *order = allocate((size_t)deck->cards + (size_t)deck->symbols, sizeof(int), error);
    if (!order) return false;
    const Tally tally = {deck, order + deck->cards, (double)cards * deck->per_card / deck->symbols};
    Random random = random_start(0, 0);
    random_order(&random, order, deck->cards);
    for (int i = 0; i < cards; i++) count_card(&tally, order[i], 1);
    even_out(&tally, order, cards, &random);
    qsort(order, (size_t)cards, sizeof(int), compare_ints);
    for (int i = 0; i < cards; i++)
        memmove(deck_card(deck, i), deck_card(deck, order[i]),
                (size_t)deck->per_card * sizeof(int));
    deck->cards = cards;
    return true;
}

/* Shuffles the cards, each card, and which of `symbols` symbols is which. */
static bool shuffle_deck(Deck *deck, int symbols, uint64_t seed, Error *error) {
    AUTO(deck_free) Deck old = *deck;
    if (!deck_init(deck, old.cards, old.per_card, symbols, error)) return false;
    AUTO(free_pointer)
    int *new_symbol = allocate((size_t)symbols + (size_t)old.cards, sizeof(int), error);
    if (!new_symbol) return false;
    Random random = random_start(seed, 0);
    int *new_card = new_symbol + symbols, new_slot[MAX_PER_CARD];
    random_order(&random, new_symbol, symbols);
    random_order(&random, new_card, old.cards);
    for (int card = 0; card < old.cards; card++) {
        random_order(&random, new_slot, old.per_card);
        for (int i = 0; i < old.per_card; i++)
            deck_card(deck, new_card[card])[new_slot[i]] = new_symbol[deck_card(&old, card)[i]];
    }
    return true;
}

bool deck_make(ToolCall *call, int usual_per_card, Pile *pile, Error *error) {
    AUTO(library_free) Library library = {0};
    Request request = {.library = &library};
    if (!take_request(call, usual_per_card, pile, &request, error)) return false;
    if (!note_bound(call->context, &request, error)) return false;
    const int cards = (int)option_integer(call->arguments, &cards_option);
    if (cards > request.recipe.cards)
        return FAIL(error, "--cards asks for %d, and the largest such deck has %d", cards,
                    request.recipe.cards);
    AUTO(deck_free) Deck deck = {0};
    if (!recipe_make(&library, request.per_card, request.recipe, &deck, error)) return false;
    if (cards > 0 && !trim_deck(&deck, cards, error)) return false;
    const int symbols = request.symbols ? request.symbols : deck.symbols;
    const uint64_t seed = (uint64_t)option_integer(call->arguments, &seed_option);
    if (option_given(call->arguments, &seed_option) && !shuffle_deck(&deck, symbols, seed, error))
        return false;
    for (int card = 0; card < deck.cards; card++)
        if (!pile_add_card(pile, deck_card(&deck, card), deck.per_card, card + 1, error))
            return false;
    const int offered = pile->names.count ? pile->names.count : symbols;
    return pile->cards > 0 && note_left_out(call->context, pile, offered, error);
}

/* The vertices are the cards and then the symbols. */
typedef struct {
    const Pile *pile;
    bool *second, *walked; /* by slot */
    int *left;             /* by vertex: its edges not yet walked */
} Walker;

/* Walks one of the edges that a vertex has left, and returns its other end. */
static int walk_edge(Walker *walker, int vertex) {
    const Pile *pile = walker->pile;
    const bool from_symbol = vertex >= pile->cards;
    const int symbol = vertex - pile->cards;
    for (int i = 0;; i++) {
        const int card = from_symbol ? pile_holders(pile, symbol)[i] : vertex;
        for (int slot = pile->card[card].start; slot < pile->card[card + 1].start; slot++) {
            if (walker->walked[slot] || (from_symbol && pile->slots[slot] != symbol)) continue;
            walker->walked[slot] = true;
            walker->second[slot] = from_symbol;
            walker->left[card]--;
            walker->left[pile->cards + pile->slots[slot]]--;
            return from_symbol ? card : pile->cards + pile->slots[slot];
        }
    }
}

bool *pile_split_forms(const Pile *pile, Error *error) {
    const size_t slots = (size_t)pile->card[pile->cards].start;
    const int vertices = pile->cards + pile->symbols;
    AUTO(free_pointer) bool *walked = allocate(slots, sizeof(bool), error);
    AUTO(free_pointer) int *left = allocate((size_t)vertices, sizeof(int), error);
    if (!walked || !left) return NULL;
    Walker walker = {pile, .second = allocate(slots, sizeof(bool), error), .walked = walked,
                     .left = left};
    if (!walker.second) return NULL;
    for (int card = 0; card < pile->cards; card++) left[card] = pile_size(pile, card);
    for (int i = 0; i < pile->symbols; i++) left[pile->cards + i] = pile_uses(pile, i);
    /* First from each vertex that is still odd, and then in closed trails. */
    for (int closed = 0; closed < 2; closed++)
        for (int start = 0; start < vertices; start++) {
            if (!closed && left[start] % 2 == 0) continue;
            for (int at = start; left[at] > 0;) at = walk_edge(&walker, at);
        }
    return walker.second;
}
