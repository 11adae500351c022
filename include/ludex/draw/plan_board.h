/* Where a horse-race board's holes and captions go. */
#ifndef LUDEX_DRAW_PLAN_BOARD_H
#define LUDEX_DRAW_PLAN_BOARD_H

#include "ludex/draw/point.h"
#include "ludex/horse/board.h"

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
