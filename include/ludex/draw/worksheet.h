/* Sheets for a class: counting dice by Burnside's lemma, and the order of a solid's faces. */
#ifndef LUDEX_DRAW_WORKSHEET_H
#define LUDEX_DRAW_WORKSHEET_H

#include "ludex/dice/die.h"
#include "ludex/draw/canvas.h"

/* Adds a page with the table, blank or filled in, and returns how far down the page it reaches. */
double draw_burnside_page(Canvas *canvas, Die die, bool filled);

/* Blank nets, from that height on: enough for every die, unless there are very many. */
void draw_blank_nets(Canvas *canvas, Die die, double top);

/* A net with the faces numbered as `dice identify` takes them. */
void draw_face_diagram(Canvas *canvas, const Solid *solid);

#endif
