#include "ludex/cube/cube.h"

#include "ludex/math/solid.h"

#include <pthread.h>

static Rotation rotations[ROTATIONS];
static const Rotation *by_faces[FACES][FACES];

/* Spells each rotation by a breadth-first search from the identity. */
static void spell_rotations(void) {
    static const struct {
        char letter;
        Face bottom, front; /* what it brings there */
    } turns[] = {{'X', BOTTOM, LEFT},  {'Y', RIGHT, FRONT}, {'Z', BACK, BOTTOM},
                 {'x', BOTTOM, RIGHT}, {'y', LEFT, FRONT},  {'z', FRONT, TOP}};
    const Rotation *queue[ROTATIONS] = {rotations};
    for (int head = 0, tail = 1; head < tail; head++)
        for (size_t i = 0; i < COUNT_OF(turns); i++) {
            const Rotation *before = queue[head];
            const Face bottom = before->from[turns[i].bottom], front = before->from[turns[i].front];
            Rotation *after = &rotations[by_faces[bottom][front] - rotations];
            if (after == rotations || after->quarter_turns > 0) continue;
            memcpy(after->turns, before->turns, sizeof after->turns);
            after->turns[before->quarter_turns] = turns[i].letter;
            after->quarter_turns = before->quarter_turns + 1;
            queue[tail++] = after;
        }
}

static void derive_rotations(void) {
    const Solid *solid = solid_get(SOLID_D6);
    for (int i = 0; i < ROTATIONS; i++) {
        Rotation *rotation = &rotations[i];
        memcpy(rotation->from, solid->rotations[i].from, FACES);
        rotation->keeps_solution = rotation->from[LEFT] >= LEFT;
        by_faces[rotation->from[BOTTOM]][rotation->from[FRONT]] = rotation;
    }
    spell_rotations();
}

const Rotation *cube_rotations(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, derive_rotations);
    return rotations;
}

const Rotation *rotation_bringing(Face bottom, Face front) {
    cube_rotations();
    return by_faces[bottom][front];
}

int compare_cubes(const void *a, const void *b) { return memcmp(a, b, sizeof(Cube)); }

Cube cube_turned(Cube cube, const Rotation *rotation) {
    Cube turned;
    for (int face = 0; face < FACES; face++) turned.color[face] = cube.color[rotation->from[face]];
    return turned;
}

Cube cube_mirrored(Cube cube) {
    Cube image = cube;
    image.color[LEFT] = cube.color[RIGHT];
    image.color[RIGHT] = cube.color[LEFT];
    return image;
}

Cube cube_repainted(Cube cube, const int *new_color) {
    for (int face = 0; face < FACES; face++)
        cube.color[face] = (uint8_t)new_color[cube.color[face]];
    return cube;
}

Cube cube_canonical(Cube cube) {
    const Rotation *all = cube_rotations();
    Cube least = cube;
    for (int i = 1; i < ROTATIONS; i++) {
        int order = 0;
        for (int face = 0; order == 0 && face < FACES; face++)
            order = cube.color[all[i].from[face]] - least.color[face];
        if (order < 0) least = cube_turned(cube, &all[i]);
    }
    return least;
}

int cube_colors(Cube cube) {
    unsigned seen = 0;
    for (int face = 0; face < FACES; face++) seen |= 1U << cube.color[face];
    return __builtin_popcount(seen);
}

/* How many rotations give the cube the same first `faces` faces as it has now. */
static int count_alike(Cube cube, size_t faces) {
    int alike = 0;
    for (int i = 0; i < ROTATIONS; i++)
        alike += memcmp(cube_turned(cube, &cube_rotations()[i]).color, cube.color, faces) == 0;
    return alike;
}

int cube_symmetries(Cube cube) { return count_alike(cube, FACES); }

bool cube_is_fit(Cube cube) {
    for (int i = 0; i < ROTATIONS; i++)
        if (count_alike(cube_turned(cube, &cube_rotations()[i]), VISIBLE_FACES) == 1) return true;
    return false;
}

CubeLabel cube_label(Cube cube) {
    CubeLabel label = {"cube_"};
    char *digits = label.text + strlen("cube_");
    for (int face = 0; face < FACES; face++) digits[face] = (char)('0' + cube.color[face]);
    return label;
}

bool cube_next(Cube *cube, int colors) {
    for (int face = FACES - 1; face >= 0; face--) {
        if (++cube->color[face] < colors) return true;
        cube->color[face] = 0;
    }
    return false;
}
