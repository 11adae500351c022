#include "ludex/horse/rater.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/horse/length.h"
#include "ludex/horse/rating.h"

#include <stdio.h>

enum { LARGEST_BATCH = 2048, WINS_COLUMN = 5, MEDIAN_COLUMN = 14, P90_COLUMN = 15 };

const Column rating_columns[RATING_WIDTH] = {
    {"label", CELL_TEXT, "The board's label"},
    {"dice", CELL_TEXT, "The dice"},
    {"scratches", CELL_INTEGER, "How many horses are scratched"},
    {"scratch_by", CELL_TEXT, "dice or cards"},
    {"steps", CELL_TEXT, "Every lane's steps to win, as a JSON array"},
    [WINS_COLUMN] = {"wins", CELL_TEXT, "Every horse's chance, as a JSON array"},
    {"total_steps", CELL_INTEGER, "The steps of all lanes"},
    {"min_win", CELL_REAL, "The least chance"},
    {"max_win", CELL_REAL, "The greatest chance"},
    {"l1", CELL_REAL, "The sum of |p - 1/n| over the n chances; 0 is fair"},
    {"l2", CELL_REAL, "The root of the sum of (p - 1/n)^2"},
    {"kl", CELL_REAL, "The sum of p ln(n p)"},
    {"expected_moves", CELL_REAL, "The mean number of rolls that move a horse"},
    {"expected_rolls", CELL_REAL, "The mean number of rolls in the race"},
    [MEDIAN_COLUMN] = {"median_rolls", CELL_INTEGER,
                       "Half the races are over within this many rolls"},
    [P90_COLUMN] = {"p90_rolls", CELL_INTEGER, "Nine races in ten are over within this many rolls"},
};

struct Rating {
    Entry entry;
    Odds odds;
    int64_t median, ninth_decile;
};

static bool rate_board(void *state, size_t task, Error *error) {
    const Rater *rater = state;
    const ToolCall *call = rater->call;
    Rating *rating = &rater->batch[task];
    const Board *board = &rating->entry.board;
    Race race;
    bool ok = race_init(&race, &rating->entry.rules, board, error) &&
              race_odds(&race, board, &rating->odds, error);
    const double mean = rating->odds.expected_rolls;
    if (ok && sink_wants(call->rows, MEDIAN_COLUMN))
        ok = race_quantile(call->context, &race, board, mean, 0.5, &rating->median, error);
    if (ok && sink_wants(call->rows, P90_COLUMN))
        ok = race_quantile(call->context, &race, board, mean, 0.9, &rating->ninth_decile, error);
    race_free(&race);
    return ok;
}

static bool give_rating(void *state, size_t task, Error *error) {
    const Rater *rater = state;
    Sink *rows = rater->call->rows;
    const Rating *rating = &rater->batch[task];
    const Rules *rules = &rating->entry.rules;
    const Board *board = &rating->entry.board;
    char dice[2 * NUMBER_SIZE];
    snprintf(dice, sizeof dice, "%dd%d", rules->dice.count, rules->dice.sides);
    Buffer label = {0}, steps = {0}, wins = {0};
    board_label(&rules->dice, board, &label);
    buffer_add_list(&steps, board->steps, rules->dice.horses);
    for (int lane = 0; lane < rules->dice.horses && sink_wants(rows, WINS_COLUMN); lane++) {
        buffer_add_char(&wins, lane ? ',' : '[');
        cell_format(cell_real(rating->odds.win[lane]), USUAL_DIGITS, &wins);
    }
    buffer_add_char(&wins, ']');
    const bool ok =
        buffer_check(&label, error) && buffer_check(&steps, error) && buffer_check(&wins, error) &&
        SINK_ROW(rows, error, cell_buffer(&label), cell_text(dice), cell_integer(rules->scratches),
                 cell_text(scratch_by_name(rules->scratch_by)), cell_buffer(&steps),
                 cell_buffer(&wins), RATING_CELLS(&rules->dice, board, &rating->odds),
                 cell_integer(rating->median), cell_integer(rating->ninth_decile));
    buffer_free(&label);
    buffer_free(&steps);
    buffer_free(&wins);
    return ok;
}

static bool rate_batch(Rater *rater, Error *error) {
    const Job job = {.tasks = rater->count,
                     .state = rater,
                     .work = rate_board,
                     .collect = give_rating,
                     .brief = true};
    rater->count = 0;
    return job_run(rater->call->context, &job, error);
}

/* Batches double from one board, so a sink that soon fills wastes little. Boards are still taken
 * after that, since a mistake further down a file is a mistake whatever the limit. */
bool rater_add(ToolCall *call, const Entry *entry, void *state, Error *error) {
    Rater *rater = state;
    if (call->rows->full) return true;
    if (!grow(&rater->batch, &rater->capacity, rater->count + 1, sizeof(Rating), error))
        return false;
    rater->batch[rater->count++] = (Rating){.entry = *entry};
    const bool due = rater->count == LARGEST_BATCH || (int64_t)rater->count >= call->rows->rows;
    return !due || rate_batch(rater, error);
}

bool rater_finish(Rater *rater, bool ok, Error *error) {
    Error later;
    ok = rate_batch(rater, ok ? error : &later) && ok;
    free(rater->batch);
    return ok;
}
