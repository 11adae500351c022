/* The order of a sweep's boards by each measure, and the frontier of fairness against length.
 * Ranks are stored because a window function would sort the whole table for every look-up. */
#include "ludex/horse/sweep.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"

#include <math.h>

typedef struct {
    double value;
    size_t board;
} SortKey;

typedef struct {
    RatedBoard *boards;
    size_t count;
} Ranking;

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, ROUNDS = 6 };

/* Doubles that are not negative sort as their bits do. */
static size_t digit_of(double value, int round) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> (round * DIGIT_BITS) & (DIGITS - 1);
}

/* A radix sort; `spare` is as long as `keys`. */
static void sort_keys(SortKey *keys, SortKey *spare, size_t count) {
    for (int round = 0; round < ROUNDS; round++) {
        const SortKey *from = round % 2 ? spare : keys;
        SortKey *to = round % 2 ? keys : spare;
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++) starts[digit_of(from[i].value, round) + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++) to[starts[digit_of(from[i].value, round)]++] = from[i];
    }
}

/* A board is on the frontier unless one that is fairer by l2 is also quicker. */
static bool rank_by(void *state, size_t measure, Error *error) {
    const Ranking *ranking = state;
    AUTO(free_pointer) SortKey *keys = allocate(2 * ranking->count, sizeof(SortKey), error);
    if (!keys) return false;
    for (size_t i = 0; i < ranking->count; i++)
        keys[i] = (SortKey){ranking->boards[i].unfairness[measure], i};
    sort_keys(keys, keys + ranking->count, ranking->count);
    int32_t rank = 1;
    double quickest = INFINITY, quickest_fairer = INFINITY;
    for (size_t i = 0; i < ranking->count; i++) {
        RatedBoard *board = &ranking->boards[keys[i].board];
        if (i > 0 && keys[i].value - keys[i - 1].value > TIE_WIDTH) {
            rank = (int32_t)i + 1;
            quickest_fairer = quickest;
        }
        board->rank[measure] = rank;
        if (measure != MEASURE_L2) continue;
        board->on_frontier = quickest_fairer >= board->expected_rolls * (1 - TIE_WIDTH);
        quickest = fmin(quickest, board->expected_rolls);
    }
    return true;
}

bool sweep_rank(Context *context, RatedBoard *boards, size_t count, Error *error) {
    Ranking ranking = {boards, count};
    const Job job = {
        .name = "ranking boards", .tasks = MEASURE_COUNT, .state = &ranking, .work = rank_by};
    return job_run(context, &job, error);
}
