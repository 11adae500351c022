/* Things that a child can name, each with an outline of its own, from the font Symbola. */
#include "ludex/draw/symbols.h"

#include <uniname.h>

static const int32_t pictographs[] = {
    0x2693,  0x2602,  0x2605,  0x2665,  0x2702,  0x2708,  0x260E,  0x2615,  0x2744,  0x265E,
    0x266B,  0x26A1,  0x262F,  0x2600,  0x1F418, 0x1F422, 0x1F419, 0x1F40C, 0x1F41F, 0x1F427,
    0x1F42B, 0x1F407, 0x1F413, 0x1F40D, 0x1F41E, 0x1F42C, 0x1F408, 0x1F416, 0x1F34E, 0x1F34C,
    0x1F352, 0x1F344, 0x1F335, 0x1F334, 0x1F341, 0x1F340, 0x1F337, 0x1F319, 0x1F366, 0x1F382,
    0x1F355, 0x1F377, 0x1F511, 0x1F514, 0x1F4A1, 0x1F528, 0x1F3B8, 0x1F3BA, 0x1F451, 0x1F453,
    0x1F3A9, 0x1F462, 0x1F6B2, 0x1F697, 0x1F680, 0x26F5,  0x1F3E0, 0x231B,  0x2603,  0x2620,
    0x2696,  0x2699,  0x270F,  0x2709,  0x26BD,  0x26FA,  0x23F0,  0x1F381, 0x1F388, 0x1F3B2,
    0x1F3C6, 0x1F47B, 0x1F48E, 0x1F4A3, 0x1F4CE, 0x1F4F7, 0x1F50D, 0x1F512, 0x1F525, 0x1F527,
    0x1F681, 0x1F682, 0x1F347, 0x1F34D, 0x1F349, 0x1F332, 0x1F41D, 0x1F40A, 0x1F455, 0x1F463,
    0x270B,  0x1F4D6, 0x1F3B7, 0x1F374, 0x1F3AF, 0x1F577};

int pictograph_count(void) { return (int)COUNT_OF(pictographs); }

char *pictograph_name(int number) {
    char name[UNINAME_MAX] = "";
    unicode_character_name((ucs4_t)pictographs[number], name);
    /* In these names "black" and "white" only say whether the shape is filled. */
    const bool is_shaded = starts_with(name, "BLACK ") || starts_with(name, "WHITE ");
    return g_ascii_strdown(is_shaded ? strchr(name, ' ') + 1 : name, -1);
}

/* How far the current path reaches from a point. */
static double reach_of(cairo_t *pen, Point centre) {
    cairo_path_t *path = cairo_copy_path_flat(pen);
    double reach = 1;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length)
        if (path->data[i].header.type == CAIRO_PATH_LINE_TO)
            reach = fmax(reach, hypot(path->data[i + 1].point.x - centre.x,
                                      path->data[i + 1].point.y - centre.y));
    cairo_path_destroy(path);
    return reach;
}

bool pictograph_draw(cairo_t *pen, int number, double radius, Color color, Error *error) {
    enum { SIZE = 100, OUTLINE = 1, MAGNIFIED = 20 };
    /* Measured on a surface of its own, at a size at which nothing is hinted. */
    cairo_surface_t *nowhere = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    cairo_t *gauge = cairo_create(nowhere);
    cairo_scale(gauge, MAGNIFIED, MAGNIFIED);
    cairo_select_font_face(gauge, "Symbola", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(gauge, SIZE);
    AUTO(buffer_free) Buffer text = {0};
    utf8_add(&text, pictographs[number]);
    cairo_glyph_t *glyphs = NULL;
    int count = 0;
    cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(gauge), 0, 0, buffer_text(&text), -1,
                                     &glyphs, &count, NULL, NULL, NULL);
    const bool found = count == 1 && glyphs[0].index != 0;
    cairo_glyph_path(gauge, glyphs, count);
    Point least, most;
    cairo_path_extents(gauge, &least.x, &least.y, &most.x, &most.y);
    const Point centre = {(least.x + most.x) / 2, (least.y + most.y) / 2};
    const double scale = radius / (reach_of(gauge, centre) + OUTLINE);
    cairo_path_t *outline = cairo_copy_path(gauge);
    cairo_scale(pen, scale, scale);
    cairo_translate(pen, -centre.x, -centre.y);
    cairo_append_path(pen, outline);
    fill_and_stroke(pen, color, color, OUTLINE);
    cairo_path_destroy(outline);
    cairo_glyph_free(glyphs);
    cairo_destroy(gauge);
    cairo_surface_destroy(nowhere);
    return found || FAIL(error,
                         "the symbol U+%04X needs the font Symbola (package fonts-symbola); "
                         "install it, or give --names or --images",
                         (unsigned)pictographs[number]);
}
