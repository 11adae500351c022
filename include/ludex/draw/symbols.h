/* The symbols of Dobble cards that are not words: the user's pictures, or else pictographs. */
#ifndef LUDEX_DRAW_SYMBOLS_H
#define LUDEX_DRAW_SYMBOLS_H

#include "ludex/base/lexicon.h"
#include "ludex/draw/canvas.h"

typedef struct {
    cairo_surface_t *surface; /* NULL until it is loaded */
    Point size;
    Point corner, shown;  /* the part of it within its blank margin, which is what is drawn */
    const char *name;     /* of its file; lent */
    uint64_t fingerprint; /* of the file's bytes */
} Image;

/* Adds the names of a folder's pictures, in order. A file of any other kind is an error, and so
 * is the folder of the file being written, `output`. */
bool images_list(Context *context, const char *folder, const char *output, Lexicon *names,
                 Error *error);

/* Upright, and with about `pixels` on the longer side of what is shown, or fewer. */
bool image_load(const char *folder, const char *name, int pixels, Image *image, Error *error);

int pictograph_count(void);

/* Unicode's name for it, in small letters, for g_free. */
char *pictograph_name(int number);

/* Both draw within a circle round the origin. */
void image_draw(cairo_t *pen, const Image *image, double radius);
bool pictograph_draw(cairo_t *pen, int number, double radius, Color color, Error *error);

#endif
