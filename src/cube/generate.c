#include "ludex/cube/generate.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/cube/graph.h"
#include "ludex/cube/palette.h"
#include "ludex/cube/set.h"
#include "ludex/math/solid.h"

#include <stdio.h>

const Option sizes_option = {
    .name = "sizes",
    .kind = OPTION_LIST,
    .value = "N,N...",
    .preset = "3,4,6",
    .least = 3,
    .most = MAX_LABELLED,
    .help = "list the assemblies of this many cubes; size 5 adds 188,956",
};

bool plan_cubes(const Arguments *arguments, Plan *plan, Error *error) {
    const uint64_t sizes = option_list(arguments, &sizes_option);
    static const double bytes_by_size[] = {[3] = 1e6, [4] = 38e6, [5] = 177e6, [6] = 4e6};
    for (size_t size = 0; size < COUNT_OF(bytes_by_size); size++)
        if (sizes >> size & 1) plan->bytes += bytes_by_size[size];
    buffer_add_text(&plan->completeness,
                    "Every colouring in up to six colours, and every assembly of ");
    for (uint64_t left = sizes; left; left &= left - 1) {
        const int after = __builtin_popcountll(left) - 1;
        buffer_add_integer(&plan->completeness, __builtin_ctzll(left));
        if (after > 0) buffer_add_text(&plan->completeness, after > 1 ? ", " : " or ");
    }
    buffer_add_text(&plan->completeness, " cubes in which each cube shows all the colours.");
    if (sizes >> PUZZLE_SIZE & 1)
        buffer_add_text(&plan->completeness, " Also every one-solution puzzle of 4 cubes.");
    return buffer_check(&plan->completeness, error);
}

static bool store_rotations(Store *store, Error *error) {
    const Solid *solid = solid_get(SOLID_D6);
    for (int i = 0; i < ROTATIONS; i++) {
        const Rotation *rotation = &cube_rotations()[i];
        AUTO(buffer_free) Buffer label = {0};
        rotation_label(solid, &solid->rotations[i], &label);
        if (!buffer_check(&label, error)) return false;
        if (!STORE_ROW(store, "cube_rotation_rows", error, {"label", cell_buffer(&label)},
                       {"turns", cell_text(rotation->turns)},
                       {"quarter_turns", cell_integer(rotation->quarter_turns)},
                       {"keeps_solution", cell_integer(rotation->keeps_solution)}))
            return false;
    }
    return true;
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

static bool store_coloring(Store *store, Cube cube, Error *error) {
    const Cube mirror = cube_canonical(cube_mirrored(cube));
    const uint8_t *color = cube.color;
    int code = 0, palette = 0;
    for (int face = 0; face < FACES; face++) {
        code = 10 * code + color[face];
        if (color[face] >= palette) palette = color[face] + 1;
    }
    AUTO(buffer_free) Buffer pairs = {0};
    add_pairs(cube, &pairs);
    if (!buffer_check(&pairs, error)) return false;
    return STORE_ROW(store, "cube_coloring_rows", error, {"code", cell_integer(code)},
                     {"label", cell_text(cube_label(cube).text)},
                     {"face_d", cell_integer(color[BOTTOM])},
                     {"face_f", cell_integer(color[FRONT])}, {"face_u", cell_integer(color[TOP])},
                     {"face_b", cell_integer(color[BACK])}, {"face_l", cell_integer(color[LEFT])},
                     {"face_r", cell_integer(color[RIGHT])}, {"palette", cell_integer(palette)},
                     {"colors", cell_integer(cube_colors(cube))},
                     {"symmetries", cell_integer(cube_symmetries(cube))},
                     {"chiral", cell_integer(cube_compare(cube, mirror) != 0)},
                     {"mirror", cell_text(cube_label(mirror).text)}, {"pairs", cell_buffer(&pairs)},
                     {"fit", cell_integer(cube_is_fit(cube))});
}

static bool store_colorings(Store *store, Error *error) {
    Cube cube = {{0}};
    do {
        const bool canonical = cube_compare(cube, cube_canonical(cube)) == 0;
        if (canonical && !store_coloring(store, cube, error)) return false;
    } while (cube_next(&cube, FACES));
    return true;
}

static bool store_named_set(Store *store, const NamedSet *named, Error *error) {
    const Assembly assembly = named_set_assembly(named);
    AUTO(graph_free) Graph graph = {0};
    if (!graph_solve(&graph, &assembly, error)) return false;
    return STORE_ROW(store, "cube_named_set_rows", error, {"name", cell_text(named->name)},
                     {"cubes", cell_text(named->cubes)}, {"faces", cell_text(named->faces)},
                     {"label", cell_text(class_label(&assembly, false).text)},
                     {"size", cell_integer(assembly.size)},
                     {"solutions", cell_integer(graph.solutions)},
                     {"pairs_class", cell_text(class_label(&assembly, true).text)});
}

typedef struct {
    Pick pick, mirror, pairs_class;
    int orbit_size, solutions, graph_solutions, subgraphs;
    Assembly solution;
} Class;

/* What one task found. */
typedef struct {
    const Palette *palette;
    Graph graph;
    Class *classes;
    size_t count, capacity;
} Part;

/* The classes of one palette: all those of the colourful cubes, or the puzzles among those of the
 * fit cubes. Threads find and solve them, and the caller stores them in order. */
typedef struct {
    Store *store;
    Palette *palette;
    Part parts[JOB_WINDOW];
} Census;

static void census_free(Census *census) {
    for (size_t i = 0; i < JOB_WINDOW; i++) {
        graph_free(&census->parts[i].graph);
        free(census->parts[i].classes);
    }
    free(census->palette);
}

static bool solve_class(void *state, Pick pick, int orbit_size, Error *error) {
    Part *part = state;
    const Assembly assembly = pick_assembly(part->palette, pick);
    const Graph *graph = &part->graph;
    if (!graph_solve(&part->graph, &assembly, error)) return false;
    if (part->palette->stock == FIT_CUBES && graph->solutions != ONE_SOLUTION) return true;
    if (!grow(&part->classes, &part->capacity, part->count + 1, sizeof(Class), error)) return false;
    part->classes[part->count++] = (Class){
        .pick = pick,
        .mirror = pick_mirror_class(part->palette, pick),
        .pairs_class = pick_pairs_class(part->palette, pick),
        .orbit_size = orbit_size,
        .solutions = (int)graph->solutions,
        .graph_solutions = (int)graph->graph_solutions,
        .subgraphs = (int)graph->count,
        .solution = graph->solutions > 0 ? graph_first_solution(graph, &assembly) : assembly,
    };
    return true;
}

static bool find_classes(void *state, size_t task, Error *error) {
    Census *census = state;
    Part *part = &census->parts[task % JOB_WINDOW];
    part->palette = census->palette;
    part->count = 0;
    return palette_classes(census->palette, task, solve_class, part, error);
}

static AssemblyLabel pick_label(const Census *census, Pick pick) {
    const Assembly assembly = pick_assembly(census->palette, pick);
    return assembly_label(&assembly);
}

static bool store_repaintings(const Census *census, Pick puzzle, Cell label, Error *error) {
    Pick orbit[MAX_REPAINTINGS];
    const int count = pick_orbit(census->palette, puzzle, orbit);
    for (int i = 0; i < count; i++) {
        const Assembly set = pick_assembly(census->palette, orbit[i]);
        if (!STORE_ROW(census->store, "cube_puzzle_set_rows", error, {"puzzle", label},
                       {"cube_1", cell_text(cube_label(set.cubes[0]).text)},
                       {"cube_2", cell_text(cube_label(set.cubes[1]).text)},
                       {"cube_3", cell_text(cube_label(set.cubes[2]).text)},
                       {"cube_4", cell_text(cube_label(set.cubes[3]).text)}))
            return false;
    }
    return true;
}

/* A row of cubes is written as its label is, but with spaces and no prefix. */
static AssemblyLabel row_of_cubes(const Assembly *cubes) {
    AssemblyLabel row = {""};
    snprintf(row.text, sizeof row.text, "%s", assembly_label(cubes).text + strlen("asm_"));
    for (char *gap = row.text; (gap = strchr(gap, '_'));) *gap = ' ';
    return row;
}

static bool store_puzzle(const Census *census, const Class *class, Error *error) {
    const Assembly puzzle = pick_assembly(census->palette, class->pick);
    return STORE_ROW(census->store, "cube_all_puzzle_rows", error,
                     {"label", cell_text(assembly_label(&puzzle).text)},
                     {"fewest_colors", cell_integer(fewest_colors(&puzzle))},
                     {"subgraphs", cell_integer(class->subgraphs)},
                     {"orbit_size", cell_integer(class->orbit_size)},
                     {"mirror", cell_text(pick_label(census, class->mirror).text)},
                     {"solution", cell_text(row_of_cubes(&class->solution).text)},
                     {"cube_1", cell_text(cube_label(puzzle.cubes[0]).text)},
                     {"cube_2", cell_text(cube_label(puzzle.cubes[1]).text)},
                     {"cube_3", cell_text(cube_label(puzzle.cubes[2]).text)},
                     {"cube_4", cell_text(cube_label(puzzle.cubes[3]).text)});
}

static bool store_class(const Census *census, const Class *class, Error *error) {
    if (census->palette->stock == FIT_CUBES) return store_puzzle(census, class, error);
    const int size = census->palette->size;
    const uint8_t *cubes = class->pick.cubes;
    const AssemblyLabel name = pick_label(census, class->pick);
    const AssemblyLabel solution = row_of_cubes(&class->solution);
    const Cell label = cell_text(name.text);
    int distinct = 1;
    for (int i = 1; i < size; i++) distinct += cubes[i] != cubes[i - 1];
    if (!STORE_ROW(census->store, "cube_assembly_rows", error, {"label", label},
                   {"size", cell_integer(size)}, {"solutions", cell_integer(class->solutions)},
                   {"graph_solutions", cell_integer(class->graph_solutions)},
                   {"subgraphs", cell_integer(class->subgraphs)},
                   {"distinct_cubes", cell_integer(distinct)},
                   {"orbit_size", cell_integer(class->orbit_size)},
                   {"mirror", cell_text(pick_label(census, class->mirror).text)},
                   {"pairs_class", cell_text(pick_label(census, class->pairs_class).text)},
                   {"solution", cell_text(class->solutions > 0 ? solution.text : NULL)}))
        return false;
    for (int i = 0; i < size; i++)
        if (!STORE_ROW(census->store, "cube_member_rows", error, {"size", cell_integer(size)},
                       {"assembly", label}, {"position", cell_integer(i + 1)},
                       {"cube", cell_text(cube_label(census->palette->cubes[cubes[i]]).text)}))
            return false;
    if (size != PUZZLE_SIZE || class->solutions != ONE_SOLUTION) return true;
    return store_repaintings(census, class->pick, label, error);
}

static bool store_classes(void *state, size_t task, Error *error) {
    const Census *census = state;
    const Part *part = &census->parts[task % JOB_WINDOW];
    for (size_t i = 0; i < part->count; i++)
        if (!store_class(census, &part->classes[i], error)) return false;
    return true;
}

static bool take_census(Context *context, int size, Stock stock, Store *store, Error *error) {
    AUTO(census_free) Census census = {.store = store, .palette = palette_new(size, stock, error)};
    if (!census.palette) return false;
    const Job job = {.name = "solving assemblies",
                     .tasks = palette_parts(census.palette),
                     .state = &census,
                     .work = find_classes,
                     .collect = store_classes};
    return job_run(context, &job, error);
}

bool generate_cubes(Context *context, const Arguments *arguments, Store *store, Error *error) {
    if (!store_colorings(store, error) || !store_rotations(store, error)) return false;
    for (const NamedSet *named = named_sets; named->name; named++)
        if (!store_named_set(store, named, error)) return false;
    const uint64_t sizes = option_list(arguments, &sizes_option);
    for (int size = 1; size <= MAX_LABELLED; size++)
        if (sizes >> size & 1 && !take_census(context, size, COLORFUL_CUBES, store, error))
            return false;
    return !(sizes >> PUZZLE_SIZE & 1) ||
           take_census(context, PUZZLE_SIZE, FIT_CUBES, store, error);
}
