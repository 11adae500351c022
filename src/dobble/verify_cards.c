#include "ludex/dobble/verify_cards.h"

#include "ludex/base/memory.h"

bool take_rising_card(const Deck *deck, int card, const int *numbers) {
    for (int i = 0; i < deck->per_card; i++) {
        if (numbers[i] <= (i ? numbers[i - 1] : 0) || numbers[i] > deck->symbols) return false;
        deck_card(deck, card)[i] = numbers[i] - 1;
    }
    return true;
}

/* Each card counts what it shares with every earlier one, through the cards that have each symbol.
 */
bool verify_pairs(const Deck *deck, const char *name, Check *check, Error *error) {
    const size_t slots = (size_t)deck->cards * (size_t)deck->per_card;
    int *latest = allocate((size_t)deck->symbols + slots + (size_t)deck->cards, sizeof(int), error);
    if (!latest) return false;
    int *before = latest + deck->symbols, *shared = before + slots; /* slots count from 1 here */
    for (int card = 0; card < deck->cards; card++) {
        for (int i = 0; i < deck->per_card; i++) {
            const int symbol = deck_card(deck, card)[i], slot = card * deck->per_card + i;
            for (int other = latest[symbol]; other > 0; other = before[other - 1])
                shared[(other - 1) / deck->per_card]++;
            before[slot] = latest[symbol];
            latest[symbol] = slot + 1;
        }
        for (int other = 0; other < card; shared[other++] = 0)
            CHECK(check, shared[other] == 1, "%s: cards %d and %d share %d symbols", name,
                  other + 1, card + 1, shared[other]);
    }
    free(latest);
    return true;
}
