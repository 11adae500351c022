#include "ludex/horse/simulate.h"

#include "ludex/base/job.h"
#include "ludex/base/random.h"

enum { GAMES_PER_TASK = 4096 };

typedef struct {
    const Rules *rules;
    const Board *board;
    int64_t games;
    uint64_t seed;
    Tally parts[JOB_WINDOW], *total;
} Simulation;

static int roll_lane(const Dice *dice, Random *random) {
    int lane = 0;
    for (int die = 0; die < dice->count; die++) lane += random_below(random, dice->sides);
    return lane;
}

static void play(const Simulation *simulation, Random *random, Tally *tally) {
    const Rules *rules = simulation->rules;
    uint32_t out = rules->out;
    for (int scratched = 0; scratched < rules->scratches;) {
        const int lane = rules->scratch_by == SCRATCH_BY_DICE
                             ? roll_lane(&rules->dice, random)
                             : random_below(random, rules->dice.horses);
        scratched += !(out >> lane & 1);
        out |= UINT32_C(1) << lane;
    }
    Board to_go = *simulation->board;
    int lane = 0;
    do {
        lane = roll_lane(&rules->dice, random);
        tally->rolls++;
    } while (out >> lane & 1 || --to_go.steps[lane] > 0);
    tally->wins[lane]++;
}

static bool play_some(void *state, size_t task, Error *error) {
    (void)error;
    Simulation *simulation = state;
    Random random = random_start(simulation->seed, task);
    Tally tally = {0};
    const int64_t left = simulation->games - (int64_t)task * GAMES_PER_TASK;
    for (int game = 0; game < left && game < GAMES_PER_TASK; game++)
        play(simulation, &random, &tally);
    simulation->parts[task % JOB_WINDOW] = tally;
    return true;
}

static bool add_up(void *state, size_t task, Error *error) {
    (void)error;
    const Simulation *simulation = state;
    const Tally *part = &simulation->parts[task % JOB_WINDOW];
    for (int lane = 0; lane < MAX_HORSES; lane++) simulation->total->wins[lane] += part->wins[lane];
    simulation->total->rolls += part->rolls;
    return true;
}

bool simulate_races(Context *context, const Rules *rules, const Board *board, int64_t games,
                    uint64_t seed, Tally *tally, Error *error) {
    *tally = (Tally){0};
    Simulation simulation = {
        .rules = rules, .board = board, .games = games, .seed = seed, .total = tally};
    const Job job = {.name = "playing races",
                     .tasks = (size_t)((games + GAMES_PER_TASK - 1) / GAMES_PER_TASK),
                     .state = &simulation,
                     .work = play_some,
                     .collect = add_up};
    return job_run(context, &job, error);
}
