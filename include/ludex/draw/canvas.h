/* Pages to draw on, in millimetres, and the shapes and text that go on them. Pages are recorded,
 * and written only when all are done: as a PDF, or one under another in an SVG or PNG. */
#ifndef LUDEX_DRAW_CANVAS_H
#define LUDEX_DRAW_CANVAS_H

#include "ludex/base/number.h"
#include "ludex/math/point.h"
#include "ludex/write/output.h"

#include <pango/pangocairo.h>

enum { MARGIN = 10, TEXT_MARGIN = MARGIN + 5, MAX_PAGES = 500 };
enum { TITLED_TOP = 24 }; /* a page is free from here down, under its title */

typedef enum { PICTURE_PDF, PICTURE_SVG, PICTURE_PNG } PictureFormat;

typedef struct {
    cairo_surface_t *recording;
    Point size;
    char part[64]; /* if the pages end here, how much they show: "6 of 57 cards"; or empty */
} Page;

/* The caller sets the first five fields and `alone`; the rest start from 0. */
typedef struct {
    Output *output; /* which the caller finishes and closes */
    PictureFormat format;
    Point paper;
    double dots_per_inch;
    int preview; /* if not 0, so many pages are kept, each cut down to what is on it */
    Page pages[MAX_PAGES];
    int page_count;
    int pages_skipped; /* that were not drawn, since the canvas was full */
    cairo_t *pen;      /* on the latest page */
    PangoContext *fonts;
    size_t png_bytes; /* that cairo has written so far */
    bool alone;  /* the picture has the file to itself, so it may write `output` instead of pages */
    bool failed; /* a glyph was missing, or there were too many pages; canvas_finish says so */
    Error error;
} Canvas;

/* The format that a file's name asks for. */
bool picture_format_of(const char *path, PictureFormat *format, Error *error);

/* Writes the pages to the output. A preview, or a PNG that cannot hold them all, has the first ones
 * under a heading that says so. Close the canvas in any case. */
bool canvas_finish(Canvas *canvas, Error *error);
void canvas_close(Canvas *canvas);

/* Fails if so many more pages of this size would be past a limit. Ask before drawing them. */
bool canvas_check_room(const Canvas *canvas, size_t pages, Point size, Error *error);

/* Whether any further page would be left out of a preview or a PNG. */
bool canvas_is_full(const Canvas *canvas);

/* Says that the pages so far show so many of all the things, such as "cards". */
void canvas_set_part(Canvas *canvas, int64_t shown, int64_t all, const char *things);

void canvas_new_page(Canvas *canvas, Point size);

/* Draws another canvas's preview of one page, as large as fits a box. */
void canvas_paste(Canvas *canvas, Canvas *other, Point corner, Point box);

static inline Point within_margins(Point page) {
    return (Point){page.x - 2 * MARGIN, page.y - 2 * MARGIN};
}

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

typedef uint32_t Color; /* 0xRRGGBB */

enum { INK = 0x202020, DARK_GREY = 0x606060, GREY = 0x909090, PALE = 0xE0E0E0, WHITE = 0xFFFFFF };
enum { BLUE = 0x0072B2, ORANGE = 0xD55E00, GREEN = 0x009E73, PINK = 0xCC79A7, PURPLE = 0x6A3D9A };

/* Strong colours that stay apart for most kinds of colour blindness. */
Color series_color(int number);

static inline Point moved(Point at, double x, double y) { return (Point){at.x + x, at.y + y}; }
static inline Point stepped(Point at, Point step, int times) {
    return moved(at, times * step.x, times * step.y);
}
static inline double direction(Point from, Point to) { return atan2(to.y - from.y, to.x - from.x); }

/* The add_ functions extend the pen's path; a stroke or a fill draws it. */
void set_color(cairo_t *pen, Color color, double opacity);
void stroke_with(cairo_t *pen, Color color, double width);
void fill_with(cairo_t *pen, Color color);
void fill_and_stroke(cairo_t *pen, Color fill, Color line, double width);
void add_line(cairo_t *pen, Point from, Point to);
void add_circle(cairo_t *pen, Point centre, double radius);

/* Two barbs, at an angle, usually BARB_ANGLE, to either side of the direction `back`. */
#define BARB_ANGLE 0.45
void add_arrowhead(cairo_t *pen, Point tip, double back, double spread, double length);

/* `first` is the direction of the middle of one edge, which is `apothem` from the centre. */
void add_polygon(cairo_t *pen, Point centre, int sides, double first, double apothem);

/* The usual heights of fonts. */
static const double small_text = 3, label_text = 3.4, body_text = 3.6;

typedef enum { FLUSH_LEFT, CENTRED, FLUSH_RIGHT } Alignment;

typedef struct {
    double height; /* of the font */
    Alignment align;
    double widest; /* if not 0, the text shrinks to fit */
    double cut_at; /* if not 0, a wider text first loses its middle to an ellipsis */
    Color color;
    bool bold;
} Lettering;

static inline Lettering centred(double height, Color color) {
    return (Lettering){.height = height, .align = CENTRED, .color = color};
}

/* Text is always plain text, never markup. The point is level with its middle. */
void draw_text(Canvas *canvas, Point at, Lettering lettering, const char *format, ...)
    PRINTF_LIKE(4);

/* How wide the text is at that height, in plain letters. */
double text_breadth(Canvas *canvas, double height, const char *text);

/* As large as fits well inside a circle round the origin, on several lines if that helps. What
 * would read as something else when turned, as 6 does, is underlined. Returns the height of the
 * font. */
double draw_text_within(Canvas *canvas, double radius, Color color, const char *text);

/* Plain text in lines of some width, in a font of some height; and how high all its lines are. */
void draw_paragraph(Canvas *canvas, Point top_left, double height, double width, const char *text);
double paragraph_height(Canvas *canvas, double height, double width, const char *text);

/* Starts a page of paper with a title and, unless it is NULL, a paragraph. Returns how far down the
 * page is free. */
double start_titled_page(Canvas *canvas, double title_height, const char *title, const char *text);

/* Small, in the bottom margin of the latest page; not in a preview. */
void draw_sheet_label(Canvas *canvas, const char *format, ...) PRINTF_LIKE(2);

/* Adds the outlines of its letters, as the data of an SVG's path. */
void text_add_outline(Canvas *canvas, Point centre, double height, const char *text, Buffer *out);

#endif
