/* A puzzle is a full grid from which every clue that can be spared has been taken, in random order.
 * Common grades turn up by chance. For a rare one the search walks from a kept puzzle of that
 * grade: it adds a few clues, takes out what can then be spared, and goes on from there if the
 * grade held. */
#include "ludex/sudoku/invent.h"

#include "ludex/base/embedded.h"
#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/sudoku/hint.h"
#include "ludex/sudoku/solve.h"

enum { BATCH = 64, WALK_STEPS = 3, CLUES_ADDED = 4, MOST_KEPT = 16, TASKS_PER_ROUND = 256 };
enum { TASKS_PER_EXTRA_STEP = 8, MOST_EXTRA_STEPS = 40 };
/* The search gives up after so many fruitless tries in a row. A walk counts as several. */
enum { FRUITLESS_TRIES = 400000, TRIES_PER_WALK = 40 };

typedef struct {
    Attempt attempts[BATCH];
    bool wanted[BATCH];
    Random random;
} Batch;

typedef struct {
    Context *context;
    Commission commission;
    Attempt kept[MOST_KEPT];
    int kept_count;
    size_t first_task;
    Batch batches[JOB_WINDOW];
    Lexicon *made;
    int given, fruitless;
} Workshop;

static void set_clue(const Workshop *shop, Grid *puzzle, int cell, const Grid *from) {
    puzzle->digit[cell] = from->digit[cell];
    if (shop->commission.symmetric) puzzle->digit[CELLS - 1 - cell] = from->digit[CELLS - 1 - cell];
}

/* All the batch's puzzles try one clue each, and then the next, to keep the solver's lanes full. */
static bool minimize(const Workshop *shop, Attempt *attempts, Random *random, Error *error) {
    static const Grid blank;
    const int cells = shop->commission.symmetric ? CELLS / 2 + 1 : CELLS;
    int order[BATCH][CELLS], next[BATCH] = {0};
    for (int i = 0; i < BATCH; i++) random_order(random, order[i], cells);
    for (;;) {
        Attempt trials[BATCH];
        int owner[BATCH];
        size_t count = 0;
        bool going_on = false;
        for (int i = 0; i < BATCH; i++) {
            while (next[i] < cells && !attempts[i].puzzle.digit[order[i][next[i]]]) next[i]++;
            if (next[i] == cells) continue;
            trials[count].puzzle = attempts[i].puzzle;
            set_clue(shop, &trials[count].puzzle, order[i][next[i]++], &blank);
            going_on = true;
            const int least = shop->commission.clues;
            if (least == 0 || grid_clues(&trials[count].puzzle) >= least) owner[count++] = i;
        }
        if (!going_on) break;
        if (!solve_many(shop->context, vectors_available(), trials, count, 2, error)) return false;
        for (size_t i = 0; i < count; i++)
            if (trials[i].solutions == 1) attempts[owner[i]].puzzle = trials[i].puzzle;
    }
    for (int i = 0; i < BATCH; i++) attempt_grade(&attempts[i]);
    return true;
}

static bool start_afresh(const Workshop *shop, Batch *batch, Error *error) {
    memset(batch->attempts, 0, sizeof batch->attempts);
    /* The boxes on the diagonal, 0, 4 and 8, can each be filled in any order. */
    for (Attempt *attempt = batch->attempts; attempt < batch->attempts + BATCH; attempt++)
        for (int box = 0; box < NINE; box += 4) {
            int digits[NINE];
            random_order(&batch->random, digits, NINE);
            for (int place = 0; place < NINE; place++)
                attempt->puzzle.digit[unit_map()->cell[box][place]] = (uint8_t)(digits[place] + 1);
        }
    if (!solve_many(shop->context, vectors_available(), batch->attempts, BATCH, 1, error))
        return false;
    for (int i = 0; i < BATCH; i++) batch->attempts[i].puzzle = batch->attempts[i].solution;
    return minimize(shop, batch->attempts, &batch->random, error);
}

static bool walk_from_kept(const Workshop *shop, Batch *batch, size_t task, Error *error) {
    for (int i = 0; i < BATCH; i++)
        batch->attempts[i] = shop->kept[random_below(&batch->random, shop->kept_count)];
    /* Later walks are longer, since the near neighbours have been found. */
    size_t extra = task / TASKS_PER_EXTRA_STEP;
    if (extra > MOST_EXTRA_STEPS) extra = MOST_EXTRA_STEPS;
    for (size_t step = 0; step < WALK_STEPS + extra; step++) {
        Attempt moved[BATCH];
        memcpy(moved, batch->attempts, sizeof moved);
        for (int i = 0; i < BATCH * CLUES_ADDED; i++)
            set_clue(shop, &moved[i % BATCH].puzzle, random_below(&batch->random, CELLS),
                     &moved[i % BATCH].solution);
        if (!minimize(shop, moved, &batch->random, error)) return false;
        for (int i = 0; i < BATCH; i++)
            if (moved[i].grade == shop->commission.grade) batch->attempts[i] = moved[i];
    }
    return true;
}

static bool is_wanted(const Commission *commission, const Attempt *attempt) {
    if (commission->grade != ANY_GRADE && attempt->grade != commission->grade) return false;
    if (commission->clues && grid_clues(&attempt->puzzle) != commission->clues) return false;
    if (!commission->levels) return true;
    if (attempt->grade < SEARCH) return commission->levels >> level_of((Method)attempt->grade) & 1;
    if (commission->levels < 1U << LEVEL_EXPERT) return false; /* rating is slow */
    return commission->levels >> level_of(attempt_rate(attempt).hardest) & 1;
}

static bool make_batch(void *state, size_t task, Error *error) {
    Workshop *shop = state;
    Batch *batch = &shop->batches[task % JOB_WINDOW];
    task += shop->first_task;
    batch->random =
        random_start(shop->commission.seed, task * (SEARCH + 1) + (size_t)shop->commission.grade);
    if (shop->kept_count > 0 && !walk_from_kept(shop, batch, task, error)) return false;
    if (shop->kept_count == 0 && !start_afresh(shop, batch, error)) return false;
    for (int i = 0; i < BATCH; i++)
        batch->wanted[i] = is_wanted(&shop->commission, &batch->attempts[i]);
    return true;
}

/* `fresh` tells whether it was not there before. */
static bool remember(const Workshop *shop, const Grid *puzzle, bool *fresh, Error *error) {
    const int before = shop->made->count;
    const uint64_t hash = fnv1a((Span){(const char *)puzzle->digit, CELLS});
    const int number = lexicon_add(shop->made, (Span){(const char *)&hash, sizeof hash}, error);
    *fresh = number == before;
    return number >= 0;
}

static bool take_batch(void *state, size_t task, Error *error) {
    Workshop *shop = state;
    Batch *batch = &shop->batches[task % JOB_WINDOW];
    const Commission *commission = &shop->commission;
    for (int i = 0; i < BATCH && shop->given < commission->count; i++) {
        Attempt *attempt = &batch->attempts[i];
        bool fresh = false;
        if (batch->wanted[i] && !remember(shop, &attempt->puzzle, &fresh, error)) return false;
        if (!fresh) {
            shop->fruitless += shop->kept_count > 0 ? TRIES_PER_WALK : 1;
            continue;
        }
        shop->fruitless = 0;
        const Random disguise = {random_bits(&batch->random)};
        attempt->puzzle = grid_disguised(&attempt->puzzle, commission->symmetric, disguise);
        attempt->solution = grid_disguised(&attempt->solution, commission->symmetric, disguise);
        if (!commission->take(commission->taker, attempt, error)) return false;
        shop->given++;
    }
    const double share = (double)shop->given / commission->count;
    if (!context_progress(shop->context, "making puzzles", share, error)) return false;
    if (shop->fruitless < FRUITLESS_TRIES) return true;
    return FAIL(
        error,
        "the search found %s such puzzles, and then none for so long that it was stopped; %s",
        with_commas(shop->given).text,
        commission->clues ? "they are rare with that many --clues, and commonest with about 25"
                          : "ask for no more than that, or try another --seed");
}

/* The kept puzzles of the grade and symmetry wanted. Each is solved and graded again. */
static bool load_kept(Workshop *shop, Error *error) {
    const Commission *commission = &shop->commission;
    for (Span rest = span_of(embedded_text("data/sudoku_starts.txt")), line;
         span_next(&rest, "\n", &line) && shop->kept_count < MOST_KEPT;) {
        Attempt *kept = &shop->kept[shop->kept_count];
        if (!grid_from_text(line.start, &kept->puzzle)) continue;
        const Span grade = span_trim(span_after(line, CELLS));
        if (!span_is(grade, techniques[commission->grade].name)) continue;
        bool symmetric = true, fresh = false;
        for (int cell = 0; cell < CELLS; cell++)
            symmetric &= !kept->puzzle.digit[cell] == !kept->puzzle.digit[CELLS - 1 - cell];
        if (symmetric != commission->symmetric) continue;
        if (!solve_many(shop->context, vectors_available(), kept, 1, 2, error)) return false;
        if (!remember(shop, &kept->puzzle, &fresh, error)) return false;
        attempt_grade(kept);
        shop->kept_count += kept->grade == commission->grade;
    }
    return true;
}

/* About as many as are still needed, going by the yield so far. The rounds of a long search grow,
 * so that the threads stay busy. */
static size_t tasks_in_round(const Workshop *shop) {
    const size_t missing = (size_t)(shop->commission.count - shop->given);
    const size_t needed =
        missing * (shop->first_task + 1) / (size_t)(shop->given + BATCH / 2) / 2 + 1;
    const size_t least = shop->first_task / 8;
    if (needed > TASKS_PER_ROUND) return TASKS_PER_ROUND;
    return needed < least ? least % TASKS_PER_ROUND + 1 : needed;
}

bool invent_sudoku(Context *context, Commission commission, Lexicon *made, Error *error) {
    AUTO(free_pointer) Workshop *shop = allocate(1, sizeof(Workshop), error);
    if (!shop) return false;
    shop->context = context;
    shop->commission = commission;
    shop->made = made;
    if (commission.grade != ANY_GRADE && !load_kept(shop, error)) return false;
    Job job = {.state = shop, .work = make_batch, .collect = take_batch};
    while (shop->given < commission.count && !(commission.enough && *commission.enough)) {
        job.tasks = tasks_in_round(shop);
        if (!job_run(context, &job, error)) return false;
        shop->first_task += job.tasks;
    }
    return true;
}
