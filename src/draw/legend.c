#include "ludex/draw/legend.h"

#include "ludex/draw/lettering.h"

enum { STRONG_COLORS = 8, LETTERS = 3, LINE = 5, SWATCH = 3, INDENT = 5, GAP = 5 };

/* After the strong colours come the same halfway to white, and then halfway to black. */
Color legend_color(int series) {
    const Color strong = series_color(series), half = strong >> 1 & 0x7F7F7F;
    if (series < STRONG_COLORS) return strong;
    return series < 2 * STRONG_COLORS ? half + 0x808080 : half;
}

static double column_width(Canvas *canvas, const Legend *legend, double width) {
    double widest = 0;
    for (int i = 0; i < legend->count; i++)
        widest = fmax(widest, text_breadth(canvas, LETTERS, legend->names[i]));
    return fmin(INDENT + widest + GAP, width / 2);
}

double legend_height(Canvas *canvas, const Legend *legend, double width) {
    if (legend->count == 0) return 0;
    const double columns = floor(width / column_width(canvas, legend, width));
    return LINE * (ceil(legend->count / columns) + (legend->title != NULL)) + 2;
}

void draw_legend(Canvas *canvas, const Legend *legend, Point top_left, double width) {
    const double column = column_width(canvas, legend, width);
    const int columns = (int)(width / column);
    if (legend->title)
        draw_text(canvas, (Point){top_left.x, top_left.y + LINE / 2.0},
                  (Lettering){.height = LETTERS, .bold = true, .cut_at = width}, "%s",
                  legend->title);
    for (int i = 0; i < legend->count; i++) {
        const int line = i / columns + (legend->title != NULL);
        const Point key = {top_left.x + i % columns * column, top_left.y + (line + 0.5) * LINE};
        const double room = column - INDENT - 2;
        cairo_rectangle(canvas->pen, key.x, key.y - SWATCH / 2.0, SWATCH, SWATCH);
        fill_with(canvas->pen, legend_color(i));
        draw_text(canvas, (Point){key.x + INDENT - 0.5, key.y},
                  (Lettering){.height = LETTERS, .widest = room, .cut_at = 1.3 * room}, "%s",
                  legend->names[i]);
    }
}
