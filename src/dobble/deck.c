#include "ludex/dobble/deck.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"

bool deck_init(Deck *deck, int cards, int per_card, int symbols, Error *error) {
    *deck = (Deck){cards, per_card, symbols,
                   allocate((size_t)cards * (size_t)per_card, sizeof(int), error)};
    return deck->slots != NULL;
}

void deck_free(Deck *deck) {
    free(deck->slots);
    *deck = (Deck){0};
}

void deck_sort(const Deck *deck) {
    for (int card = 0; card < deck->cards; card++)
        qsort(deck_card(deck, card), (size_t)deck->per_card, sizeof(int), compare_ints);
}
