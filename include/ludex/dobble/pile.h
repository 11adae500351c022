/* Cards as somebody has them: perhaps uneven, perhaps wrong, with their own names for symbols.
 * A pile can be judged, have its faults explained, and be completed to a full deck. */
#ifndef LUDEX_DOBBLE_PILE_H
#define LUDEX_DOBBLE_PILE_H

#include "ludex/base/context.h"
#include "ludex/base/lexicon.h"
#include "ludex/dobble/deck.h"
#include "ludex/rows/rows.h"

typedef struct {
    int start;    /* of its symbols in `slots` */
    int repeats;  /* how many symbols it had again, which are not in `slots` */
    int repeated; /* one of those */
    int number;   /* what the user calls it */
} PileCard;

/* Start from {0}; add cards and then index them. */
typedef struct {
    int cards, symbols;
    PileCard *card; /* and one more, where the last ends */
    int *slots;
    size_t card_room, slot_room;
    int *holder_start, *holders; /* the cards with each symbol, in order */
    Lexicon names;               /* empty when the symbols are just numbers from 1 */
    Lexicon translations;        /* of the names, in their order; or empty */
} Pile;

bool pile_add_card(Pile *pile, const int *symbols, int count, int number, Error *error);

/* Counts the symbols, sets aside any that a card has twice, and lists who holds each. */
bool pile_index(Pile *pile, Error *error);

bool pile_of_deck(Pile *pile, const Deck *deck, Error *error);
void pile_free(Pile *pile);

/* The symbols on a card, and the cards with a symbol. Each list ends where the next starts. */
static inline const int *pile_card(const Pile *pile, int card) {
    return pile->slots + pile->card[card].start;
}
static inline const int *pile_holders(const Pile *pile, int symbol) {
    return pile->holders + pile->holder_start[symbol];
}
static inline int pile_size(const Pile *pile, int card) {
    return pile->card[card + 1].start - pile->card[card].start;
}
static inline int pile_uses(const Pile *pile, int symbol) {
    return pile->holder_start[symbol + 1] - pile->holder_start[symbol];
}

/* Its name; a number if that is what the name is. */
Cell pile_symbol(const Pile *pile, int symbol);

/* Adds to `shared`, for each card from `first` on, how many symbols it shares with this one. */
void pile_count_shared(const Pile *pile, int card, int first, int *shared);

typedef struct {
    bool valid;
    int per_card; /* as most cards have it */
    int uneven, with_repeats;
    int64_t bad_pairs;
} Verdict;

bool pile_judge(Context *context, const Pile *pile, Verdict *verdict, Error *error);

/* Notes what is wrong with the cards, and the likely typos with their mends. */
bool pile_explain(Context *context, const Pile *pile, const Verdict *verdict, Error *error);

#define COMPLETION_BUDGET 3e9 /* steps: several seconds */

enum { MOST_SLOTS = 6000 }; /* symbols on the missing cards: the search is this deep */

typedef struct {
    int found;      /* 0, 1, or 2 for two or more */
    bool exhausted; /* the budget ran out, so there may be more than were found */
    Deck planes[2]; /* the pile's cards and then the missing ones; new symbols follow the pile's */
} FullDecks;

/* Seeks the planes that a valid pile is part of. Free them after a failure too. */
bool pile_complete(Context *context, const Pile *pile, double budget, FullDecks *full,
                   Error *error);
void full_decks_free(FullDecks *full);

#endif
