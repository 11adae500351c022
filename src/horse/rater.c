#include "ludex/horse/rater.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/horse/race.h"

#include <stdio.h>

enum { LARGEST_BATCH = 2048, WINS_COLUMN = 5, MEDIAN_COLUMN = 14, P90_COLUMN = 15 };

const Column rating_columns[RATING_WIDTH + 1] = {
    {"label", CELL_TEXT, "The board's label"},
    {"dice", CELL_TEXT, "The dice"},
    {"scratches", CELL_INTEGER, "How many horses are scratched"},
    {"scratch_by", CELL_TEXT, "dice or cards"},
    {"steps", CELL_TEXT, "Every lane's steps to win, as a JSON array"},
    [WINS_COLUMN] = {"wins", CELL_TEXT, "Every horse's chance, as a JSON array"},
    {"total_steps", CELL_INTEGER, "The steps of all lanes"},
    {"min_win", CELL_REAL, "The least chance"},
    {"max_win", CELL_REAL, "The greatest chance"},
    {"l1", CELL_REAL, "Unfairness as the sum of |p - 1/n| over the n chances; lower is fairer"},
    {"l2", CELL_REAL, "Unfairness as the root of the sum of (p - 1/n)^2; lower is fairer"},
    {"kl", CELL_REAL, "Unfairness as the sum of p ln(n p); lower is fairer"},
    {"expected_moves", CELL_REAL, "The mean number of rolls that move a horse"},
    {"expected_rolls", CELL_REAL, "The mean number of rolls in the race"},
    [MEDIAN_COLUMN] = {"median_rolls", CELL_INTEGER,
                       "Half the races are over within this many rolls"},
    [P90_COLUMN] = {"p90_rolls", CELL_INTEGER, "Nine races in ten are over within this many rolls"},
    {"name", CELL_TEXT, "The board's name in the file; NULL if it has none"},
};

typedef struct {
    Entry entry;
    size_t name_at; /* in the rater's names */
    Odds odds;
    int64_t median, ninth_decile;
} Rating;

typedef struct {
    ToolCall *call;
    Rating *batch;
    size_t count, capacity;
    Buffer names; /* of the batch */
    bool met_name;
} Rater;

static void rater_free(Rater *rater) {
    free(rater->batch);
    buffer_free(&rater->names);
}

static bool rate_board(void *state, size_t task, Error *error) {
    const Rater *rater = state;
    const ToolCall *call = rater->call;
    Rating *rating = &rater->batch[task];
    const Board *board = &rating->entry.board;
    const Rules *rules = &rating->entry.rules;
    if (!board_odds(rules, board, &rating->odds, error)) return false;
    const double mean = rating->odds.expected_rolls;
    if (sink_wants(call->rows, MEDIAN_COLUMN) &&
        !race_quantile(call->context, rules, board, mean, 0.5, &rating->median, error))
        return false;
    if (!sink_wants(call->rows, P90_COLUMN)) return true;
    return race_quantile(call->context, rules, board, mean, 0.9, &rating->ninth_decile, error);
}

static bool give_rating(void *state, size_t task, Error *error) {
    const Rater *rater = state;
    Sink *rows = rater->call->rows;
    const Rating *rating = &rater->batch[task];
    const Rules *rules = &rating->entry.rules;
    const Board *board = &rating->entry.board;
    const double *win = rating->odds.win;
    const int horses = rules->dice.horses;
    char dice[2 * NUMBER_SIZE];
    snprintf(dice, sizeof dice, "%dd%d", rules->dice.count, rules->dice.sides);
    AUTO(buffer_free) Buffer label = {0}, steps = {0}, wins = {0};
    board_label(&rules->dice, board, &label);
    buffer_add_list(&steps, board->steps, horses);
    for (int lane = 0; lane < horses && sink_wants(rows, WINS_COLUMN); lane++) {
        buffer_add_char(&wins, lane ? ',' : '[');
        cell_format(cell_real(win[lane]), USUAL_DIGITS, &wins);
    }
    buffer_add_char(&wins, ']');
    if (!buffer_check(&label, error) || !buffer_check(&steps, error) || !buffer_check(&wins, error))
        return false;
    const Span name = {buffer_text(&rater->names) + rating->name_at, rating->entry.name.length};
    return SINK_ROW(
        rows, error, cell_buffer(&label), cell_text(dice), cell_integer(rules->scratches),
        cell_text(scratch_by_name(rules->scratch_by)), cell_buffer(&steps), cell_buffer(&wins),
        cell_integer(board_total_steps(&rules->dice, board)),
        cell_real(extreme_win(fmin, win, horses)), cell_real(extreme_win(fmax, win, horses)),
        cell_real(unfairness(MEASURE_L1, win, horses)),
        cell_real(unfairness(MEASURE_L2, win, horses)),
        cell_real(unfairness(MEASURE_KL, win, horses)), cell_real(rating->odds.expected_moves),
        cell_real(rating->odds.expected_rolls), cell_integer(rating->median),
        cell_integer(rating->ninth_decile), name.length ? cell_span(name) : cell_null());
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
static bool rater_add(ToolCall *call, const Entry *entry, void *state, Error *error) {
    Rater *rater = state;
    if (call->rows->full) return true;
    if (!grow(&rater->batch, &rater->capacity, rater->count + 1, sizeof(Rating), error))
        return false;
    if (rater->count == 0) rater->names.length = 0;
    rater->batch[rater->count++] = (Rating){.entry = *entry, .name_at = rater->names.length};
    if (entry->name.length > 0) {
        if (!rater->met_name && !call->rows->extras)
            context_note(call->context,
                         "the boards' names are left out; --columns 'name,*' keeps them");
        rater->met_name = true;
        buffer_add(&rater->names, entry->name.start, entry->name.length);
    }
    if (!buffer_check(&rater->names, error)) return false;
    const bool due = rater->count == LARGEST_BATCH || (int64_t)rater->count >= call->rows->rows;
    return !due || rate_batch(rater, error);
}

bool rate_entries(ToolCall *call, Error *error) {
    AUTO(rater_free) Rater rater = {.call = call};
    if (entries_visit(call, rater_add, &rater, error)) return rate_batch(&rater, error);
    /* The boards before a mistake still get their rows, and the mistake stays the error. */
    rate_batch(&rater, &(Error){0});
    return false;
}

bool rate_designs(ToolCall *call, const Rules *rules, const Designs *designs, Error *error) {
    AUTO(rater_free) Rater rater = {.call = call};
    for (size_t i = 0; i < designs->count; i++) {
        const Entry entry = {*rules, .board = board_from_half(&rules->dice, designs->best[i].half)};
        if (!rater_add(call, &entry, &rater, error)) return false;
    }
    return rate_batch(&rater, error);
}
