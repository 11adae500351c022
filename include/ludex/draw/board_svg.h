/* A horse-race board for a laser cutter or a CNC router. */
#ifndef LUDEX_DRAW_BOARD_SVG_H
#define LUDEX_DRAW_BOARD_SVG_H

#include "ludex/draw/canvas.h"
#include "ludex/horse/template.h"

/* With its size in millimetres, and the groups "cut", "engrave" and "notes". The last is hidden,
 * since a cutter burns whatever it can see. */
void board_svg(Canvas *canvas, const Template *plan, Buffer *out);

#endif
