/* Sixteen searches run side by side, one in each lane of a vector.
 *
 * Each digit's candidates are three bands of 27 bits. Within a band the digit takes one of the nine
 * thirds-of-rows in each row and each box, so a third can hold it only if it is part of such a
 * choice; the same goes for the thirds-of-columns of a stack. That one rule covers locked
 * candidates and drives every hidden single into a row of its own. It needs only shifts and masks,
 * and no branch, so one pass is the same instructions for every puzzle. Between passes, a lane that
 * has stalled makes a guess, and one that has finished takes the next puzzle. When none is left, it
 * helps another lane to count. */
#include "ludex/sudoku/solve.h"

#include "ludex/base/memory.h"

enum { LANES = 16, ALL_LANES = (1 << LANES) - 1, BANDS = 3, PASSES_PER_CHECK = 4096 };
enum { PATIENCE = 5000 }; /* guesses without a solution */

typedef uint32_t Band;

/* In octal a digit is a third of a row. These are every cell; the first of each row; the last; and
 * all but the last. */
static const Band full = 0777777777, row_low = 01001001, row_high = 0400400400,
                  row_rest = 0377377377;

typedef struct {
    Band once[BANDS][LANES], twice[BANDS][LANES]; /* cells with at least one candidate; two */
    Band taken[BANDS][LANES]; /* cells that are some digit's only place in a row */
} Census;

typedef struct {
    Band bands[NINE][BANDS][LANES], placed[NINE][BANDS][LANES];
    Census before, now;
    Band changed[LANES], dead[LANES];
} Boards;

typedef struct {
    Attempt *attempt;
    int floor, depth; /* the boards still to try; those below `floor` went to other lanes */
    int guesses;
    Band untried[CELLS][NINE][BANDS];
} Lane;

typedef struct {
    _Alignas(64) Boards boards; /* as the widest vectors want */
    Lane lanes[LANES];
} Solver;

#define KERNEL static inline __attribute__((always_inline))

KERNEL Band next_row(Band x) { return (x >> 9 | x << 18) & full; }
KERNEL Band next_box(Band thirds) { return (thirds >> 3 & 011011011) | (thirds << 6 & 0100100100); }
KERNEL Band next_column(Band columns) { return (columns >> 1 & 0333) | (columns << 2 & 0444); }
KERNEL Band columns_of(Band x) { return (x | x >> 9 | x >> 18) & 0777; }

/* All of each row in which x has a bit. */
KERNEL Band rows_of(Band x) {
    const Band high = (((x & row_rest) + row_rest) | x) & row_high;
    return (high << 1) - (high >> 8);
}

KERNEL Band narrow_band(const Boards *boards, int digit, int band, int lane) {
    Band x = boards->bands[digit][band][lane];
    x &= ~(boards->now.taken[band][lane] |
           (boards->before.taken[band][lane] & ~boards->placed[digit][band][lane]));
    /* A cell with this as its last candidate takes its row; of two in a row, the second dies. */
    const Band last = x & boards->before.once[band][lane] & ~boards->before.twice[band][lane],
               rows = rows_of(last);
    x &= ~rows | (last & ~(last - (rows & row_low)));
    const Band thirds = (x | x >> 1 | x >> 2) & 0111111111, a = next_box(thirds), b = next_box(a);
    const Band kept = next_row((a & next_row(b)) | (b & next_row(a)));
    return x & ((kept << 3) - kept);
}

/* Keeps the columns that leave the other two of their box to the other bands, one each. */
KERNEL Band narrow_stack(Band x, Band second, Band third) {
    const Band a = next_column(second), b = next_column(third),
               kept = (a & next_column(b)) | (b & next_column(a));
    return x & (kept | kept << 9 | kept << 18);
}

KERNEL void record_band(Boards *boards, int digit, int band, int lane, Band x) {
    const Band placed = x & ~rows_of(x & (x - row_low));
    boards->changed[lane] |= x ^ boards->bands[digit][band][lane];
    boards->dead[lane] |= (x - 1) >> 31; /* 1 if x is 0 */
    boards->bands[digit][band][lane] = x;
    boards->placed[digit][band][lane] = placed;
    boards->now.taken[band][lane] |= placed;
    boards->now.twice[band][lane] |= boards->now.once[band][lane] & x;
    boards->now.once[band][lane] |= x;
}

/* Plain C, written so that the compiler turns each loop over the lanes into vector instructions. */
KERNEL void make_pass(Boards *boards) {
    memset(&boards->now, 0, sizeof boards->now);
    for (int digit = 0; digit < NINE; digit++)
        for (int lane = 0; lane < LANES; lane++) {
            const Band top = narrow_band(boards, digit, 0, lane),
                       middle = narrow_band(boards, digit, 1, lane),
                       bottom = narrow_band(boards, digit, 2, lane);
            const Band a = columns_of(top), b = columns_of(middle), c = columns_of(bottom);
            record_band(boards, digit, 0, lane, narrow_stack(top, b, c));
            record_band(boards, digit, 1, lane, narrow_stack(middle, c, a));
            record_band(boards, digit, 2, lane, narrow_stack(bottom, a, b));
        }
    for (int lane = 0; lane < LANES; lane++)
        boards->dead[lane] |=
            (boards->now.once[0][lane] & boards->now.once[1][lane] & boards->now.once[2][lane]) ^
            full;
    boards->before = boards->now;
}

static void pass_portably(Boards *boards) { make_pass(boards); }

#ifdef __x86_64__
__attribute__((target("avx2"))) static void pass_with_avx2(Boards *boards) { make_pass(boards); }
__attribute__((target("avx512f"))) static void pass_with_avx512(Boards *boards) {
    make_pass(boards);
}
static void (*const passes[])(Boards *) = {pass_portably, pass_with_avx2, pass_with_avx512};

Vectors vectors_available(void) {
    if (__builtin_cpu_supports("avx512f")) return VECTORS_AVX512;
    return __builtin_cpu_supports("avx2") ? VECTORS_AVX2 : VECTORS_NONE;
}
#else
static void (*const passes[])(Boards *) = {pass_portably};

Vectors vectors_available(void) { return VECTORS_NONE; }
#endif

static void load(Boards *boards, int lane, Band bands[NINE][BANDS]) {
    for (int band = 0; band < BANDS; band++) {
        for (int digit = 0; digit < NINE; digit++)
            boards->bands[digit][band][lane] = bands[digit][band];
        boards->before.once[band][lane] = boards->before.taken[band][lane] = 0;
    }
    boards->dead[lane] = 0;
    boards->changed[lane] = 1;
}

static void assign(Lane *lane, Attempt *attempt) {
    lane->attempt = attempt;
    lane->floor = lane->depth = lane->guesses = 0;
}

static void start(Solver *solver, int lane, Attempt *attempt) {
    Band given[1 + NINE][BANDS] = {{0}}; /* given[0] is the blanks */
    for (int cell = 0; cell < BAND_CELLS; cell++)
        for (int band = 0; band < BANDS; band++)
            given[attempt->puzzle.digit[BAND_CELLS * band + cell]][band] |= (Band)1 << cell;
    for (int digit = 1; digit <= NINE; digit++)
        for (int band = 0; band < BANDS; band++)
            given[digit][band] |= given[0][band] & ~rows_of(given[digit][band]);
    load(&solver->boards, lane, given + 1);
    attempt->solutions = 0;
    assign(&solver->lanes[lane], attempt);
}

static void read_solution(const Boards *boards, int lane, Grid *solution) {
    for (int digit = 0; digit < NINE; digit++)
        for (int band = 0; band < BANDS; band++) {
            Band x = boards->bands[digit][band][lane];
            for (int row = 0; row < 3; row++, x &= x - 1)
                solution->digit[BAND_CELLS * band + __builtin_ctz(x)] = (uint8_t)(digit + 1);
        }
}

/* Tries a candidate, of a cell with two if there is one. The board without it is kept for later. */
static void guess(Solver *solver, int lane) {
    Boards *boards = &solver->boards;
    Band(*untried)[BANDS] = solver->lanes[lane].untried[solver->lanes[lane].depth++];
    int band = 0, best = -1;
    Band choices = 0;
    for (int b = 0; b < BANDS; b++) {
        Band once = 0, twice = 0, thrice = 0;
        for (int digit = 0; digit < NINE; digit++) {
            const Band x = untried[digit][b] = boards->bands[digit][b][lane];
            thrice |= twice & x;
            twice |= once & x;
            once |= x;
        }
        /* Best is a band with a two-candidate cell and many open cells; next, any open band. */
        const Band pairs = twice & ~thrice;
        int merit = twice ? 0 : -1;
        if (pairs) merit = 1 + __builtin_popcount(twice);
        if (merit <= best) continue;
        best = merit;
        band = b;
        choices = pairs ? pairs : twice;
    }
    const Band cell = choices & -choices;
    int digit = 0;
    while (digit + 1 < NINE && !(untried[digit][band] & cell)) digit++;
    untried[digit][band] &= ~cell;
    boards->bands[digit][band][lane] &= ~rows_of(cell) | cell;
    boards->changed[lane] = 1;
    solver->lanes[lane].guesses++;
}

/* Deals with a lane that has died or stalled. Returns whether it has nothing more to do. */
static bool attend(Solver *solver, int number, int limit) {
    Boards *boards = &solver->boards;
    Lane *lane = &solver->lanes[number];
    if (!boards->dead[number]) {
        if ((boards->now.taken[0][number] & boards->now.taken[1][number] &
             boards->now.taken[2][number]) != full) {
            guess(solver, number);
            return lane->guesses > PATIENCE;
        }
        if (lane->attempt->solutions++ == 0)
            read_solution(boards, number, &lane->attempt->solution);
        lane->guesses = 0;
    }
    if (lane->depth == lane->floor || lane->attempt->solutions == limit) return true;
    load(boards, number, lane->untried[--lane->depth]);
    return false;
}

/* Gives each idle lane the oldest untried board of another, which is the largest share of its work.
 * The first solution is always found by one lane, so which it is never depends on the others. */
static unsigned share_out(Solver *solver, unsigned busy) {
    unsigned idle = ALL_LANES & ~busy;
    for (unsigned left = busy; left && idle; left &= left - 1) {
        Lane *giver = &solver->lanes[__builtin_ctz(left)];
        if (giver->attempt->solutions == 0 || giver->floor == giver->depth) continue;
        assign(&solver->lanes[__builtin_ctz(idle)], giver->attempt);
        load(&solver->boards, __builtin_ctz(idle), giver->untried[giver->floor++]);
        idle &= idle - 1;
    }
    return ALL_LANES & ~idle;
}

static unsigned lanes_on(const Solver *solver, unsigned busy, const Attempt *attempt) {
    unsigned lanes = 0;
    for (; busy; busy &= busy - 1)
        if (solver->lanes[__builtin_ctz(busy)].attempt == attempt) lanes |= busy & -busy;
    return lanes;
}

bool solve_many(Context *context, Vectors vectors, Attempt *attempts, size_t count, int limit,
                Error *error) {
    AUTO(free_pointer) Solver *solver = aligned_alloc(_Alignof(Solver), sizeof(Solver));
    if (!solver) return FAIL(error, "out of memory");
    Boards *boards = memset(&solver->boards, 0, sizeof(Boards));
    size_t next = 0;
    unsigned busy = 0;
    for (; next < count && next < LANES; busy |= 1U << next++)
        start(solver, (int)next, &attempts[next]);
    for (unsigned pass = 1; busy; pass++) {
        passes[vectors](boards);
        unsigned waiting = 0;
        for (int lane = 0; lane < LANES; lane++)
            waiting |= (unsigned)((boards->dead[lane] != 0) | (boards->changed[lane] == 0)) << lane;
        memset(boards->changed, 0, sizeof boards->changed);
        for (waiting &= busy; waiting; waiting &= (waiting - 1) & busy) {
            const int lane = __builtin_ctz(waiting);
            if (!attend(solver, lane, limit)) continue;
            Attempt *attempt = solver->lanes[lane].attempt;
            /* Guessing on cells alone can thrash; the plain solver chooses more wisely. */
            const bool thrashes = solver->lanes[lane].guesses > PATIENCE;
            if (thrashes && !solve_plainly(context, attempt, NULL, limit, error)) return false;
            if (next < count) start(solver, lane, &attempts[next++]);
            else if (thrashes || attempt->solutions == limit)
                busy &= ~lanes_on(solver, busy, attempt);
            else busy &= ~(1U << lane);
        }
        if (limit > 2 && busy != ALL_LANES) busy = share_out(solver, busy);
        if (pass % PASSES_PER_CHECK == 0 && !context_continue(context, error)) return false;
    }
    return true;
}
