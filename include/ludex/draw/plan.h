/* The geometry of the pictures, apart from any drawing, so that it can be tested. Lengths are in
 * millimetres; y runs down the page. */
#ifndef LUDEX_DRAW_PLAN_H
#define LUDEX_DRAW_PLAN_H

#include "ludex/base/options.h"
#include "ludex/base/random.h"
#include "ludex/horse/board.h"
#include "ludex/math/solid.h"

typedef struct {
    double x, y;
} Point;

Point point_towards(Point from, double angle, double distance);

/* An option such as 15mm, 1.5cm, 0.5in or 5/8in, from `least` to `most` millimetres. */
bool option_length(const Arguments *arguments, const Option *option, double least, double most,
                   double *length, Error *error);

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

/* A solid unfolded, seen from outside, with each face's edges 1 from its centre. */
typedef struct {
    Point centre[MAX_FACES];
    double angle[MAX_FACES]; /* towards the middle of the face's edge 0 */
    Point size;
} Net;

Net net_of(const Solid *solid);

/* Whether the net is folded along this edge, rather than cut. */
bool net_folds_at(const Solid *solid, int face, int edge);

/* The direction of an edge's middle, or with a half added a corner, from the face's centre. */
double net_angle(const Solid *solid, const Net *net, int face, double edge);

typedef enum { HOLE_SCRATCH, HOLE_START, HOLE_TRACK, HOLE_FINISH } HoleKind;

typedef struct {
    Point at;
    HoleKind kind;
} Hole;

enum { MAX_HOLES = MAX_HORSES * (MAX_STEPS + MAX_HORSES + 1), CAPTION_SIZE = 80 };

typedef struct {
    Point at; /* its middle */
    double height;
    char text[CAPTION_SIZE];
} Caption;

/* A board to drill. All lanes start level and finish level, so short ones have wider steps. */
typedef struct {
    Point size;
    double drill, start, finish; /* the last two are the x of the lines */
    int hole_count, caption_count;
    Hole holes[MAX_HOLES];
    Caption captions[4 * MAX_HORSES + 8];
} Template;

/* `pitch` is the step of the longest lane; if `length` is not 0, it is the whole board's instead.
 */
bool template_plan(const Rules *rules, const Board *board, double pitch, double length,
                   double drill, Template *plan, Error *error);

/* With its size in millimetres, and the groups "cut" and "engrave". */
void template_svg(const Template *plan, Buffer *out);

#endif
