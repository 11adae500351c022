#include "ludex/draw/sudoku_grid.h"

#include "ludex/draw/lettering.h"

Point cell_centre(Point corner, double side, int cell) {
    const int row = cell / NINE, column = cell % NINE;
    return (Point){corner.x + (column + 0.5) * side, corner.y + (row + 0.5) * side};
}

Point candidate_place(Point corner, double side, int cell, int digit) {
    const Point centre = cell_centre(corner, side, cell);
    const int row = digit / 3, column = digit % 3;
    return (Point){centre.x + (column - 1) * 0.29 * side, centre.y + (row - 1) * 0.29 * side};
}

void draw_grid(Canvas *canvas, const Grid *givens, const Grid *filled, const uint16_t *candidates,
               Point corner, double size) {
    const double side = size / NINE;
    for (int cell = 0; cell < CELLS; cell++) {
        const Point centre = cell_centre(corner, side, cell);
        const bool given = givens->digit[cell] != 0;
        if (filled->digit[cell])
            draw_text(canvas, centre,
                      (Lettering){.height = 0.6 * side,
                                  .anchor = 0.5,
                                  .color = given ? INK : series_color(0),
                                  .bold = given},
                      "%d", filled->digit[cell]);
        for (int digit = 0; candidates && digit < NINE; digit++)
            if (candidates[cell] >> digit & 1)
                draw_text(canvas, candidate_place(corner, side, cell, digit),
                          (Lettering){.height = 0.24 * side, .anchor = 0.5, .color = 0x606060},
                          "%d", digit + 1);
    }
    cairo_set_line_cap(canvas->pen, CAIRO_LINE_CAP_SQUARE);
    for (int thick = 0; thick < 2; thick++) {
        for (int i = 0; i <= NINE; i += thick ? 3 : 1) {
            add_line(canvas->pen, (Point){corner.x + i * side, corner.y},
                     (Point){corner.x + i * side, corner.y + size});
            add_line(canvas->pen, (Point){corner.x, corner.y + i * side},
                     (Point){corner.x + size, corner.y + i * side});
        }
        stroke_with(canvas->pen, thick ? INK : GREY, side * (thick ? 0.06 : 0.02));
    }
}
