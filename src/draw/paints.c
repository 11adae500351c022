/* The colours of a user's cubes, as paint. */
#include "ludex/draw/cube_graph.h"

/* The digits have the colours that `ludex show` gives them on a terminal. */
static const struct {
    const char *names;
    Color color;
} paints[] = {
    {"0 r red rot rouge rojo", 0xE5484D},
    {"1 g green grün vert verde", 0x3FB66B},
    {"2 y yellow gelb jaune amarillo", 0xFFD93B},
    {"3 b blue blau bleu azul", 0x4A90E2},
    {"4 m magenta", 0xE85BD0},
    {"5 c cyan turquoise", 0x5FDDE5},
    {"6 w white weiß weiss blanc blanco", WHITE},
    {"7 k black schwarz noir negro", INK},
    {"8 o orange naranja", 0xFF9A33},
    {"9 p purple violet lila", 0xAE7BDB},
    {"pink rosa rose", 0xFFB8CF},
    {"brown braun brun marron", 0xB5835A},
    {"grey gray grau gris", 0xB0B0B0},
};

static size_t paint_named(const char *name) {
    size_t paint = 0;
    while (paint < COUNT_OF(paints) && !is_one_of(name, paints[paint].names)) paint++;
    return paint;
}

/* A colour with a known name gets that paint, and the others the paints that are left. */
static Color paint_of(const CubeSet *set, int color) {
    int unknown_before = 0;
    bool used[COUNT_OF(paints)] = {false};
    for (int other = 0; other < set->color_count; other++) {
        const size_t paint = paint_named(set->colors[other]);
        if (paint < COUNT_OF(paints) && other == color) return paints[paint].color;
        if (paint < COUNT_OF(paints)) used[paint] = true;
        else unknown_before += strcmp(set->colors[other], set->colors[color]) < 0;
    }
    for (size_t paint = 0; paint < COUNT_OF(paints); paint++)
        if (!used[paint] && unknown_before-- == 0) return paints[paint].color;
    return WHITE;
}

void note_unknown_colors(Context *context, const CubeSet *set) {
    AUTO(buffer_free) Buffer list = {0};
    for (int color = 0; color < set->color_count; color++) {
        if (paint_named(set->colors[color]) < COUNT_OF(paints)) continue;
        buffer_separate(&list, ", ");
        buffer_add_text(&list, set->colors[color]);
    }
    if (list.length > 0)
        context_note(context, "these name no colour that ludex knows, and got spare paints: %s",
                     buffer_text(&list));
}

void draw_swatch(Canvas *canvas, const CubeSet *set, int color, Point centre, double size,
                 bool round) {
    const Color paint = paint_of(set, color);
    if (round) add_circle(canvas->pen, centre, size / 2);
    else add_polygon(canvas->pen, centre, 4, 0, size / 2);
    fill_and_stroke(canvas->pen, paint, INK, 0.25);
    Lettering name = {.height = 0.42 * size, .align = CENTRED, .widest = 0.8 * size, .bold = true};
    name.color = paint == INK ? WHITE : INK;
    draw_text(canvas, centre, name, "%s", set->colors[color]);
}
