/* A deck made to a user's order: the flags of `ludex dobble deck`. */
#ifndef LUDEX_DOBBLE_MAKE_H
#define LUDEX_DOBBLE_MAKE_H

#include "ludex/dobble/names.h"
#include "ludex/dobble/pile.h"
#include "ludex/family/tool.h"

extern const Option per_card_option, plane_order_option, symbols_option, names_option, cards_option;

#define DECK_OPTIONS                                                                               \
    &per_card_option, &plane_order_option, &symbols_option, &names_option, &column_option,         \
        &cards_option, &seed_option

/* The pile starts from {0}, or with `names` already filled. It is not indexed. If nothing says how
 * large, it has `usual_per_card` symbols a card; with 0 that is an error. */
bool deck_make(ToolCall *call, int usual_per_card, Pile *pile, Error *error);

/* Which of its two forms a symbol takes on each card: a word or its picture, say.
 *
 * Cards and symbols are the two sides of a graph, with an edge for each symbol on a card. Walk its
 * edges in trails: one that goes from a card to a symbol gets the first form, and one that comes
 * back the second. A trail leaves each vertex as often as it enters, but for its ends. If trails
 * end only at vertices of odd degree, once each, the forms differ by at most one on every card and
 * for every symbol.
 *
 * It gives a value for each of the indexed pile's slots, true for the second form; for free(). */
bool *pile_split_forms(const Pile *pile, Error *error);

#endif
