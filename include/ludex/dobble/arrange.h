/* Choosing and mixing the cards of a finished deck. */
#ifndef LUDEX_DOBBLE_ARRANGE_H
#define LUDEX_DOBBLE_ARRANGE_H

#include "ludex/dobble/deck.h"

/* Keeps so many cards, with the symbols as evenly used as may be. */
bool deck_trim(Deck *deck, int cards, Error *error);

/* Shuffles the cards, each card, and which of `symbols` symbols is which. */
bool deck_shuffle(Deck *deck, int symbols, uint64_t seed, Error *error);

#endif
