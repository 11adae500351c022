/* Pages to draw on, in millimetres. They are recorded, and written only when all are done: as the
 * pages of a PDF, or one under another in an SVG or PNG. */
#ifndef LUDEX_DRAW_CANVAS_H
#define LUDEX_DRAW_CANVAS_H

#include "ludex/draw/pen.h"
#include "ludex/write/output.h"

#include <cairo.h>
#include <pango/pangocairo.h>

enum { MARGIN = 10, MAX_PAGES = 500 };

typedef enum { PICTURE_PDF, PICTURE_SVG, PICTURE_PNG } PictureFormat;

typedef struct {
    cairo_surface_t *recording;
    Point size;
} Page;

/* The caller sets the first five fields, and the rest start from 0. */
typedef struct {
    Output *output; /* which the caller finishes and closes */
    PictureFormat format;
    Point paper;
    double dots_per_inch;
    int preview; /* if not 0, so many pages are kept, each cut down to what is on it */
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

/* Fails if so many more pages of this size would be past a limit, before the work of drawing them.
 */
bool canvas_check_room(const Canvas *canvas, size_t pages, Point size, Error *error);

void canvas_new_page(Canvas *canvas, Point size);

/* Draws what is on another canvas's first page, as large as fits a box. */
void canvas_paste(Canvas *canvas, Canvas *other, Point corner, Point box);

/* Whether further pages would be thrown away. */
bool canvas_has_enough(const Canvas *canvas);

/* Things of one size, in rows on sheets of paper, centred so that backs line up with fronts. */
typedef struct {
    Point cell, origin;
    int columns, per_page;
} Tiling;

bool tiling_of(const Canvas *canvas, Point cell, Tiling *tiling, Error *error);

/* canvas_check_room for so many things. */
bool tiling_check_room(const Canvas *canvas, const Tiling *tiling, size_t things, Error *error);

/* The top left of a thing's cell. It starts a page when the thing is the first on one. */
Point tiling_place(Canvas *canvas, const Tiling *tiling, int number);

#endif
