/* Where a card's symbols go. */
#ifndef LUDEX_DRAW_PLAN_CARD_H
#define LUDEX_DRAW_PLAN_CARD_H

#include "ludex/base/random.h"
#include "ludex/draw/point.h"

#define SHAPE_NAMES "circle|hexagon|square"

typedef enum { SHAPE_CIRCLE, SHAPE_HEXAGON, SHAPE_SQUARE } CardShape;

typedef struct {
    Point centre;
    double radius, angle;
} Spot;

/* How far inside the edge a point is, on a card whose edge is 1 from its centre at the nearest. */
double shape_depth(CardShape shape, Point point);

/* Discs of varied sizes that fill such a card, touch neither each other nor its edge, and are none
 * of them under half the size of the largest. */
void pack_spots(CardShape shape, int count, Random *random, Spot *spots);

#endif
