/* The largest deck known for so many symbols and so many on a card. A deck in which one symbol is
 * on every card does not count. */
#ifndef LUDEX_DOBBLE_BEST_H
#define LUDEX_DOBBLE_BEST_H

#include "ludex/dobble/plane.h"

enum { LEAST_PER_CARD = 3, MAX_SYMBOLS = 100000 };

/* Three cards are the least that have no symbol in common. */
static inline int least_symbols(int per_card) { return 3 * per_card - 3; }

/* No deck has more cards than this. */
int cards_bound(int per_card, int symbols);

typedef enum { METHOD_PAIRS, METHOD_PLANE, METHOD_KEPT } Method;

typedef struct {
    int cards, symbols; /* the symbols that it uses */
    Method method;
    int order;        /* of the plane that its cards come from */
    const char *kept; /* its line in data/dobble_decks.txt */
} Recipe;

/* For each plane, the order in which its cards are best given up. Start from {0}. */
typedef struct {
    struct Chain *chains[MAX_FIELD + 1];
} Library;

/* There are at least least_symbols(per_card) symbols. Of equal decks it takes the one with the
 * fewest symbols. */
bool recipe_find(Library *library, int per_card, int symbols, Recipe *recipe, Error *error);

bool recipe_make(Library *library, int per_card, Recipe recipe, Deck *deck, Error *error);

/* Adds how it is made, as a phrase. */
void recipe_describe(int per_card, Recipe recipe, Buffer *out);

void library_free(Library *library);

#endif
