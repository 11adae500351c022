/* The colours of a user's cubes, as paint. */
#ifndef LUDEX_DRAW_PAINTS_H
#define LUDEX_DRAW_PAINTS_H

#include "ludex/cube/set.h"
#include "ludex/draw/canvas.h"

/* A square or a disc in one of the set's colours, with the colour's name on it. */
void draw_swatch(Canvas *canvas, const CubeSet *set, int color, Point centre, double size,
                 bool round);

/* Notes the names that are no colour that ludex knows. */
void note_strangers(Context *context, const CubeSet *set);

#endif
