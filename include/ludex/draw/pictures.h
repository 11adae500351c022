/* The kinds of picture. Each reads its arguments as a tool does, and adds pages to a canvas. */
#ifndef LUDEX_DRAW_PICTURES_H
#define LUDEX_DRAW_PICTURES_H

#include "ludex/catalog/connection.h"
#include "ludex/draw/canvas.h"
#include "ludex/family/tool.h"

typedef struct {
    Usage usage; /* its name is "draw KIND" */
    bool (*draw)(ToolCall *call, Canvas *canvas, Error *error);
} Picture;

extern const Picture deck_picture, board_picture, odds_picture, cubes_picture, dice_picture,
    sudoku_picture, plot_picture, label_picture;

/* A ToolCall's `host` is the catalog, which is opened only by those that need it. */
static inline Catalog *catalog_of(const ToolCall *call) { return call->host; }

/* One page each: a die, a rotation as the faces that it brings, and a single cube. */
bool draw_die_label(Canvas *canvas, const char *label, Error *error);
bool draw_rotation_label(Canvas *canvas, const char *label, Error *error);
bool draw_cube_label(Canvas *canvas, const char *label, Error *error);

extern const Option solution_option;

#endif
