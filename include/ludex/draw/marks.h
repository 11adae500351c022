/* The ways to show a cloud that has points in it. Each takes a chart with its titles and legend,
 * gives it axes, and draws it. */
#ifndef LUDEX_DRAW_MARKS_H
#define LUDEX_DRAW_MARKS_H

#include "ludex/draw/chart.h"
#include "ludex/draw/cloud.h"

/* A line joins the points of each series in the order that they came. */
void draw_points(Canvas *canvas, Chart chart, const Cloud *cloud, bool joined);

/* Fails if two points would be the same bar. */
bool draw_bars(Canvas *canvas, Chart chart, const Cloud *cloud, Error *error);

/* Of x alone. The series lie over each other. */
void draw_histogram(Canvas *canvas, Chart chart, const Cloud *cloud);

#endif
