/* What is wrong with a deck, in words. */
#ifndef LUDEX_DOBBLE_EXPLAIN_H
#define LUDEX_DOBBLE_EXPLAIN_H

#include "ludex/dobble/pile.h"

/* Notes what is wrong with the cards, and the likely typos with their mends. */
bool pile_explain(Context *context, const Pile *pile, const Verdict *verdict, Error *error);

#endif
