/* Sheets for a class: counting dice by Burnside's lemma, and the order of a solid's faces. */
#ifndef LUDEX_DRAW_WORKSHEET_H
#define LUDEX_DRAW_WORKSHEET_H

#include "ludex/dice/burnside.h"
#include "ludex/draw/canvas.h"

/* "d6, line" or "d4, up to 3 colours", for g_free. */
char *painting_name(Painting painting);

/* Adds a page with the table, blank or filled in, and returns how far down the page it reaches. */
double draw_burnside_page(Canvas *canvas, Painting painting, bool filled);

/* Blank nets, from that height on: a few more than there are dice, unless there are very many. */
void draw_blank_nets(Canvas *canvas, Painting painting, double top);

/* A net with the faces numbered as `dice identify` takes them. */
void draw_face_diagram(Canvas *canvas, const Solid *solid);

#endif
