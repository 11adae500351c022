/* A set of cubes in paint: its colours, and its graph, which has a vertex for each colour and an
 * edge for each pair of opposite faces. */
#ifndef LUDEX_DRAW_CUBE_GRAPH_H
#define LUDEX_DRAW_CUBE_GRAPH_H

#include "ludex/cube/set.h"
#include "ludex/draw/canvas.h"

typedef enum {
    GRAPH_PLAIN,  /* every edge alike */
    GRAPH_SOLVED, /* of a solved row, with its two subgraphs in colour */
    GRAPH_FRONT,  /* one of those alone, with arrows from front to back, or from bottom to top */
    GRAPH_BOTTOM,
    GRAPH_BLANK, /* the vertices alone */
} GraphPart;

/* Of the edges of a solved row that lie along an axis. */
static inline Color axis_color(int axis) { return axis == 2 ? GREY : series_color(axis); }

/* `cubes` are those of the set, turned in any way. */
void draw_graph(Canvas *canvas, const CubeSet *set, const Assembly *cubes, GraphPart part,
                Point centre, double radius);

/* A square or a disc in one of the set's colours, with the colour's name on it. */
void draw_swatch(Canvas *canvas, const CubeSet *set, int color, Point centre, double size,
                 bool round);

/* Notes the names that are no colour that ludex knows. */
void note_unknown_colors(Context *context, const CubeSet *set);

#endif
