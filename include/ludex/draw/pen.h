/* Colours and shapes. The add_ functions extend the path; a stroke or a fill draws it. */
#ifndef LUDEX_DRAW_PEN_H
#define LUDEX_DRAW_PEN_H

#include "ludex/math/point.h"
#include <cairo.h>
#include <stdint.h>

typedef uint32_t Color; /* 0xRRGGBB */

enum { INK = 0x202020, GREY = 0x909090, PALE = 0xE0E0E0, WHITE = 0xFFFFFF };

/* Strong colours that stay apart for most kinds of colour blindness. */
Color series_color(int number);

void set_color(cairo_t *pen, Color color);
void stroke_with(cairo_t *pen, Color color, double width);
void fill_with(cairo_t *pen, Color color);
void add_line(cairo_t *pen, Point from, Point to);
void add_circle(cairo_t *pen, Point centre, double radius);

/* `first` is the direction of the middle of one edge, which is `apothem` from the centre. */
void add_polygon(cairo_t *pen, Point centre, int sides, double first, double apothem);

#endif
