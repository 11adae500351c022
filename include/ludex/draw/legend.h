/* The key to the colours of a chart, in columns across a given width. */
#ifndef LUDEX_DRAW_LEGEND_H
#define LUDEX_DRAW_LEGEND_H

#include "ludex/draw/canvas.h"

enum { MOST_SERIES = 24 };

typedef struct {
    const char *title; /* or NULL */
    const char *names[MOST_SERIES];
    int count;
} Legend;

/* A colour of its own for each of MOST_SERIES. */
Color legend_color(int series);

double legend_height(Canvas *canvas, const Legend *legend, double width);
void draw_legend(Canvas *canvas, const Legend *legend, Point top_left, double width);

#endif
