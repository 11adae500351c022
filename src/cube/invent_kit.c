/* A local search with weights. It swaps the cube that the kit needs least for the one that would
 * help most, and a puzzle weighs more for each step that it stays unbuildable. Whenever every
 * puzzle can be built, the kit is kept and the search goes on with one cube fewer. */
#include "ludex/cube/kit.h"

#include "ludex/base/memory.h"
#include "ludex/base/random.h"

enum { STEPS = 30000, STEPS_PER_REPORT = 256 };

typedef struct {
    const KitProblem *problem;
    int64_t *weights;        /* for each puzzle, how many steps it has been unbuildable */
    int free_from[KIT_BITS]; /* a cube just moved stays put for a step or two */
    Random random;
} Search;

/* The cubes that every way of building it uses; all bits if it cannot be built. */
static uint64_t needs_of(const KitPuzzle *puzzle, uint64_t kit) {
    uint64_t needs = UINT64_MAX;
    for (int i = 0; i < KIT_WAYS; i++)
        needs &= puzzle->ways[i] | -(uint64_t)((puzzle->ways[i] & ~kit) != 0);
    return needs;
}

/* Scores a cube in the kit by the puzzles that need it, and one outside by those that it would
 * complete. Returns how many puzzles cannot be built. */
static int score_cubes(Search *search, uint64_t kit, bool heavier, int64_t scores[KIT_BITS]) {
    int unbuilt = 0;
    memset(scores, 0, KIT_BITS * sizeof(int64_t));
    for (size_t number = 0; number < search->problem->count; number++) {
        const KitPuzzle *puzzle = &search->problem->puzzles[number];
        uint64_t cubes = needs_of(puzzle, kit);
        if (cubes == UINT64_MAX) {
            unbuilt++;
            search->weights[number] += heavier;
            cubes = 0;
            for (int i = 0; i < KIT_WAYS; i++) {
                const uint64_t lacking = puzzle->ways[i] & ~kit;
                const bool one_short = !(lacking & (lacking - 1));
                if (one_short) cubes |= lacking;
            }
        }
        for (; cubes; cubes &= cubes - 1)
            scores[__builtin_ctzll(cubes)] += 1 + search->weights[number];
    }
    return unbuilt;
}

/* The bit of the highest score, or with a `sign` of -1 the lowest; ties go by lot. */
static uint64_t choose_cube(Search *search, uint64_t among, const int64_t scores[KIT_BITS],
                            int sign, int step) {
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
    const uint64_t all = first_bits(search->problem->bits);
    uint64_t kit = all;
    for (int step = 0; step < STEPS; step++) {
        int64_t scores[KIT_BITS];
        const bool complete = score_cubes(search, kit, true, scores) == 0;
        if (complete) *best = kit;
        kit ^= choose_cube(search, kit, scores, -1, step);
        if (complete) continue;
        score_cubes(search, kit, false, scores);
        kit ^= choose_cube(search, all & ~kit, scores, 1, step);
        if (step % STEPS_PER_REPORT == 0 &&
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

static bool pack_kit(const KitProblem *problem, uint64_t chosen, Kit *kit, Error *error) {
    for (uint64_t left = chosen; left; left &= left - 1)
        kit->cubes[kit->count++] = problem->cubes[__builtin_ctzll(left)];
    qsort(kit->cubes, (size_t)kit->count, sizeof(Cube), compare_cubes);
    for (size_t i = 0; i < problem->count; i++) {
        if (!can_build(kit, &problem->puzzles[i].assembly))
            return FAIL(error, "internal fault: the kit failed its check");
        for (uint64_t needs = needs_of(&problem->puzzles[i], chosen); needs; needs &= needs - 1)
            for (int place = 0; place < kit->count; place++)
                kit->needed_by[place] +=
                    cube_compare(kit->cubes[place], problem->cubes[__builtin_ctzll(needs)]) == 0;
    }
    return true;
}

/* Takes any smaller kit that there is, until the exhaustive search finds none. */
static bool make_least(Context *context, const KitProblem *problem, uint64_t *best, int64_t *nodes,
                       Error *error) {
    KitCount smaller;
    do {
        if (!count_kits(context, problem, __builtin_popcountll(*best) - 1, &smaller, error))
            return false;
        if (smaller.kits > 0) *best = smaller.example;
    } while (smaller.kits > 0);
    *nodes = smaller.nodes;
    return true;
}

bool invent_kit(Context *context, uint64_t seed, bool prove, Kit *kit, Error *error) {
    AUTO(kit_problem_free) KitProblem problem = {0};
    if (!kit_problem_init(&problem, error)) return false;
    AUTO(free_pointer) int64_t *weights = allocate(problem.count, sizeof(int64_t), error);
    Search search = {.problem = &problem, .weights = weights, .random = random_start(seed, 0)};
    uint64_t best = 0;
    if (!weights || !shrink(context, &search, &best, error)) return false;
    *kit = (Kit){.puzzles = (int)problem.count};
    if (prove && !make_least(context, &problem, &best, &kit->nodes, error)) return false;
    return pack_kit(&problem, best, kit, error);
}
