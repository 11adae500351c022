/* The integrals of race.h, with none of the generator's nodes, curves or chances of scratches.
 *
 * With t = exp(u - exp(-u)) / 4 the integrands vanish very fast at both ends, and the trapezoid
 * rule in u is good to rounding. At each time t, every set of scratches starts with its chance.
 * Giving a lane its steps multiplies in the chance that its horse is still short of them, after
 * which sets that differ only in that horse are added together. Boards that start alike share this
 * work, and when all lanes have their steps one sum is left. */
#include "ludex/horse/verify.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/horse/exact.h"

enum { SETS = 1 << HORSES, MIDDLE = HALF - 1, TIME = HALF, MOVES, TERMS };

/* The integrands or the integrals: of the wins of horses 2 to 7, of the time, and of the moves. */
typedef struct {
    double of[TERMS];
} Sums;

typedef struct {
    const Rules *rules;
    const RatedBoard *boards;
    int max_steps;
    size_t first[MAX_STEPS + 2]; /* by the steps of lane 2: where those boards start */
    double chance[SETS];         /* by a bit for each horse, in the order 2 12 3 11 ... 7 */
    double running[SETS];        /* the ways of rolling a horse that is not scratched */
    Check parts[MAX_STEPS];      /* what each task found */
} Integrator;

/* The boards with one length of lane 2, at one time. */
typedef struct {
    int max_steps;
    double short_of[HALF][MAX_STEPS + 1], finishing[HALF][MAX_STEPS + 1]; /* by lane and steps */
    Sums sets[2 * SETS]; /* those of n sets start at index n */
    Sums *next;          /* the total of the board that comes next */
} Moment;

static void weigh_sets(Integrator *integrator) {
    mpq_t chance;
    mpq_init(chance);
    for (unsigned set = 0; set < SETS; set++) {
        if (__builtin_popcount(set) != integrator->rules->scratches) continue;
        unsigned lanes = 0;
        for (int bit = 0; bit < HORSES; bit++) {
            const int pair = bit / 2, lane = bit % 2 ? HORSES - 1 - pair : pair;
            if (set >> bit & 1) lanes |= 1U << lane;
            else integrator->running[set] += pair + 1;
        }
        exact_set_chance(integrator->rules, lanes, chance);
        integrator->chance[set] = mpq_get_d(chance);
    }
    mpq_clear(chance);
}

static void set_time(Moment *moment, double time) {
    for (int lane = 0; lane < HALF; lane++) {
        const double rate = lane + 1;
        double one_short = exp(-rate * time);
        for (int steps = 1; steps <= moment->max_steps; steps++) {
            moment->short_of[lane][steps] = moment->short_of[lane][steps - 1] + one_short;
            moment->finishing[lane][steps] = rate * one_short;
            one_short *= rate * time / steps;
        }
    }
}

/* Each four sets, in which both of the lane's horses run, or one, or neither, become one. */
static void give_steps(Moment *moment, int lane, int steps) {
    const int count = SETS >> 2 * lane;
    const double waiting = moment->short_of[lane][steps];
    const double finishing = moment->finishing[lane][steps];
    const Sums *from = moment->sets + count;
    Sums *to = moment->sets + count / 4;
    for (int set = 0; set < count; set += 4) {
        const Sums both = from[set], upper = from[set + 1], lower = from[set + 2];
        Sums sum = from[set + 3];
        for (int i = 0; i < TERMS; i++)
            sum.of[i] += waiting * (waiting * both.of[i] + upper.of[i] + lower.of[i]);
        to[set / 4] = sum;
        to[set / 4].of[lane] = finishing * (waiting * both.of[TIME] + lower.of[TIME]);
    }
}

static void add_boards(Moment *moment, int lane, int least) {
    for (int steps = least; steps <= moment->max_steps; steps++) {
        if (lane < MIDDLE) {
            give_steps(moment, lane, steps);
            add_boards(moment, lane + 1, steps);
            continue;
        }
        const Sums runs = moment->sets[2], scratched = moment->sets[3];
        const double waiting = moment->short_of[MIDDLE][steps];
        Sums *total = moment->next++;
        for (int i = 0; i < TERMS; i++) total->of[i] += waiting * runs.of[i] + scratched.of[i];
        total->of[MIDDLE] += moment->finishing[MIDDLE][steps] * runs.of[TIME];
    }
}

static void start_sets(const Integrator *integrator, Moment *moment, double weight) {
    for (int set = 0; set < SETS; set++) {
        Sums *sums = &moment->sets[SETS + set];
        sums->of[TIME] = weight * integrator->chance[set];
        sums->of[MOVES] = sums->of[TIME] * integrator->running[set];
    }
}

static void integrate(const Integrator *integrator, int steps, Sums *totals) {
    Moment moment = {.max_steps = integrator->max_steps};
    const double earliest = -3.7, spent = 1e-18;
    const double stride = 0.36 / sqrt(integrator->max_steps + 4); /* long races end more sharply */
    const Sums *longest = totals + (integrator->first[steps + 1] - integrator->first[steps] - 1);
    for (int node = 0;; node++) {
        const double u = earliest + node * stride, time = exp(u - exp(-u)) / 4;
        const double before = longest->of[TIME];
        set_time(&moment, time);
        start_sets(integrator, &moment, stride * time * (1 + exp(-u)));
        moment.next = totals;
        give_steps(&moment, 0, steps);
        add_boards(&moment, 1, steps);
        if (u > 0 && longest->of[TIME] - before < spent) return;
    }
}

static bool agrees(const RatedBoard *board, const Sums *total) {
    for (int lane = 0; lane < HALF; lane++)
        if (!(fabs(board->win[lane] - total->of[lane]) < TOLERANCE)) return false;
    return fabs(board->expected_moves / total->of[MOVES] - 1) < TOLERANCE &&
           fabs(board->expected_rolls / (36 * total->of[TIME]) - 1) < TOLERANCE;
}

/* A task is a length for lane 2. */
static bool check_part(void *state, size_t task, Error *error) {
    Integrator *integrator = state;
    const int steps = (int)task + 1;
    const RatedBoard *boards = integrator->boards + integrator->first[steps];
    const size_t count = integrator->first[steps + 1] - integrator->first[steps];
    AUTO(free_pointer) Sums *totals = allocate(count, sizeof(Sums), error);
    if (!totals) return false;
    integrate(integrator, steps, totals);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = boards[i].steps;
        CHECK(&integrator->parts[task], agrees(&boards[i], &totals[i]),
              "%d %d %d %d %d %d differs with %d scratches by %s", at[0], at[1], at[2], at[3],
              at[4], at[5], integrator->rules->scratches,
              scratch_by_name(integrator->rules->scratch_by));
    }
    return true;
}

bool verify_odds(Context *context, const Rules *rules, const RatedBoard *boards, size_t count,
                 Check *check, Error *error) {
    Integrator integrator = {
        .rules = rules, .boards = boards, .max_steps = boards[count - 1].steps[0]};
    for (size_t i = 0; i < count; i++) integrator.first[boards[i].steps[0] + 1] = i + 1;
    weigh_sets(&integrator);
    const Job job = {.name = "integrating again",
                     .tasks = (size_t)integrator.max_steps,
                     .state = &integrator,
                     .work = check_part};
    if (!job_run(context, &job, error)) return false;
    for (size_t i = 0; i < job.tasks; i++) check_merge(check, &integrator.parts[i]);
    return true;
}
