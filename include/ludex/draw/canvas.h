/* Pages to draw on, in millimetres. They are recorded, and written only when all are done: as the
 * pages of a PDF, or one under another in an SVG or PNG. */
#ifndef LUDEX_DRAW_CANVAS_H
#define LUDEX_DRAW_CANVAS_H

#include "ludex/draw/plan.h"
#include "ludex/write/output.h"

#include <cairo.h>
#include <pango/pangocairo.h>

enum { MARGIN = 10, MAX_PAGES = 500 };

typedef enum { PICTURE_PDF, PICTURE_SVG, PICTURE_PNG } PictureFormat;

typedef struct {
    cairo_surface_t *recording;
    Point size;
} Page;

/* The caller sets the first four fields, and the rest start from 0. */
typedef struct {
    Output *output; /* which the caller finishes and closes */
    PictureFormat format;
    Point paper;
    double dots_per_inch;
    Page pages[MAX_PAGES];
    int page_count;
    cairo_t *pen; /* on the latest page */
    PangoContext *fonts;
    bool alone;  /* the picture has the file to itself, so it may write `output` instead of pages */
    bool failed; /* a glyph was missing, or there were too many pages; canvas_finish says so */
    Error error;
} Canvas;

/* The format that a file's name asks for. */
bool picture_format_of(const char *path, PictureFormat *format, Error *error);

/* Writes the pages to the output. Close the canvas in any case. */
bool canvas_finish(Canvas *canvas, Error *error);
void canvas_close(Canvas *canvas);

void canvas_new_page(Canvas *canvas, Point size);

/* Things of one size, in rows on sheets of paper, centred so that backs line up with fronts. */
typedef struct {
    Point cell, origin;
    int columns, per_page;
} Tiling;

bool tiling_of(const Canvas *canvas, Point cell, Tiling *tiling, Error *error);

/* The top left of a thing's cell. It starts a page when the thing is the first on one. */
Point tiling_place(Canvas *canvas, const Tiling *tiling, int number);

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

typedef struct {
    double height; /* of the font */
    double anchor; /* 0 puts the point at the left end, 0.5 in the middle, 1 at the right */
    double widest; /* if not 0, the text shrinks to fit */
    Color color;
    bool bold;
} Lettering;

/* Text is always plain text, never markup. The point is level with its middle. */
void draw_text(Canvas *canvas, Point at, Lettering lettering, const char *format, ...)
    PRINTF_LIKE(4);

/* As large as fits a circle round the origin, on several lines if that helps. What would read
 * as something else when turned, as 6 does, is underlined. Returns the height of the font. */
double draw_text_within(Canvas *canvas, double radius, Color color, const char *text);

#endif
