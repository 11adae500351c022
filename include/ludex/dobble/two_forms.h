/* Which of its two forms a symbol takes on each card: a word or its picture, say.
 *
 * Cards and symbols are the two sides of a graph, with an edge for each symbol on a card. Walk its
 * edges in trails: one that goes from a card to a symbol gets the first form, and one that comes
 * back the second. A trail leaves each vertex as often as it enters, but for its ends. If trails
 * end only at vertices of odd degree, once each, the forms differ by at most one on every card and
 * for every symbol. */
#ifndef LUDEX_DOBBLE_TWO_FORMS_H
#define LUDEX_DOBBLE_TWO_FORMS_H

#include "ludex/dobble/pile.h"

/* A value for each of the indexed pile's slots, true for the second form; for free(). */
bool *pile_split_forms(const Pile *pile, Error *error);

#endif
