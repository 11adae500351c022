/* The points of a plot: a sink for rows of x, y and series. A row without finite numbers is passed
 * over, so `sink.rows` may be more than `count`. */
#ifndef LUDEX_DRAW_CLOUD_H
#define LUDEX_DRAW_CLOUD_H

#include "ludex/base/lexicon.h"
#include "ludex/math/point.h"
#include "ludex/rows/rows.h"

typedef struct {
    Point at;
    int series;
} Datum;

typedef struct {
    Sink sink;
    bool x_is_name; /* then a point's x is the number of its category */
    Datum *points;
    size_t count, capacity;
    Point least, most;
    bool whole_x, whole_y;      /* no value has a fraction */
    Lexicon categories, series; /* each in the order met */
    Buffer name;
} Cloud;

Cloud cloud_new(bool x_is_name);
void cloud_free(Cloud *cloud);

#endif
