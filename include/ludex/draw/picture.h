/* A kind of picture. It reads its arguments as a tool does, and adds pages to a canvas. */
#ifndef LUDEX_DRAW_PICTURE_H
#define LUDEX_DRAW_PICTURE_H

#include "ludex/catalog/connection.h"
#include "ludex/draw/canvas.h"
#include "ludex/family/tool.h"

typedef bool Drawing(ToolCall *call, Canvas *canvas, Error *error);

/* How `ludex draw LABEL` draws the labels that start in one way, in any case. */
typedef struct {
    const char *prefix;
    Drawing *draw; /* its call has the label as its one word, and no flag but --edge */
} LabelDrawing;

#define LABEL_DRAWINGS(...) ((const LabelDrawing[]){__VA_ARGS__, {0}})

typedef struct {
    Usage usage; /* its name is "draw KIND" */
    Drawing *draw;
    const LabelDrawing *labels; /* ends with {0}; may be NULL */
} Picture;

/* What every picture takes. */
extern const Option paper_option, dpi_option, preview_option;
#define PAGE_OPTIONS &paper_option, &dpi_option, &preview_option

/* Draws it, and adds the file's bytes to `output`, which the caller finishes. */
bool picture_write(const Picture *picture, ToolCall *call, PictureFormat format, Output *output,
                   int *pages, Error *error);

/* A ToolCall's `host` is the catalog, which is opened only by those that need it. */
static inline Catalog *catalog_of(const ToolCall *call) { return call->host; }

#endif
