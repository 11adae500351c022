/* A local search with weights. It swaps the cube that the kit needs least for the one that would
 * help most, and a puzzle weighs more for each step that it stays unbuildable. Whenever every
 * puzzle can be built, the kit is kept and the search goes on with one cube fewer. */
#include "ludex/cube/invent_kit.h"

#include "ludex/base/memory.h"
#include "ludex/base/random.h"
#include "ludex/cube/graph.h"

enum { STEPS = 30000, REPAINTINGS = 24, BITS = 64 };

typedef struct {
    Pick pick;
    uint64_t sets[REPAINTINGS]; /* each repainting, as a bit for each of its cubes */
    int64_t weight;
} Puzzle;

typedef struct {
    const Palette *palette;
    Graph graph;
    Puzzle *puzzles;
    size_t count, capacity;
    /* Only 56 of the 68 cubes are in any puzzle, so a kit fits in a word. */
    int bits;
    int bit_of[MAX_PALETTE]; /* counts from 1; 0 for a cube in no puzzle */
    int free_from[BITS];     /* a cube just moved stays put for a step or two */
    Random random;
} Search;

static bool keep_puzzle(void *state, Pick pick, int orbit_size, Error *error) {
    (void)orbit_size;
    Search *search = state;
    const Assembly assembly = pick_assembly(search->palette, pick);
    if (!graph_solve(&search->graph, &assembly, error)) return false;
    if (search->graph.solutions != ONE_SOLUTION) return true;
    if (!grow(&search->puzzles, &search->capacity, search->count + 1, sizeof(Puzzle), error))
        return false;
    Puzzle *puzzle = &search->puzzles[search->count++];
    *puzzle = (Puzzle){.pick = pick, .weight = 1};
    for (int i = 0; i < REPAINTINGS * PUZZLE_SIZE; i++) {
        const int cube =
            pick_repainted(search->palette, pick, i / PUZZLE_SIZE).cubes[i % PUZZLE_SIZE];
        if (search->bit_of[cube] == 0) search->bit_of[cube] = ++search->bits;
        puzzle->sets[i / PUZZLE_SIZE] |= UINT64_C(1) << ((search->bit_of[cube] - 1) & (BITS - 1));
    }
    return true;
}

/* The cubes that every way of building it uses; all bits if it cannot be built. */
static uint64_t needs_of(const Puzzle *puzzle, uint64_t kit) {
    uint64_t needs = UINT64_MAX;
    for (int i = 0; i < REPAINTINGS; i++)
        needs &= puzzle->sets[i] | -(uint64_t)((puzzle->sets[i] & ~kit) != 0);
    return needs;
}

/* Scores a cube in the kit by the puzzles that need it, and one outside by those that it would
 * complete. Returns how many puzzles cannot be built. */
static int score_cubes(Search *search, uint64_t kit, bool heavier, int64_t scores[BITS]) {
    int unbuilt = 0;
    memset(scores, 0, BITS * sizeof(int64_t));
    for (Puzzle *puzzle = search->puzzles; puzzle < search->puzzles + search->count; puzzle++) {
        uint64_t cubes = needs_of(puzzle, kit);
        if (cubes == UINT64_MAX) {
            unbuilt++;
            puzzle->weight += heavier;
            cubes = 0;
            for (int i = 0; i < REPAINTINGS; i++) {
                const uint64_t lacking = puzzle->sets[i] & ~kit;
                const bool one_short = !(lacking & (lacking - 1));
                if (one_short) cubes |= lacking;
            }
        }
        for (; cubes; cubes &= cubes - 1) scores[__builtin_ctzll(cubes)] += puzzle->weight;
    }
    return unbuilt;
}

/* The bit of the highest score, or with a `sign` of -1 the lowest; ties go by lot. */
static uint64_t choose_cube(Search *search, uint64_t among, const int64_t scores[BITS], int sign,
                            int step) {
    int chosen = __builtin_ctzll(among), ties = 0;
    for (; among; among &= among - 1) {
        const int bit = __builtin_ctzll(among);
        const int64_t lead = sign * (scores[bit] - scores[chosen]);
        if (search->free_from[bit] > step || (ties > 0 && lead < 0)) continue;
        ties = lead > 0 ? 1 : ties + 1;
        if (random_below(&search->random, ties) == 0) chosen = bit;
    }
    search->free_from[chosen] = step + 2 + random_below(&search->random, 3);
    return UINT64_C(1) << chosen;
}

static bool shrink(Context *context, Search *search, uint64_t *best, Error *error) {
    const uint64_t all = search->bits >= BITS ? UINT64_MAX : (UINT64_C(1) << search->bits) - 1;
    uint64_t kit = all;
    for (int step = 0; step < STEPS; step++) {
        int64_t scores[BITS];
        const bool complete = score_cubes(search, kit, true, scores) == 0;
        if (complete) *best = kit;
        kit ^= choose_cube(search, kit, scores, -1, step);
        if (complete) continue;
        score_cubes(search, kit, false, scores);
        kit ^= choose_cube(search, all & ~kit, scores, 1, step);
        if (step % 256 == 0 &&
            !context_progress(context, "shrinking the kit", (double)step / STEPS, error))
            return false;
    }
    return true;
}

/* By the plain method, with the cubes themselves. */
static bool can_build(const Kit *kit, const Assembly *puzzle) {
    int new_color[PUZZLE_SIZE];
    repainting_first(new_color, PUZZLE_SIZE);
    do {
        const Assembly painted = assembly_repainted(puzzle, new_color, false);
        int found = 0; /* both lists are in order */
        for (int i = 0; i < kit->count && found < PUZZLE_SIZE; i++)
            found += cube_compare(kit->cubes[i], painted.cubes[found]) == 0;
        if (found == PUZZLE_SIZE) return true;
    } while (repainting_next(new_color, PUZZLE_SIZE));
    return false;
}

static bool pack_kit(const Search *search, uint64_t chosen, Kit *kit, Error *error) {
    *kit = (Kit){.puzzles = (int)search->count};
    for (int cube = 0; cube < search->palette->count; cube++) {
        const int bit = search->bit_of[cube] - 1;
        if (bit < 0 || !(chosen >> bit & 1)) continue;
        for (size_t i = 0; i < search->count; i++)
            kit->needed_by[kit->count] += (int)(needs_of(&search->puzzles[i], chosen) >> bit & 1);
        kit->cubes[kit->count++] = search->palette->cubes[cube];
    }
    for (size_t i = 0; i < search->count; i++) {
        const Assembly puzzle = pick_assembly(search->palette, search->puzzles[i].pick);
        if (!can_build(kit, &puzzle))
            return FAIL(error, "internal fault: the kit failed its check");
    }
    return true;
}

bool invent_kit(Context *context, uint64_t seed, Kit *kit, Error *error) {
    Palette *palette = palette_new(PUZZLE_SIZE, error);
    Search search = {.palette = palette, .random = random_start(seed, 0)};
    bool ok = palette != NULL;
    for (size_t part = 0; ok && part < palette_parts(palette); part++)
        ok = palette_classes(palette, part, keep_puzzle, &search, error);
    uint64_t best = 0;
    ok = ok && shrink(context, &search, &best, error) && pack_kit(&search, best, kit, error);
    graph_free(&search.graph);
    free(search.puzzles);
    free(palette);
    return ok;
}
