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
} Meeting;

static int roll_lane(const Dice *dice, Random *random) {
    int lane = 0;
    for (int die = 0; die < dice->count; die++) lane += random_below(random, dice->sides);
    return lane;
}

static void play(const Meeting *meeting, Random *random, Tally *tally) {
    const Rules *rules = meeting->rules;
    uint32_t out = rules->out;
    for (int scratched = 0; scratched < rules->scratches;) {
        const int lane = rules->scratch_by == SCRATCH_BY_DICE
                             ? roll_lane(&rules->dice, random)
                             : random_below(random, rules->dice.horses);
        scratched += !(out >> lane & 1);
        out |= UINT32_C(1) << lane;
    }
    Board to_go = *meeting->board;
    int lane = 0;
    do {
        lane = roll_lane(&rules->dice, random);
        tally->rolls++;
    } while (out >> lane & 1 || --to_go.steps[lane] > 0);
    tally->wins[lane]++;
}

static bool play_some(void *state, size_t task, Error *error) {
    (void)error;
    Meeting *meeting = state;
    Random random = random_start(meeting->seed, task);
    Tally tally = {0};
    for (int64_t game = (int64_t)task * GAMES_PER_TASK, played = 0;
         game < meeting->games && played < GAMES_PER_TASK; game++, played++)
        play(meeting, &random, &tally);
    meeting->parts[task % JOB_WINDOW] = tally;
    return true;
}

static bool add_up(void *state, size_t task, Error *error) {
    (void)error;
    const Meeting *meeting = state;
    const Tally *part = &meeting->parts[task % JOB_WINDOW];
    for (int lane = 0; lane < MAX_HORSES; lane++) meeting->total->wins[lane] += part->wins[lane];
    meeting->total->rolls += part->rolls;
    return true;
}

bool simulate_races(Context *context, const Rules *rules, const Board *board, int64_t games,
                    uint64_t seed, Tally *tally, Error *error) {
    *tally = (Tally){0};
    Meeting meeting = {
        .rules = rules, .board = board, .games = games, .seed = seed, .total = tally};
    const size_t tasks = (size_t)((games + GAMES_PER_TASK - 1) / GAMES_PER_TASK);
    return job_run(context,
                   &(Job){.name = "playing races",
                          .tasks = tasks,
                          .state = &meeting,
                          .work = play_some,
                          .collect = add_up},
                   error);
}
