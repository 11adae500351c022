#include "support.h"

#include "ludex/cube/graph.h"
#include "ludex/cube/palette.h"

static Assembly assembly_of(const char *digits) {
    Assembly assembly = {.size = (int)(strlen(digits) + 1) / 7};
    for (int i = 0; i < assembly.size * FACES; i++)
        assembly.cubes[i / FACES].color[i % FACES] = (uint8_t)(digits[i + i / FACES] - '0');
    return assembly;
}

static Assembly random_assembly(Random *random, int size) {
    Assembly assembly = {.size = size};
    for (int i = 0; i < size * FACES; i++)
        assembly.cubes[i / FACES].color[i % FACES] = (uint8_t)random_below(random, size);
    return assembly;
}

static bool sides_differ(const Assembly *row, int cube) {
    for (int earlier = 0; earlier < cube; earlier++)
        for (int face = 0; face < VISIBLE_FACES; face++)
            if (row->cubes[earlier].color[face] == row->cubes[cube].color[face]) return false;
    return true;
}

static int64_t try_all_turns(const Assembly *assembly, Assembly *row, int cube) {
    if (cube == assembly->size) return 1;
    int64_t solutions = 0;
    for (int i = 0; i < ROTATIONS; i++) {
        row->cubes[cube] = cube_turned(assembly->cubes[cube], &cube_rotations()[i]);
        if (sides_differ(row, cube)) solutions += try_all_turns(assembly, row, cube + 1);
    }
    return solutions;
}

static void rotations_lie_1_6_11_and_6_quarter_turns_away(void **state) {
    int at[MAX_TURNS + 1] = {0}, keeping = 0;
    for (int i = 0; i < ROTATIONS; i++) {
        at[cube_rotations()[i].quarter_turns]++;
        keeping += cube_rotations()[i].keeps_solution;
    }
    assert_memory_equal(at, ((int[]){1, 6, 11, 6}), sizeof at);
    assert_int_equal(keeping, 8);
    assert_memory_equal(rotation_bringing(FRONT, BOTTOM)->from, ((uint8_t[]){1, 0, 3, 2, 5, 4}),
                        FACES);
    assert_string_equal(rotation_bringing(FRONT, BOTTOM)->turns, "XXZ");
}

static void a_known_puzzle_has_its_label(void **state) {
    const Assembly assembly = assembly_of("001231 112301 233011 320111");
    assert_string_equal(class_label(&assembly, false).text, "asm_000123_001203_002312_010323");
}

static void any_turning_repainting_or_reordering_keeps_the_label(void **state) {
    Random random = random_start(5, 0);
    for (int i = 0; i < 200; i++) {
        const Assembly assembly = random_assembly(&random, 2 + i % 5);
        Assembly other = assembly;
        int colors[MAX_CUBES], places[MAX_CUBES];
        random_order(&random, colors, assembly.size);
        random_order(&random, places, assembly.size);
        for (int cube = 0; cube < assembly.size; cube++)
            other.cubes[places[cube]] =
                cube_turned(cube_repainted(assembly.cubes[cube], colors),
                            &cube_rotations()[random_below(&random, ROTATIONS)]);
        const Assembly a = assembly_canonical(&assembly, false),
                       b = assembly_canonical(&other, false);
        assert_int_equal(assembly_compare(&a, &b), 0);
    }
}

static void the_graph_formula_counts_what_turning_the_cubes_counts(void **state) {
    Random random = random_start(6, 0);
    Graph graph = {0};
    int solvable = 0;
    for (int i = 0; i < 400; i++) {
        const Assembly assembly = random_assembly(&random, 2 + i % 5);
        Assembly row = assembly;
        OK(graph_solve(&graph, &assembly, &last_error));
        assert_int_equal(graph.solutions, try_all_turns(&assembly, &row, 0));
        if (graph.solutions == 0) continue;
        solvable++;
        row = graph_first_solution(&graph, &assembly);
        for (int cube = 0; cube < row.size; cube++) assert_true(sides_differ(&row, cube));
    }
    assert_in_range(solvable, 50, 350);
    graph_free(&graph);
}

typedef struct {
    const Palette *palette;
    int classes, assemblies;
} Count;

static bool count_class(void *state, Pick pick, int orbit_size, Error *error) {
    Count *count = state;
    count->assemblies += orbit_size;
    if (count->classes++ % 997 != 0) return true;
    const Assembly assembly = pick_assembly(count->palette, pick);
    const Assembly plain = assembly_canonical(&assembly, false),
                   blind = assembly_canonical(&assembly, true);
    const Assembly pairs = pick_assembly(count->palette, pick_pairs_class(count->palette, pick));
    return (assembly_compare(&assembly, &plain) == 0 && assembly_compare(&pairs, &blind) == 0) ||
           FAIL(error, "the fast and the plain way differ");
}

static void each_size_has_its_known_cubes_and_classes(void **state) {
    static const int known[][5] = {{3, 30, 897, 4960, COLORFUL_CUBES},
                                   {4, 68, 41473, 971635, COLORFUL_CUBES},
                                   {5, 75, 188956, 22537515, COLORFUL_CUBES},
                                   {6, 30, 2983, 1623160, COLORFUL_CUBES},
                                   {4, 100, 185722, 4421275, FIT_CUBES}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        Palette *palette = palette_new(known[i][0], known[i][4], &last_error);
        OK(palette);
        Count count = {palette, 0, 0};
        for (size_t part = 0; part < palette_parts(palette); part++)
            OK(palette_classes(palette, part, count_class, &count, &last_error));
        assert_int_equal(palette->count, known[i][1]);
        assert_int_equal(count.classes, known[i][2]);
        assert_int_equal(count.assemblies, known[i][3]);
        free(palette);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_lie_1_6_11_and_6_quarter_turns_away),
        cmocka_unit_test(a_known_puzzle_has_its_label),
        cmocka_unit_test(any_turning_repainting_or_reordering_keeps_the_label),
        cmocka_unit_test(the_graph_formula_counts_what_turning_the_cubes_counts),
        cmocka_unit_test(each_size_has_its_known_cubes_and_classes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
