/* The cards that a valid deck lacks of a full plane. */
#ifndef LUDEX_DOBBLE_COMPLETE_H
#define LUDEX_DOBBLE_COMPLETE_H

#include "ludex/dobble/pile.h"

#define COMPLETION_BUDGET 3e9 /* steps: several seconds */

enum { MOST_SLOTS = 6000 }; /* symbols on the missing cards: the search is this deep */

typedef struct {
    int found;      /* 0, 1, or 2 for two or more */
    bool exhausted; /* the budget ran out, so there may be more than were found */
    Deck planes[2]; /* the pile's cards and then the missing ones; new symbols follow the pile's */
} FullDecks;

/* Free it with full_decks_free, also after a failure. */
bool pile_complete(Context *context, const Pile *pile, double budget, FullDecks *full,
                   Error *error);
void full_decks_free(FullDecks *full);

#endif
