#include "ludex/draw/canvas.h"

enum { EM = 100 }; /* text is laid out at this size and then scaled, so that it is never hinted */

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
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    pango_layout_set_text(layout, valid, -1);
    if (!canvas->failed && pango_layout_get_unknown_glyphs_count(layout) > 0)
        canvas->failed = !FAIL(&canvas->error,
                               "no font here has all the characters of \"%.80s\"; install one that "
                               "does, such as fonts-noto or fonts-noto-cjk",
                               text);
    return layout;
}

static void layout_release(PangoLayout **layout) { g_object_unref(*layout); }

static Point size_of(PangoLayout *layout) {
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    return (Point){width, height};
}

/* The point `within` the layout goes `at` that on the page. */
static void show_layout(cairo_t *pen, PangoLayout *layout, Point at, double scale, Point within,
                        Color color) {
    cairo_save(pen);
    cairo_translate(pen, at.x, at.y);
    cairo_scale(pen, scale, scale);
    cairo_move_to(pen, -within.x, -within.y);
    set_color(pen, color, 1);
    pango_cairo_show_layout(pen, layout);
    cairo_restore(pen);
    cairo_new_path(pen);
}

void draw_text(Canvas *canvas, Point at, Lettering lettering, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    AUTO(layout_release) PangoLayout *layout = lay_out(canvas, text, lettering.bold);
    if (lettering.cut_at > 0) {
        pango_layout_set_single_paragraph_mode(layout, TRUE);
        pango_layout_set_width(layout,
                               (int)(lettering.cut_at / lettering.height * EM * PANGO_SCALE));
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
        pango_layout_set_auto_dir(layout, FALSE); /* or Hebrew would stand at the far end */
    }
    const Point size = size_of(layout), anchor = {size.x * (int)lettering.align / 2, size.y / 2};
    double scale = lettering.height / EM;
    if (lettering.widest > 0 && size.x > 0) scale = fmin(scale, lettering.widest / size.x);
    show_layout(canvas->pen, layout, at, scale, anchor, lettering.color ? lettering.color : INK);
}

double text_breadth(Canvas *canvas, double height, const char *text) {
    AUTO(layout_release) PangoLayout *layout = lay_out(canvas, text, false);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    return size_of(layout).x * height / EM;
}

void text_add_outline(Canvas *canvas, Point centre, double height, const char *text, Buffer *out) {
    static const char commands[] = {[CAIRO_PATH_MOVE_TO] = 'M',
                                    [CAIRO_PATH_LINE_TO] = 'L',
                                    [CAIRO_PATH_CURVE_TO] = 'C',
                                    [CAIRO_PATH_CLOSE_PATH] = 'Z'};
    AUTO(layout_release) PangoLayout *layout = lay_out(canvas, text, false);
    const Point size = size_of(layout);
    cairo_surface_t *nowhere = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    cairo_t *pen = cairo_create(nowhere);
    cairo_move_to(pen, -size.x / 2, -size.y / 2);
    pango_cairo_layout_path(pen, layout);
    cairo_path_t *path = cairo_copy_path(pen);
    for (const cairo_path_data_t *part = path->data; part < path->data + path->num_data;
         part += part->header.length) {
        buffer_add_char(out, commands[part->header.type]);
        for (int i = 1; i < part->header.length; i++)
            buffer_printf(out, "%.3f %.3f ", centre.x + part[i].point.x * height / EM,
                          centre.y + part[i].point.y * height / EM);
    }
    cairo_path_destroy(path);
    cairo_destroy(pen);
    cairo_surface_destroy(nowhere);
}

static PangoLayout *lay_out_paragraph(Canvas *canvas, double height, double width,
                                      const char *text) {
    PangoLayout *layout = lay_out(canvas, text, false);
    pango_layout_set_width(layout, (int)(width / height * EM * PANGO_SCALE));
    pango_layout_set_spacing(layout, EM * PANGO_SCALE / 5);
    return layout;
}

double paragraph_height(Canvas *canvas, double height, double width, const char *text) {
    AUTO(layout_release) PangoLayout *layout = lay_out_paragraph(canvas, height, width, text);
    return size_of(layout).y * height / EM;
}

void draw_paragraph(Canvas *canvas, Point top_left, double height, double width, const char *text) {
    AUTO(layout_release) PangoLayout *layout = lay_out_paragraph(canvas, height, width, text);
    show_layout(canvas->pen, layout, top_left, height / EM, (Point){0, 0}, INK);
}

void draw_sheet_label(Canvas *canvas, const char *format, ...) {
    const double rise = 7;
    if (canvas->preview) return;
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    const Point page = canvas->pages[canvas->page_count - 1].size;
    Lettering lettering = centred(small_text, DARK_GREY);
    lettering.widest = within_margins(page).x;
    draw_text(canvas, (Point){page.x / 2, page.y - rise}, lettering, "%s", text);
}

/* Whether it would read as something else when turned, as 68 does. */
static bool reads_turned(const char *text) {
    return strpbrk(text, "69bqdpnuMWNZ") && !text[strspn(text, "0689bqdpnuMWNZ")];
}

/* A short word, such as "le" or "the", stays on the line of the word after it. */
static void tie_short_words(PangoAttrList *attributes, const char *text) {
    enum { SHORT_WORD = 3 };
    for (Span rest = span_of(text), word, next; span_next(&rest, " ", &word);) {
        if (text_width(word) > SHORT_WORD || !span_next(&rest, " ", &next)) continue;
        PangoAttribute *tie = pango_attr_allow_breaks_new(FALSE);
        tie->start_index = (guint)(word.start - text);
        tie->end_index = (guint)(next.start + 1 - text);
        pango_attr_list_insert(attributes, tie);
    }
}

double draw_text_within(Canvas *canvas, double radius, Color color, const char *text) {
    AUTO(layout_release) PangoLayout *layout = lay_out(canvas, text, true);
    PangoAttrList *attributes = pango_attr_list_new();
    if (reads_turned(text))
        pango_attr_list_insert(attributes, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
    tie_short_words(attributes, pango_layout_get_text(layout));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    /* A short phrase keeps to one line, and a long one is wrapped into a rough square. */
    const double narrowest = 7 * EM, square_side = sqrt(ink.width * 1.2 * EM), spare = 1.3;
    pango_layout_set_width(layout, (int)(fmax(narrowest, spare * square_side) * PANGO_SCALE));
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    /* Between two neighbours this leaves more than twice the space between words. */
    const double clear = 0.8 * EM;
    const double scale = 2 * radius / (hypot(ink.width, ink.height) + clear);
    show_layout(canvas->pen, layout, (Point){0, 0}, scale,
                (Point){ink.x + ink.width / 2.0, ink.y + ink.height / 2.0}, color);
    return scale * EM;
}
