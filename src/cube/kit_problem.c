#include "ludex/cube/kit.h"

#include "ludex/base/memory.h"
#include "ludex/cube/graph.h"

typedef struct {
    KitProblem *problem;
    size_t capacity;
    const Palette *palette;
    Graph *graph;
    int bit_of[MAX_PALETTE]; /* counts from 1; 0 for a cube in no puzzle */
} Gathering;

static bool keep_puzzle(void *state, Pick pick, int orbit_size, Error *error) {
    (void)orbit_size;
    Gathering *self = state;
    KitProblem *problem = self->problem;
    KitPuzzle puzzle = {.assembly = pick_assembly(self->palette, pick)};
    if (!graph_solve(self->graph, &puzzle.assembly, error)) return false;
    if (self->graph->solutions != ONE_SOLUTION) return true;
    for (int way = 0; way < KIT_WAYS; way++)
        for (int i = 0; i < PUZZLE_SIZE; i++) {
            const int cube = pick_repainted(self->palette, pick, way).cubes[i];
            if (self->bit_of[cube] == 0) self->bit_of[cube] = ++problem->bits;
            if (problem->bits >= KIT_BITS) return FAIL(error, "internal fault: too many cubes");
            puzzle.ways[way] |= UINT64_C(1) << (self->bit_of[cube] - 1);
        }
    if (!grow(&problem->puzzles, &self->capacity, problem->count + 1, sizeof puzzle, error))
        return false;
    problem->puzzles[problem->count++] = puzzle;
    return true;
}

bool kit_problem_init(KitProblem *problem, Error *error) {
    *problem = (KitProblem){.symmetries = KIT_WAYS};
    AUTO(free_pointer) Palette *palette = palette_new(PUZZLE_SIZE, COLORFUL_CUBES, error);
    if (!palette) return false;
    AUTO(graph_free) Graph graph = {0};
    Gathering self = {.problem = problem, .palette = palette, .graph = &graph};
    for (size_t part = 0; part < palette_parts(palette); part++)
        if (!palette_classes(palette, part, keep_puzzle, &self, error)) return false;
    for (int cube = 0; cube < palette->count; cube++) {
        const int bit = self.bit_of[cube] - 1;
        if (bit < 0) continue;
        problem->cubes[bit] = palette->cubes[cube];
        for (int way = 0; way < KIT_WAYS; way++)
            problem->image[way][bit] = (uint8_t)(self.bit_of[palette->plain.image[way][cube]] - 1);
    }
    return true;
}

void kit_problem_free(KitProblem *problem) { free(problem->puzzles); }
