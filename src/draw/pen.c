/* Shapes and text. */
#include "ludex/draw/canvas.h"

#include <math.h>

enum { EM = 100 }; /* text is laid out at this size and then scaled, so that it is never hinted */

Color series_color(int number) {
    static const Color colors[] = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                   0xE69F00, 0x56B4E9, 0x6A3D9A, 0x7F5539};
    return colors[(size_t)number % COUNT_OF(colors)];
}

void set_color(cairo_t *pen, Color color) {
    cairo_set_source_rgb(pen, (color >> 16) / 255.0, (color >> 8 & 0xFF) / 255.0,
                         (color & 0xFF) / 255.0);
}

void stroke_with(cairo_t *pen, Color color, double width) {
    set_color(pen, color);
    cairo_set_line_width(pen, width);
    cairo_stroke(pen);
}

void fill_with(cairo_t *pen, Color color) {
    set_color(pen, color);
    cairo_fill(pen);
}

void add_line(cairo_t *pen, Point from, Point to) {
    cairo_move_to(pen, from.x, from.y);
    cairo_line_to(pen, to.x, to.y);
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

static PangoLayout *lay_out(Canvas *canvas, const char *text, bool bold) {
    if (!canvas->fonts) {
        cairo_font_options_t *options = cairo_font_options_create();
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        canvas->fonts = pango_font_map_create_context(pango_cairo_font_map_get_default());
        pango_cairo_context_set_font_options(canvas->fonts, options);
        cairo_font_options_destroy(options);
    }
    PangoLayout *layout = pango_layout_new(canvas->fonts);
    PangoFontDescription *font =
        pango_font_description_from_string(bold ? "DejaVu Sans, Sans Bold" : "DejaVu Sans, Sans");
    pango_font_description_set_absolute_size(font, EM * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    char *valid = g_utf8_make_valid(text, -1);
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
    if (!canvas->failed && pango_layout_get_unknown_glyphs_count(layout) > 0)
        canvas->failed = !FAIL(&canvas->error,
                               "no font here has all the characters of \"%.80s\"; install one that "
                               "does, such as fonts-noto or fonts-noto-cjk",
                               text);
    return layout;
}

static void show_layout(cairo_t *pen, PangoLayout *layout, Point at, double scale, Point within,
                        Color color) {
    cairo_save(pen);
    cairo_translate(pen, at.x, at.y);
    cairo_scale(pen, scale, scale);
    cairo_move_to(pen, -within.x, -within.y);
    set_color(pen, color);
    pango_cairo_show_layout(pen, layout);
    cairo_restore(pen);
    cairo_new_path(pen);
    g_object_unref(layout);
}

void draw_text(Canvas *canvas, Point at, Lettering lettering, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = g_strdup_vprintf(format, values);
    va_end(values);
    PangoLayout *layout = lay_out(canvas, text, lettering.bold);
    g_free(text);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    const double scale =
        fmin(lettering.height / EM,
             lettering.widest > 0 && width > 0 ? lettering.widest / width : INFINITY);
    show_layout(canvas->pen, layout, at, scale, (Point){width * lettering.anchor, height / 2.0},
                lettering.color ? lettering.color : INK);
}

double draw_text_within(Canvas *canvas, double radius, Color color, const char *text) {
    PangoLayout *layout = lay_out(canvas, text, true);
    if (strpbrk(text, "69bqdpnuMWNZ") && !text[strspn(text, "0689bqdpnuMWNZ")]) {
        PangoAttrList *underline = pango_attr_list_new();
        pango_attr_list_insert(underline, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
        pango_layout_set_attributes(layout, underline);
        pango_attr_list_unref(underline);
    }
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_width(layout,
                           (int)(fmax(3 * EM, 1.3 * sqrt(ink.width * 1.2 * EM)) * PANGO_SCALE));
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    const double scale = 2 * radius / fmax(EM / 2.0, hypot(ink.width, ink.height));
    show_layout(canvas->pen, layout, (Point){0, 0}, scale,
                (Point){ink.x + ink.width / 2.0, ink.y + ink.height / 2.0}, color);
    return scale * EM;
}
