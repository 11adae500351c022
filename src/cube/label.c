#include "ludex/cube/label.h"

#include "ludex/cube/assembly.h"
#include "ludex/cube/options.h"

/* "_001231_112301"; no cubes if the text is anything else, or has too many for a label. */
static Assembly cubes_of(const char *text) {
    Assembly cubes = {0};
    for (; *text; text += 1 + FACES) {
        const bool is_cube = *text == '_' && strspn(text + 1, "0123456789") == FACES;
        if (!is_cube || cubes.size == MAX_LABELLED) return (Assembly){0};
        for (int face = 0; face < FACES; face++)
            cubes.cubes[cubes.size].color[face] = (uint8_t)(text[1 + face] - '0');
        cubes.size++;
    }
    return cubes;
}

static int highest_color(const Assembly *cubes) {
    int highest = 0;
    for (int i = 0; i < cubes->size; i++)
        for (int face = 0; face < FACES; face++)
            if (cubes->cubes[i].color[face] > highest) highest = cubes->cubes[i].color[face];
    return highest;
}

static bool read_cube(const Assembly *cubes, LabelFacts *facts, Error *error) {
    if (cubes->size != 1) return FAIL(error, "a cube's label has six digits, as in cube_001231");
    cube_label(cube_canonical(cubes->cubes[0]), &facts->label);
    if (highest_color(cubes) >= FACES) facts->reason = "only the colours 0 to 5 are listed";
    buffer_printf(&facts->command, "cube coloring %s", buffer_text(&facts->label));
    return true;
}

/* Why no --sizes would store it, or NULL. */
static const char *why_not_listed(const Assembly *cubes) {
    if (cubes->size < sizes_option.least) return "assemblies of so few cubes are not listed";
    for (int i = 0; i < cubes->size; i++)
        if (cube_colors(cubes->cubes[i]) < cubes->size)
            return "only assemblies in which each cube shows every colour are listed";
    return NULL;
}

static bool read_assembly(const Assembly *cubes, LabelFacts *facts, Error *error) {
    if (cubes->size < 2 || highest_color(cubes) >= cubes->size)
        return FAIL(error,
                    "an assembly's label has 2 to %d cubes, each six digits below their number, as "
                    "in asm_000123_001203_002312_010323",
                    MAX_LABELLED);
    const Assembly class = assembly_canonical(cubes, false);
    assembly_label(&class, &facts->label);
    facts->reason = why_not_listed(cubes);
    if (!facts->reason) widen_option(&sizes_option, cubes->size, &facts->options);
    buffer_printf(&facts->command, "cube identify %s", buffer_text(&facts->label));
    return true;
}

bool cube_read_label(const char *text, LabelFacts *facts, Error *error) {
    if (starts_with(text, "rot_"))
        return FAIL(error, "%.80s is no rotation; the view cube_rotations lists them", text);
    const Assembly cubes = cubes_of(text + strcspn(text, "_"));
    return starts_with(text, "cube_") ? read_cube(&cubes, facts, error)
                                      : read_assembly(&cubes, facts, error);
}
