#include "ludex/draw/canvas.h"

Color series_color(int number) {
    static const Color colors[] = {BLUE, ORANGE, GREEN, PINK, 0xE69F00, 0x56B4E9, PURPLE, 0x7F5539};
    return colors[(size_t)number % COUNT_OF(colors)];
}

void set_color(cairo_t *pen, Color color, double opacity) {
    cairo_set_source_rgba(pen, (color >> 16) / 255.0, (color >> 8 & 0xFF) / 255.0,
                          (color & 0xFF) / 255.0, opacity);
}

void stroke_with(cairo_t *pen, Color color, double width) {
    set_color(pen, color, 1);
    cairo_set_line_width(pen, width);
    cairo_stroke(pen);
}

void fill_with(cairo_t *pen, Color color) {
    set_color(pen, color, 1);
    cairo_fill(pen);
}

void fill_and_stroke(cairo_t *pen, Color fill, Color line, double width) {
    set_color(pen, fill, 1);
    cairo_fill_preserve(pen);
    stroke_with(pen, line, width);
}

void add_line(cairo_t *pen, Point from, Point to) {
    cairo_move_to(pen, from.x, from.y);
    cairo_line_to(pen, to.x, to.y);
}

void add_arrowhead(cairo_t *pen, Point tip, double back, double spread, double length) {
    add_line(pen, tip, point_towards(tip, back - spread, length));
    add_line(pen, tip, point_towards(tip, back + spread, length));
}

void add_circle(cairo_t *pen, Point centre, double radius) {
    cairo_new_sub_path(pen);
    cairo_arc(pen, centre.x, centre.y, radius, 0, 2 * M_PI);
    cairo_close_path(pen);
}

void add_polygon(cairo_t *pen, Point centre, int sides, double first, double apothem) {
    cairo_new_sub_path(pen);
    for (int i = 0; i < sides; i++) {
        const Point corner =
            point_towards(centre, first + (2 * i + 1) * M_PI / sides, apothem / cos(M_PI / sides));
        cairo_line_to(pen, corner.x, corner.y);
    }
    cairo_close_path(pen);
}
