/* A page with axes: a title above them, and a legend below, where it hides nothing. */
#ifndef LUDEX_DRAW_CHART_H
#define LUDEX_DRAW_CHART_H

#include "ludex/base/lexicon.h"
#include "ludex/draw/canvas.h"

/* The edges of the plotting area. Many categories push the right one further out. */
enum { CHART_LEFT = 22, CHART_RIGHT = 174, CHART_TOP = 12, CHART_BOTTOM = 96 };
enum { USUAL_STEPS = 6, MOST_SERIES = 24 };

/* The numbers along an axis. */
typedef struct {
    double least, most, step;
} Scale;

/* Round ends, with about so many steps of 1, 2 or 5 times a power of ten. With `whole`, a step is
 * at least 1. */
Scale scale_for(double least, double most, int steps, bool whole);
int scale_steps(Scale scale);

typedef struct {
    const char *title; /* or NULL */
    const char *names[MOST_SERIES];
    int count;
} Legend;

/* A colour of its own for each of MOST_SERIES. */
Color legend_color(int series);

typedef struct {
    const char *title, *x_title, *y_title;
    const char *y_unit; /* follows each number up the side; or NULL */
    Scale across, up;
    const Lexicon *categories; /* if not NULL, they stand along the bottom instead of `across` */
    Legend legend;
} Chart;

/* Starts a page, and draws all but the data. */
void draw_chart(Canvas *canvas, const Chart *chart);

/* Where a pair of values lies on the page. Category n runs from x = n to n + 1. */
Point chart_place(const Chart *chart, Point value);

/* The bar of one series, beside the others of its category. */
void draw_bar(cairo_t *pen, const Chart *chart, int category, int series, double value);

#endif
