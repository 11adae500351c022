/* Text on a canvas. */
#ifndef LUDEX_DRAW_LETTERING_H
#define LUDEX_DRAW_LETTERING_H

#include "ludex/draw/canvas.h"

typedef struct {
    double height; /* of the font */
    double anchor; /* 0 puts the point at the left end, 0.5 in the middle, 1 at the right */
    double widest; /* if not 0, the text shrinks to fit */
    double cut_at; /* if not 0, a wider text first loses its middle to an ellipsis */
    Color color;
    bool bold;
} Lettering;

/* Text is always plain text, never markup. The point is level with its middle. */
void draw_text(Canvas *canvas, Point at, Lettering lettering, const char *format, ...)
    PRINTF_LIKE(4);

/* How wide the text is at that height, in plain letters. */
double text_breadth(Canvas *canvas, double height, const char *text);

/* As large as fits a circle round the origin, on several lines if that helps. What would read
 * as something else when turned, as 6 does, is underlined. Returns the height of the font. */
double draw_text_within(Canvas *canvas, double radius, Color color, const char *text);

/* Plain text in lines of some width, in a font of some height; and how high all its lines are. */
void draw_paragraph(Canvas *canvas, Point top_left, double height, double width, const char *text);
double paragraph_height(Canvas *canvas, double height, double width, const char *text);

/* Adds the outlines of its letters, as the data of an SVG's path. */
void text_add_outline(Canvas *canvas, Point centre, double height, const char *text, Buffer *out);

#endif
