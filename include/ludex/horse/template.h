/* Where a horse-race board's holes and captions go. */
#ifndef LUDEX_HORSE_TEMPLATE_H
#define LUDEX_HORSE_TEMPLATE_H

#include "ludex/horse/entry.h"
#include "ludex/math/point.h"

typedef enum { HOLE_SCRATCH, HOLE_START, HOLE_TRACK, HOLE_FINISH } HoleKind;

extern const char *const hole_names[];

typedef struct {
    Point at;
    HoleKind kind;
    int horse, step; /* from 0 at the start; of a scratch hole, which scratch it is for, from 1 */
} Hole;

enum { MAX_HOLES = MAX_HORSES * (MAX_STEPS + MAX_HORSES + 1), CAPTION_SIZE = 80 };

typedef struct {
    Point at; /* its middle */
    double height;
    char text[CAPTION_SIZE];
    bool is_note; /* for the maker, and no part of the board */
} Caption;

/* A board to drill. All lanes start level and finish level, so short ones have wider steps. */
typedef struct {
    Point size;
    double drill, start, finish; /* the last two are the x of the lines */
    double inset;                /* how far those lines stop short of the long edges */
    bool in_inches;              /* that is how its maker measures */
    int hole_count, caption_count;
    Hole holes[MAX_HOLES];
    Caption captions[5 * MAX_HORSES + 8];
} Template;

extern const Option pitch_option, length_option, width_option, drill_option, fees_option;
#define SIZE_OPTIONS &pitch_option, &length_option, &width_option, &drill_option

/* The longest lane that fits --length. */
typedef struct {
    double length, drill, closest;
    int steps; /* may be 0 */
} Plank;

/* Holes are no closer than --drill allows, nor than --pitch if it `heeds_pitch`. */
bool plank_measure(const Arguments *arguments, bool heeds_pitch, const Rules *rules, Plank *plank,
                   Error *error);

/* By those flags and --fees. It notes the board's size. */
bool template_plan(const ToolCall *call, const Entry *entry, Template *plan, Error *error);

/* What the first horse scratched costs, the second and so on: --fees, or else 1, 2, 3, ... */
bool fees_read(const Arguments *arguments, const Rules *rules, double fees[MAX_HORSES],
               Error *error);

#endif
