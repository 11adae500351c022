/* Threads enumerate and solve the classes, a part each; the calling thread stores them in order. */
#include "ludex/cube/store_assemblies.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/cube/graph.h"
#include "ludex/cube/palette.h"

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

typedef struct {
    const Palette *palette;
    Sink *assemblies, *members, *puzzle_sets;
    Part parts[JOB_WINDOW];
    Buffer texts[1 + PUZZLE_SIZE];
} Census;

static bool solve_class(void *state, Pick pick, int orbit_size, Error *error) {
    Part *part = state;
    const Assembly assembly = pick_assembly(part->palette, pick);
    if (!graph_solve(&part->graph, &assembly, error) ||
        !grow(&part->classes, &part->capacity, part->count + 1, sizeof(Class), error))
        return false;
    const Graph *graph = &part->graph;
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

static Cell label_cell(Census *census, int slot, Pick pick) {
    const Assembly assembly = pick_assembly(census->palette, pick);
    census->texts[slot].length = 0;
    assembly_label(&assembly, &census->texts[slot]);
    return cell_buffer(&census->texts[slot]);
}

static bool store_repaintings(Census *census, Pick puzzle, Error *error) {
    Pick orbit[MAX_REPAINTINGS];
    const int count = pick_orbit(census->palette, puzzle, orbit);
    Cell row[1 + PUZZLE_SIZE] = {label_cell(census, 0, puzzle)};
    for (int i = 0; i < count; i++) {
        for (int place = 1; place <= PUZZLE_SIZE; place++) {
            census->texts[place].length = 0;
            cube_label(census->palette->cubes[orbit[i].cubes[place - 1]], &census->texts[place]);
            row[place] = cell_buffer(&census->texts[place]);
        }
        if (!sink_row(census->puzzle_sets, row, COUNT_OF(row), error)) return false;
    }
    return true;
}

static bool store_members(Census *census, Pick pick, Error *error) {
    const int size = census->palette->size;
    const Cell assembly = label_cell(census, 0, pick);
    Buffer *cube = &census->texts[1];
    for (int i = 0; i < size; i++) {
        cube->length = 0;
        cube_label(census->palette->cubes[pick.cubes[i]], cube);
        if (!SINK_ROW(census->members, error, cell_integer(size), assembly, cell_integer(i + 1),
                      cell_buffer(cube)))
            return false;
    }
    return true;
}

static bool store_class(Census *census, const Class *class, Error *error) {
    const int size = census->palette->size;
    int distinct = 1;
    for (int i = 1; i < size; i++) distinct += class->pick.cubes[i] != class->pick.cubes[i - 1];
    Buffer *solution = &census->texts[3];
    solution->length = 0;
    assembly_format(&class->solution, ' ', solution);
    return SINK_ROW(census->assemblies, error, label_cell(census, 0, class->pick),
                    cell_integer(size), cell_integer(class->solutions),
                    cell_integer(class->graph_solutions), cell_integer(class->subgraphs),
                    cell_integer(distinct), cell_integer(class->orbit_size),
                    label_cell(census, 1, class->mirror), label_cell(census, 2, class->pairs_class),
                    class->solutions > 0 ? cell_buffer(solution) : cell_null()) &&
           store_members(census, class->pick, error) &&
           (size != PUZZLE_SIZE || class->solutions != ONE_SOLUTION ||
            store_repaintings(census, class->pick, error));
}

static bool store_classes(void *state, size_t task, Error *error) {
    Census *census = state;
    const Part *part = &census->parts[task % JOB_WINDOW];
    bool ok = true;
    for (size_t i = 0; ok && i < part->count; i++)
        ok = store_class(census, &part->classes[i], error);
    for (size_t i = 0; ok && i < COUNT_OF(census->texts); i++)
        ok = buffer_check(&census->texts[i], error);
    return ok;
}

bool store_assemblies(Context *context, uint64_t sizes, Store *store, Error *error) {
    Census census = {0};
    bool ok = (census.members = store->table(store, "cube_member_rows", error)) &&
              (census.assemblies = store->table(store, "cube_assembly_rows", error)) &&
              (census.puzzle_sets = store->table(store, "cube_puzzle_set_rows", error));
    for (int size = 1; ok && size <= MAX_LABELLED; size++) {
        if (!(sizes >> size & 1)) continue;
        Palette *palette = palette_new(size, error);
        census.palette = palette;
        ok = palette && job_run(context,
                                &(Job){.name = "solving assemblies",
                                       .tasks = palette_parts(palette),
                                       .state = &census,
                                       .work = find_classes,
                                       .collect = store_classes},
                                error);
        free(palette);
    }
    for (size_t i = 0; i < JOB_WINDOW; i++) {
        graph_free(&census.parts[i].graph);
        free(census.parts[i].classes);
    }
    for (size_t i = 0; i < COUNT_OF(census.texts); i++) buffer_free(&census.texts[i]);
    return ok;
}
