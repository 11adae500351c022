/* Each deck is checked card by card, and its bound is found again. That no larger deck is known
 * cannot be checked, but more symbols must never give fewer cards. */
#include "ludex/dobble/verify_best.h"

#include "ludex/base/number.h"
#include "ludex/dobble/options.h"
#include "ludex/dobble/verify_cards.h"
#include "ludex/rows/table.h"

/* Deals the slots to the symbols one at a time, each to the least used, and counts the pairs made.
 */
static int bound_by_dealing(int per_card, int symbols) {
    int bound = 0, pairs = 0;
    for (int cards = 1, slot = 0; cards <= symbols && cards <= per_card * (per_card - 1) + 1;
         cards++) {
        for (; slot < cards * per_card; slot++) pairs += slot / symbols;
        if (pairs <= cards * (cards - 1) / 2) bound = cards;
    }
    return per_card == 7 && symbols <= 43 && bound > 25 ? 25 : bound; /* Gao, 2016 */
}

static bool check_best_deck(const Cell *row, Check *check, Check *pairs, Error *error) {
    enum { MOST = 200 };
    const int64_t per_card = as_integer(row[0]), symbols = as_integer(row[1]),
                  cards = as_integer(row[2]);
    int numbers[MOST * LAST_LISTED_PER_CARD], slots[COUNT_OF(numbers)], uses[MOST] = {0}, used = 0;
    bool right = per_card > 0 && per_card <= LAST_LISTED_PER_CARD && symbols > 0 &&
                 symbols <= MOST && cards > 0 && cards <= MOST &&
                 list_parse(as_text(row[6]), numbers, (int)COUNT_OF(numbers)) == cards * per_card;
    const Deck deck = {(int)cards, (int)per_card, (int)symbols, slots};
    for (int card = 0; right && card < cards; card++)
        right = take_rising_card(&deck, card, numbers + card * per_card);
    for (int i = 0; right && i < cards * per_card; i++) {
        used += uses[slots[i]]++ == 0;
        right = uses[slots[i]] < cards;
    }
    const int bound = right ? bound_by_dealing(deck.per_card, deck.symbols) : 0;
    return !CHECK(check,
                  right && as_integer(row[3]) == bound && as_integer(row[4]) == (cards == bound) &&
                      as_integer(row[5]) == used,
                  "%d a card from %d symbols is wrong", (int)per_card, (int)symbols) ||
           verify_pairs(&deck, "a best deck", pairs, error);
}

/* The symbols of a full deck. There is none with 7 a card, where the list ends with the 31 cards of
 * 6, each given a symbol of its own. */
static int last_symbols(int per_card) {
    return per_card == 7 ? 2 * 31 : per_card * (per_card - 1) + 1;
}

static void check_list(const Table *rows, Check *check) {
    size_t next = 0;
    for (int per_card = 3; per_card <= LAST_LISTED_PER_CARD; per_card++) {
        int64_t cards = 3;
        for (int symbols = 3 * per_card - 3; symbols <= last_symbols(per_card); symbols++) {
            const Cell *row = next < rows->height ? table_row(rows, next) : NULL;
            const bool there =
                row && as_integer(row[0]) == per_card && as_integer(row[1]) == symbols;
            CHECK(check, there && as_integer(row[2]) >= cards,
                  "%d a card from %d symbols is missing, or has too few cards", per_card, symbols);
            if (!there) continue;
            cards = as_integer(row[2]);
            next++;
        }
        CHECK(check, cards == (per_card == 7 ? 31 : last_symbols(per_card)),
              "%d a card does not end with a whole plane", per_card);
    }
    if (next < rows->height) check_fail(check, "there are rows left over");
}

bool verify_best(Audit *audit, Error *error) {
    Check each = {.name = "each best deck has its cards, its symbols and its bound"};
    Check pairs = {.name = "in each best deck every two cards share exactly one symbol"};
    Check list = {.name = "each number of symbols has a best deck, no smaller than the last"};
    Table rows = table_new();
    bool ok = cursor_pour(
        audit->read(audit, "dobble_best",
                    "per_card, symbols, cards, upper_bound, optimal, symbols_used, deck", error),
        &rows.sink, error);
    for (size_t i = 0; ok && i < rows.height; i++)
        ok = check_best_deck(table_row(&rows, i), &each, &pairs, error);
    check_list(&rows, &list);
    table_free(&rows);
    return ok && audit_report(audit, &each, error) && audit_report(audit, &pairs, error) &&
           audit_report(audit, &list, error);
}
