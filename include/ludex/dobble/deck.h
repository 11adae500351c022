/* A deck whose cards all have the same number of symbols. Here cards and symbols count from 0;
 * users see them from 1. */
#ifndef LUDEX_DOBBLE_DECK_H
#define LUDEX_DOBBLE_DECK_H

#include "ludex/base/buffer.h"

enum { MAX_PER_CARD = 129 };

typedef struct {
    int cards, per_card, symbols;
    int *slots; /* card after card */
} Deck;

bool deck_init(Deck *deck, int cards, int per_card, int symbols, Error *error);
void deck_free(Deck *deck);

static inline int *deck_card(const Deck *deck, int card) {
    return deck->slots + (size_t)card * (size_t)deck->per_card;
}

/* Puts each card's symbols in rising order. */
void deck_sort(const Deck *deck);

#endif
