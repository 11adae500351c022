/* Full decks, which are projective planes: for order q, q^2 + q + 1 cards and symbols, and q + 1
 * symbols on a card.
 *
 * Over the field GF(q) a symbol is a line through the origin of GF(q)^3, named by its vector that
 * starts with 1, and a card is a plane through the origin, named by its basis in reduced echelon
 * form. Two planes meet in exactly one line. */
#ifndef LUDEX_DOBBLE_PLANE_H
#define LUDEX_DOBBLE_PLANE_H

#include "ludex/dobble/deck.h"
#include "ludex/math/field.h"

typedef struct {
    int at[3];
} Triple;

static inline int plane_size(int order) { return order * order + order + 1; }

/* Symbols run (0,0,1), (0,1,z), (1,y,z). */
Triple symbol_vector(int order, int symbol);

void card_basis(int order, int card, Triple basis[2]);

/* Order 9 has four planes, and each smaller order one at most. */
typedef enum {
    PLANE_DESARGUESIAN,
    PLANE_HALL,
    PLANE_DUAL_HALL,
    PLANE_HUGHES,
    PLANE_KINDS
} PlaneKind;

/* `order` is a prime power, and 9 for any but the first kind. Each card's symbols rise. */
bool plane_make(int order, PlaneKind kind, Deck *deck, Error *error);

/* "deck_007", "deck_009_hall" */
typedef struct {
    char text[32];
} DeckLabel;
DeckLabel plane_label(int order, PlaneKind kind);

/* NULL for PLANE_KINDS. */
const char *plane_name(PlaneKind kind);

typedef enum { ORDER_EXISTS, ORDER_IMPOSSIBLE, ORDER_OPEN } OrderStatus;

/* Whether there is a plane of this order; the second adds the reason as a phrase. */
OrderStatus order_status(int order);
void order_explain(int order, Buffer *reason);

enum { LAST_KNOWN_PER_CARD = 10 }; /* order 9: all the planes up to here are known */

/* Which plane a valid and full deck is; PLANE_KINDS past order 9. */
PlaneKind plane_recognize(const Deck *deck);

#endif
