/* Two facts make this fast. The least form of an assembly starts with the least image of any of
 * its cubes, so only the few repaintings that give that image need trying. And the first cubes of
 * a least form are a least form themselves, so classes grow a cube at a time from smaller ones. */
#include "ludex/cube/palette.h"

#include "ludex/base/memory.h"

static uint8_t number_of(const Palette *palette, Cube cube) {
    const Cube canonical = cube_canonical(cube);
    const Cube *found =
        bsearch(&canonical, palette->cubes, (size_t)palette->count, sizeof(Cube), compare_cubes);
    return (uint8_t)(found - palette->cubes);
}

static void note_image(Repaintings *table, int repainting, int cube, uint8_t image) {
    table->image[repainting][cube] = image;
    if (repainting == 0 || image < table->least[cube]) {
        table->least[cube] = image;
        table->best_count[cube] = 0;
    }
    if (image == table->least[cube])
        table->best[cube][table->best_count[cube]++] = (uint16_t)repainting;
}

Palette *palette_new(int size, Stock stock, Error *error) {
    Palette *palette = allocate(1, sizeof(Palette), error);
    if (!palette) return NULL;
    palette->stock = stock;
    palette->size = size;
    for (Cube cube = {{0}}; cube_next(&cube, size);) {
        const bool stocked = stock == FIT_CUBES ? cube_is_fit(cube) : cube_colors(cube) == size;
        if (stocked && cube_compare(cube, cube_canonical(cube)) == 0)
            palette->cubes[palette->count++] = cube;
    }
    for (int i = 0; i < palette->count; i++)
        palette->mirror[i] = number_of(palette, cube_mirrored(palette->cubes[i]));
    int new_color[MAX_LABELLED];
    repainting_first(new_color, size);
    do {
        for (int i = 0; i < palette->count; i++) {
            const uint8_t image = number_of(palette, cube_repainted(palette->cubes[i], new_color));
            const uint8_t mirror = palette->mirror[image];
            note_image(&palette->plain, palette->repaintings, i, image);
            note_image(&palette->mirror_blind, palette->repaintings, i,
                       mirror < image ? mirror : image);
        }
        palette->repaintings++;
    } while (repainting_next(new_color, size));
    for (int i = 0; i < palette->count; i++)
        if (palette->plain.least[i] == i) palette->leaders[palette->leader_count++] = (uint8_t)i;
    return palette;
}

Assembly pick_assembly(const Palette *palette, Pick pick) {
    Assembly assembly = {.size = palette->size};
    for (int i = 0; i < palette->size; i++) assembly.cubes[i] = palette->cubes[pick.cubes[i]];
    return assembly;
}

/* Most picks differ early, so this is faster than memcmp. */
static int compare_picks(const void *a, const void *b) {
    const uint8_t *first = a, *second = b;
    int order = 0;
    for (size_t i = 0; order == 0 && i < sizeof(Pick); i++) order = first[i] - second[i];
    return order;
}

static Pick pick_mapped(Pick pick, int size, const uint8_t *image) {
    Pick sorted = {{0}};
    for (int i = 0; i < size; i++) {
        const uint8_t cube = image[pick.cubes[i]];
        int place = i;
        for (; place > 0 && cube < sorted.cubes[place - 1]; place--)
            sorted.cubes[place] = sorted.cubes[place - 1];
        sorted.cubes[place] = cube;
    }
    return sorted;
}

Pick pick_repainted(const Palette *palette, Pick pick, int repainting) {
    return pick_mapped(pick, palette->size, palette->plain.image[repainting]);
}

typedef struct {
    Pick pick;
    int ways; /* how many repaintings give it */
} Least;

static Least least_form(const Repaintings *table, Pick pick, int size) {
    uint8_t first = UINT8_MAX;
    for (int i = 0; i < size; i++)
        if (table->least[pick.cubes[i]] < first) first = table->least[pick.cubes[i]];
    Least least = {0};
    for (int i = 0; i < size; i++) {
        const int cube = pick.cubes[i];
        if (table->least[cube] != first || (i > 0 && cube == pick.cubes[i - 1])) continue;
        for (int way = 0; way < table->best_count[cube]; way++) {
            const Pick form = pick_mapped(pick, size, table->image[table->best[cube][way]]);
            const int order = least.ways == 0 ? -1 : compare_picks(&form, &least.pick);
            if (order < 0) least = (Least){form, 1};
            else if (order == 0) least.ways++;
        }
    }
    return least;
}

Pick pick_mirror_class(const Palette *palette, Pick pick) {
    const Pick image = pick_mapped(pick, palette->size, palette->mirror);
    return least_form(&palette->plain, image, palette->size).pick;
}

Pick pick_pairs_class(const Palette *palette, Pick pick) {
    return least_form(&palette->mirror_blind, pick, palette->size).pick;
}

int pick_orbit(const Palette *palette, Pick pick, Pick orbit[MAX_REPAINTINGS]) {
    for (int i = 0; i < palette->repaintings; i++) orbit[i] = pick_repainted(palette, pick, i);
    qsort(orbit, (size_t)palette->repaintings, sizeof(Pick), compare_picks);
    int count = 1;
    for (int i = 1; i < palette->repaintings; i++)
        if (compare_picks(&orbit[i], &orbit[count - 1]) != 0) orbit[count++] = orbit[i];
    return count;
}

/* Visits the classes whose least forms start with the first `size` cubes of this pick. */
static bool extend(const Palette *palette, Pick pick, int size, ClassVisitor *visit, void *state,
                   Error *error) {
    const Least least = least_form(&palette->plain, pick, size);
    if (least.ways == 0 || compare_picks(&least.pick, &pick) != 0) return true;
    if (size == palette->size) return visit(state, pick, palette->repaintings / least.ways, error);
    for (int cube = pick.cubes[size - 1]; cube < palette->count; cube++) {
        pick.cubes[size] = (uint8_t)cube;
        if (!extend(palette, pick, size + 1, visit, state, error)) return false;
    }
    return true;
}

/* A part is a choice of the first two cubes, the first being a leader. */
size_t palette_parts(const Palette *palette) {
    return palette->leader_count * (size_t)palette->count;
}

bool palette_classes(const Palette *palette, size_t part, ClassVisitor *visit, void *state,
                     Error *error) {
    const size_t count = (size_t)palette->count;
    const Pick first_two = {{palette->leaders[part / count], (uint8_t)(part % count)}};
    return extend(palette, first_two, 2, visit, state, error);
}
