#include "ludex/cube/store_colorings.h"

#include "ludex/base/number.h"
#include "ludex/cube/cube.h"
#include "ludex/math/solid.h"

#include <stdio.h>
#include <stdlib.h>

/* The key of a cube's row: its six colours as the digits of a number. */
static Cell coloring_code(Cube cube) {
    int code = 0;
    for (int face = 0; face < FACES; face++) code = 10 * code + cube.color[face];
    return cell_integer(code);
}

static bool store_rotations(Store *store, Error *error) {
    const Solid *solid = solid_get(SOLID_D6);
    Sink *rows = store->table(store, "cube_rotation_rows", error);
    Buffer label = {0};
    bool ok = rows != NULL;
    for (int i = 0; ok && i < ROTATIONS; i++) {
        const Rotation *rotation = &cube_rotations()[i];
        label.length = 0;
        rotation_label(solid, &solid->rotations[i], &label);
        ok =
            buffer_check(&label, error) &&
            SINK_ROW(rows, error, cell_buffer(&label), cell_text(rotation->turns),
                     cell_integer(rotation->quarter_turns), cell_integer(rotation->keeps_solution));
    }
    buffer_free(&label);
    return ok;
}

/* The colours of its opposite faces, sorted: "01_02_23". */
static void add_pairs(Cube cube, Buffer *out) {
    int pairs[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        const int a = cube.color[axis_face(axis, 0)], b = cube.color[axis_face(axis, 1)];
        pairs[axis] = a < b ? 10 * a + b : 10 * b + a;
    }
    qsort(pairs, AXES, sizeof(int), compare_ints);
    buffer_printf(out, "%02d_%02d_%02d", pairs[0], pairs[1], pairs[2]);
}

/* How many rotations give the cube the same first `faces` faces as this one does. */
static int count_alike(Cube cube, const Rotation *rotation, size_t faces) {
    const Cube turned = cube_turned(cube, rotation);
    int alike = 0;
    for (int i = 0; i < ROTATIONS; i++)
        alike += memcmp(cube_turned(cube, &cube_rotations()[i]).color, turned.color, faces) == 0;
    return alike;
}

/* Whether it can lie so that its four visible faces tell how it lies. */
static bool is_fit(Cube cube) {
    for (int i = 0; i < ROTATIONS; i++)
        if (count_alike(cube, &cube_rotations()[i], VISIBLE_FACES) == 1) return true;
    return false;
}

static bool add_coloring(Cube cube, Sink *rows, Error *error) {
    const Cube mirror = cube_canonical(cube_mirrored(cube));
    const uint8_t *color = cube.color;
    int palette = 0;
    for (int face = 0; face < FACES; face++)
        if (color[face] >= palette) palette = color[face] + 1;
    Buffer label = {0}, mirror_label = {0}, pairs = {0};
    cube_label(cube, &label);
    cube_label(mirror, &mirror_label);
    add_pairs(cube, &pairs);
    const bool ok =
        buffer_check(&label, error) && buffer_check(&mirror_label, error) &&
        buffer_check(&pairs, error) &&
        SINK_ROW(rows, error, coloring_code(cube), cell_buffer(&label), cell_integer(color[BOTTOM]),
                 cell_integer(color[FRONT]), cell_integer(color[TOP]), cell_integer(color[BACK]),
                 cell_integer(color[LEFT]), cell_integer(color[RIGHT]), cell_integer(palette),
                 cell_integer(cube_colors(cube)),
                 cell_integer(count_alike(cube, cube_rotations(), FACES)),
                 cell_integer(cube_compare(cube, mirror) != 0), cell_buffer(&mirror_label),
                 cell_buffer(&pairs), cell_integer(is_fit(cube)));
    buffer_free(&label);
    buffer_free(&mirror_label);
    buffer_free(&pairs);
    return ok;
}

bool store_colorings(Store *store, Error *error) {
    Sink *rows = store->table(store, "cube_coloring_rows", error);
    if (!rows) return false;
    Cube cube = {{0}};
    do {
        if (cube_compare(cube, cube_canonical(cube)) == 0 && !add_coloring(cube, rows, error))
            return false;
    } while (cube_next(&cube, FACES));
    return store_rotations(store, error);
}
