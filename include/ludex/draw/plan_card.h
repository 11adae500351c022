/* Where a card's symbols go. */
#ifndef LUDEX_DRAW_PLAN_CARD_H
#define LUDEX_DRAW_PLAN_CARD_H

#include "ludex/base/random.h"
#include "ludex/math/point.h"

#include <stdbool.h>

#define SHAPE_NAMES "circle|hexagon|square"

typedef enum { SHAPE_CIRCLE, SHAPE_HEXAGON, SHAPE_SQUARE } CardShape;

typedef struct {
    Point centre;
    double radius, angle;
} Spot;

/* Discs of varied sizes that fill such a card, touch neither each other nor its edge, and are none
 * of them under half the size of the largest. */
void pack_spots(CardShape shape, int count, Random *random, Spot *spots);

/* As many cards as fit a page: in rows, which may be staggered, and which may run down the page. */
enum { MOST_PER_PAGE = 200 };
typedef struct {
    bool turned; /* by a quarter, so that a hexagon stands on an edge */
    int count;
    Point centres[MOST_PER_PAGE]; /* from the middle of the page */
} CardSheet;

/* `across` is from the middle of one card to that of its neighbour. */
CardSheet sheet_of_cards(CardShape shape, double across, Point room);

#endif
