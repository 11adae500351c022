#include "ludex/dobble/make.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/dobble/arrange.h"
#include "ludex/dobble/best.h"

const Option per_card_option = {.name = "per-card",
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
    Library library;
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
            !recipe_find(&request->library, per_card, request->symbols, &recipe, error))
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
    Buffer text = {0};
    if (!prime_under(per_card - 1))
        buffer_printf(&text, "no full deck with %d symbols a card is %s; ", per_card,
                      order_status(per_card - 1) == ORDER_OPEN ? "known" : "possible");
    buffer_printf(&text, "%d symbols give %d cards of %d, ", symbols, cards, per_card);
    if (bound == cards) buffer_add_text(&text, "which is the most there can be");
    else buffer_printf(&text, "the most known; the bound is %d", bound);
    bool ok = true;
    Recipe more = request->recipe;
    for (int extra = 1, told = 0; ok && told < 3 && extra <= 3 * per_card; extra++) {
        const int before = more.cards;
        ok = recipe_find(&request->library, per_card, symbols + extra, &more, error);
        if (ok && more.cards > before)
            buffer_printf(&text, told++ ? ", %d give %d" : "; %d symbols would give %d",
                          symbols + extra, more.cards);
    }
    context_note(context, "%s", buffer_text(&text));
    buffer_free(&text);
    return ok;
}

static bool note_left_out(Context *context, const Pile *pile, int symbols, Error *error) {
    enum { NOTE_LENGTH = 2000 }; /* a longer list goes on in another note */
    bool *used = allocate((size_t)symbols + 1, sizeof(bool), error);
    if (!used) return false;
    for (int i = 0; i < pile->card[pile->cards].start; i++) used[pile->slots[i]] = true;
    Buffer list = {0};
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
    buffer_free(&list);
    free(used);
    return true;
}

static bool take_request(ToolCall *call, int usual_per_card, Pile *pile, Request *request,
                         Error *error) {
    const Arguments *arguments = call->arguments;
    const int by_order = option_given(arguments, &plane_order_option)
                             ? (int)option_integer(arguments, &plane_order_option) + 1
                             : 0;
    request->per_card = option_given(arguments, &per_card_option)
                            ? (int)option_integer(arguments, &per_card_option)
                            : by_order;
    request->symbols = (int)option_integer(arguments, &symbols_option);
    if (by_order && by_order != request->per_card)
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
    return request->per_card ? recipe_find(&request->library, per_card,
                                           request->symbols ? request->symbols : MAX_SYMBOLS,
                                           &request->recipe, error)
                             : choose_per_card(call->context, request, error);
}

bool deck_make(ToolCall *call, int usual_per_card, Pile *pile, Error *error) {
    const Arguments *arguments = call->arguments;
    const int cards = (int)option_integer(arguments, &cards_option);
    Request request = {0};
    Deck deck = {0};
    bool ok = take_request(call, usual_per_card, pile, &request, error) &&
              note_bound(call->context, &request, error) &&
              (cards <= request.recipe.cards ||
               FAIL(error, "--cards asks for %d, and the largest such deck has %d", cards,
                    request.recipe.cards)) &&
              recipe_make(&request.library, request.per_card, request.recipe, &deck, error) &&
              (cards == 0 || deck_trim(&deck, cards, error));
    const int symbols = request.symbols ? request.symbols : deck.symbols;
    if (ok && option_given(arguments, &seed_option))
        ok = deck_shuffle(&deck, symbols, (uint64_t)option_integer(arguments, &seed_option), error);
    for (int card = 0; ok && card < deck.cards; card++)
        ok = pile_add_card(pile, deck_card(&deck, card), deck.per_card, card + 1, error);
    ok = ok && pile->cards > 0 &&
         note_left_out(call->context, pile, pile->names.count ? pile->names.count : symbols, error);
    deck_free(&deck);
    library_free(&request.library);
    return ok;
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
    Walker walker = {pile, allocate(slots, sizeof(bool), error),
                     allocate(slots, sizeof(bool), error),
                     allocate((size_t)vertices, sizeof(int), error)};
    const bool ok = walker.second && walker.walked && walker.left;
    for (int vertex = 0; ok && vertex < vertices; vertex++)
        walker.left[vertex] =
            vertex < pile->cards ? pile_size(pile, vertex) : pile_uses(pile, vertex - pile->cards);
    /* First from each vertex that is still odd, and then in closed trails. */
    for (int closed = 0; ok && closed < 2; closed++)
        for (int start = 0; start < vertices; start++) {
            if (!closed && walker.left[start] % 2 == 0) continue;
            for (int at = start; walker.left[at] > 0;) at = walk_edge(&walker, at);
        }
    free(walker.walked);
    free(walker.left);
    if (!ok) free(walker.second);
    return ok ? walker.second : NULL;
}
