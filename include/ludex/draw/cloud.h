/* The points of a plot, and the ways to show them. A cloud is a sink for rows of x, y and series. A
 * row without finite numbers is passed over, so `sink.rows` may be more than `count`. */
#ifndef LUDEX_DRAW_CLOUD_H
#define LUDEX_DRAW_CLOUD_H

#include "ludex/draw/chart.h"
#include "ludex/rows/rows.h"

enum { MOST_POINTS = 5000000, MOST_CATEGORIES = 200 };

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

/* Each of these takes a cloud that is not empty and a chart with its titles and legend, gives the
 * chart axes, and draws it. A line joins the points of each series in the order that they came. */
void draw_points(Canvas *canvas, Chart chart, const Cloud *cloud, bool joined);

/* Fails if two points would be the same bar. */
bool draw_bars(Canvas *canvas, Chart chart, const Cloud *cloud, Error *error);

/* Of x alone. The series lie over each other. */
void draw_histogram(Canvas *canvas, Chart chart, const Cloud *cloud);

#endif
