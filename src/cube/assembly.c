#include "ludex/cube/assembly.h"

int assembly_compare(const Assembly *a, const Assembly *b) {
    return memcmp(a->cubes, b->cubes, (size_t)a->size * sizeof(Cube));
}

int fewest_colors(const Assembly *assembly) {
    int fewest = FACES;
    for (int i = 0; i < assembly->size; i++)
        if (cube_colors(assembly->cubes[i]) < fewest) fewest = cube_colors(assembly->cubes[i]);
    return fewest;
}

Assembly assembly_repainted(const Assembly *assembly, const int *new_color, bool mirror_blind) {
    Assembly sorted = {.size = assembly->size};
    for (int i = 0; i < assembly->size; i++) {
        Cube cube = cube_canonical(cube_repainted(assembly->cubes[i], new_color));
        if (mirror_blind) {
            const Cube image = cube_canonical(cube_mirrored(cube));
            if (cube_compare(image, cube) < 0) cube = image;
        }
        int place = i;
        for (; place > 0 && cube_compare(cube, sorted.cubes[place - 1]) < 0; place--)
            sorted.cubes[place] = sorted.cubes[place - 1];
        sorted.cubes[place] = cube;
    }
    return sorted;
}

Assembly assembly_canonical(const Assembly *assembly, bool mirror_blind) {
    int new_color[MAX_CUBES];
    repainting_first(new_color, assembly->size);
    Assembly least = assembly_repainted(assembly, new_color, mirror_blind);
    while (repainting_next(new_color, assembly->size)) {
        const Assembly other = assembly_repainted(assembly, new_color, mirror_blind);
        if (assembly_compare(&other, &least) < 0) least = other;
    }
    return least;
}

AssemblyLabel assembly_label(const Assembly *assembly) {
    AssemblyLabel label = {"asm"};
    char *end = label.text + strlen("asm");
    for (int i = 0; i < assembly->size; i++) {
        *end++ = '_';
        for (int face = 0; face < FACES; face++)
            *end++ = (char)('0' + assembly->cubes[i].color[face]);
    }
    return label;
}

AssemblyLabel class_label(const Assembly *assembly, bool mirror_blind) {
    const Assembly canonical = assembly_canonical(assembly, mirror_blind);
    return assembly_label(&canonical);
}

void repainting_first(int *new_color, int count) {
    for (int color = 0; color < count; color++) new_color[color] = color;
}

static void swap(int *a, int *b) {
    const int kept = *a;
    *a = *b;
    *b = kept;
}

/* The next permutation in dictionary order: 0 2 3 1 becomes 0 3 1 2. */
bool repainting_next(int *new_color, int count) {
    int rise = count - 2;
    while (rise >= 0 && new_color[rise] > new_color[rise + 1]) rise--;
    if (rise < 0) return false;
    int next = count - 1;
    while (new_color[next] < new_color[rise]) next--;
    swap(&new_color[rise], &new_color[next]);
    for (int low = rise + 1, high = count - 1; low < high; low++, high--)
        swap(&new_color[low], &new_color[high]);
    return true;
}
