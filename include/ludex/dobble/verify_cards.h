/* What the verifier asks of any deck, full or not. */
#ifndef LUDEX_DOBBLE_VERIFY_CARDS_H
#define LUDEX_DOBBLE_VERIFY_CARDS_H

#include "ludex/dobble/deck.h"
#include "ludex/family/family.h"

/* Takes a list of symbols from 1, and is false unless they rise and are all in the deck. */
bool take_rising_card(const Deck *deck, int card, const int *numbers);

/* Counts an item for every two cards, which fails unless they share exactly one symbol. */
bool verify_pairs(const Deck *deck, const char *name, Check *check, Error *error);

#endif
