#include "support.h"

#include "ludex/base/memory.h"
#include "ludex/cube/kit.h"

static bool builds_all(const KitProblem *problem, uint64_t kit) {
    for (size_t i = 0; i < problem->count; i++) {
        int way = 0;
        while (way < KIT_WAYS && (problem->puzzles[i].ways[way] & ~kit)) way++;
        if (way == KIT_WAYS) return false;
    }
    return true;
}

static uint64_t image_of(const KitProblem *problem, int symmetry, uint64_t cubes) {
    uint64_t image = 0;
    for (int bit = 0; bit < problem->bits; bit++)
        image |= (cubes >> bit & 1) << problem->image[symmetry][bit];
    return image;
}

static KitCount counted(const KitProblem *problem, int most, int threads) {
    Context context;
    context_init(&context);
    context.threads = threads;
    KitCount count;
    OK(count_kits(&context, problem, most, &count, &last_error));
    context_free(&context);
    if (count.kits > 0) {
        assert_true(builds_all(problem, count.example));
        assert_true(__builtin_popcountll(count.example) <= most);
    }
    return count;
}

/* The symmetries turn rings of 1, 2, 3 or 6 cubes, all by the same number of places. */
static void fill_at_random(KitProblem *problem, Random *random) {
    static const int rings[] = {1, 2, 3, 6};
    problem->symmetries = 6;
    while (problem->bits < 8) {
        const int ring = rings[random_below(random, COUNT_OF(rings))], start = problem->bits;
        for (int turn = 0; turn < problem->symmetries; turn++)
            for (int i = 0; i < ring; i++)
                problem->image[turn][start + i] = (uint8_t)(start + (i + turn) % ring);
        problem->bits += ring;
    }
    for (size_t i = 0; i < problem->count; i++) {
        uint64_t cubes[2] = {0};
        for (int pick = 0; pick < 6; pick++)
            cubes[pick % 2] |= UINT64_C(1) << random_below(random, problem->bits);
        for (int way = 0; way < KIT_WAYS; way++)
            problem->puzzles[i].ways[way] = image_of(problem, way % 6, cubes[way >= 12]);
    }
}

static void the_search_counts_what_trying_every_kit_counts(void **state) {
    Random random = random_start(1, 0);
    for (size_t count = 1; count <= 40; count++) {
        KitPuzzle puzzles[40];
        KitProblem problem = {.puzzles = puzzles, .count = count};
        fill_at_random(&problem, &random);
        KitCount plain[KIT_BITS] = {{0}};
        for (uint64_t kit = 0; kit >> problem.bits == 0; kit++) {
            if (!builds_all(&problem, kit)) continue;
            bool least = true;
            for (int i = 0; i < problem.symmetries; i++) least &= image_of(&problem, i, kit) >= kit;
            for (int most = __builtin_popcountll(kit); most <= problem.bits; most++) {
                plain[most].kits++;
                plain[most].classes += least;
            }
        }
        for (int most = 0; most <= problem.bits; most++) {
            const KitCount alone = counted(&problem, most, 1), shared = counted(&problem, most, 3);
            assert_int_equal(alone.kits, plain[most].kits);
            assert_int_equal(alone.classes, plain[most].classes);
            assert_memory_equal(&alone, &shared, sizeof alone);
        }
    }
}

/* The search relies on this. */
static void each_symmetry_permutes_the_ways_of_each_puzzle(void **state) {
    KitProblem problem;
    OK(kit_problem_init(&problem, &last_error));
    assert_int_equal(problem.count, 1073);
    assert_int_equal(problem.bits, 56);
    for (size_t i = 0; i < problem.count; i++) {
        KitProblem one = {.puzzles = &problem.puzzles[i], .count = 1};
        for (int symmetry = 0; symmetry < problem.symmetries; symmetry++)
            assert_true(
                builds_all(&one, image_of(&problem, symmetry, one.puzzles->ways[i % KIT_WAYS])));
    }
    kit_problem_free(&problem);
}

/* To be quick, it asks for one more "puzzle": half of a known kit, in any repainting. */
static void the_search_finds_a_kit_of_30_cubes(void **state) {
    static const char half[] = "000312 001203 001213 001230 001231 001312 001321 001323 "
                               "001332 002312 002321 010223 011123 011213 011223";
    KitProblem problem;
    OK(kit_problem_init(&problem, &last_error));
    uint64_t cubes = 0;
    for (int bit = 0; bit < problem.bits; bit++) {
        const CubeLabel label = cube_label(problem.cubes[bit]);
        if (strstr(half, label.text + strlen("cube_"))) cubes |= UINT64_C(1) << bit;
    }
    size_t capacity = problem.count++;
    OK(grow(&problem.puzzles, &capacity, problem.count, sizeof(KitPuzzle), &last_error));
    for (int way = 0; way < KIT_WAYS; way++)
        problem.puzzles[problem.count - 1].ways[way] = image_of(&problem, way, cubes);
    assert_int_equal(__builtin_popcountll(counted(&problem, 30, 4).example), 30);
    kit_problem_free(&problem);
}

static void there_are_1008_kits_of_30_cubes(void **state) {
#ifdef __SANITIZE_ADDRESS__
    skip(); /* it is twenty times as slow there */
#endif
    KitProblem problem;
    OK(kit_problem_init(&problem, &last_error));
    const KitCount count = counted(&problem, 30, 4);
    assert_int_equal(count.kits, 1008);
    assert_int_equal(count.classes, 42);
    kit_problem_free(&problem);
}

static bool interrupt(Context *context) { return context != NULL; }

static void an_interruption_stops_the_search(void **state) {
    KitProblem problem;
    OK(kit_problem_init(&problem, &last_error));
    Context context;
    context_init(&context);
    context.interrupted = interrupt;
    KitCount count;
    FAILS(count_kits(&context, &problem, 40, &count, &last_error), "interrupted");
    context_free(&context);
    kit_problem_free(&problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_counts_what_trying_every_kit_counts),
        cmocka_unit_test(each_symmetry_permutes_the_ways_of_each_puzzle),
        cmocka_unit_test(the_search_finds_a_kit_of_30_cubes),
        cmocka_unit_test(there_are_1008_kits_of_30_cubes),
        cmocka_unit_test(an_interruption_stops_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
