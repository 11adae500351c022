#include "ludex/horse/family.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/horse/entry.h"
#include "ludex/horse/options.h"
#include "ludex/horse/race.h"
#include "ludex/horse/rank.h"
#include "ludex/horse/rating.h"
#include "ludex/horse/scratch_sets.h"
#include "ludex/horse/sweep.h"
#include "ludex/horse/verify.h"

static bool plan_boards(const Arguments *arguments, Plan *plan, Error *error) {
    enum { BYTES_PER_ROW = 320, SORTING_BYTES = 96 };
    const Sweeps sweeps = sweeps_chosen(arguments);
    const size_t boards = sweep_size(sweeps.max_steps);
    plan->bytes = (double)boards * sweeps.count * BYTES_PER_ROW;
    plan->memory = (double)boards * (fmin(sweeps.count, 2) * sizeof(RatedBoard) + SORTING_BYTES);
    buffer_printf(&plan->completeness,
                  "All %s symmetric boards that never shorten towards lane 7, with lanes up to %d "
                  "steps, rated for",
                  with_commas((int64_t)boards).text, sweeps.max_steps);
    const int ways = sweeps.both_ways ? 2 : 1;
    for (int i = 0; i < sweeps.count; i += ways) {
        if (i > 0) buffer_add_text(&plan->completeness, i + ways < sweeps.count ? "," : " and");
        buffer_printf(&plan->completeness, " %d", sweeps.rules[i].scratches);
    }
    buffer_printf(&plan->completeness, " scratches by %s.",
                  sweeps.both_ways ? "dice and by cards"
                                   : scratch_by_name(sweeps.rules[0].scratch_by));
    return buffer_check(&plan->completeness, error);
}

/* An id is a label with the rules after it: board_03_06_08_11_14_17_k4_cards. */
static void add_rules(const Rules *rules, Buffer *label) {
    buffer_add_text(label, "_k");
    buffer_add_integer(label, rules->scratches);
    if (rules->scratch_by == SCRATCH_BY_CARDS) buffer_add_text(label, "_cards");
}

static bool store_board(const Rules *rules, const RatedBoard *rated, Cell unscratched, Buffer *id,
                        Sink *rows, Error *error) {
    int half[HALF];
    for (int i = 0; i < HALF; i++) half[i] = rated->steps[i];
    const Board board = board_from_half(&rules->dice, half);
    id->length = 0;
    board_label(&rules->dice, &board, id);
    const size_t label_length = id->length;
    add_rules(rules, id);

    Cell row[4 + 2 * HALF + 2 * MEASURE_COUNT + 4], *at = row;
    *at++ = cell_buffer(id);
    *at++ = cell_span((Span){buffer_text(id), label_length});
    *at++ = cell_integer(rules->scratches);
    *at++ = cell_text(scratch_by_name(rules->scratch_by));
    for (int i = 0; i < HALF; i++) *at++ = cell_integer(half[i]);
    for (int i = 0; i < HALF; i++) *at++ = cell_real(rated->win[i]);
    for (int i = 0; i < MEASURE_COUNT; i++) *at++ = cell_real(rated->unfairness[i]);
    for (int i = 0; i < MEASURE_COUNT; i++) *at++ = cell_integer(rated->rank[i]);
    *at++ = cell_real(rated->expected_moves);
    *at++ = cell_real(rated->expected_rolls);
    *at++ = cell_integer(rated->on_frontier);
    *at = unscratched;
    return buffer_check(id, error) && sink_row(rows, row, COUNT_OF(row), error);
}

/* `unscratched` is the place of the first board with no scratches, or 0 if there is none to refer
 * to. */
static bool store_sweep(Context *context, const Rules *rules, const RatedBoard *boards,
                        int64_t unscratched, size_t count, Sink *rows, Error *error) {
    Buffer label = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = store_board(rules, &boards[i],
                         unscratched > 0 ? cell_integer(unscratched + (int64_t)i) : cell_null(),
                         &label, rows, error) &&
             (i % 4096 != 0 ||
              context_progress(context, "storing boards", (double)i / (double)count, error));
    buffer_free(&label);
    return ok;
}

static const struct {
    const char *name;
    int half[HALF];
    const char *note;
} named_boards[] = {
    {"usual", {3, 6, 8, 11, 14, 17}, "The board that most plans give"},
    {"sold", {3, 6, 8, 11, 14, 16}, "The usual board with lane 7 one step shorter, as sold"},
    {"short", {3, 4, 5, 6, 7, 8}, "A short board, a step more for each lane inwards"},
    {"builders", {4, 6, 8, 10, 12, 14}, "Advised among builders as a fairer board"},
    {"proportional",
     {1, 2, 3, 4, 5, 6},
     "Steps in proportion to the ways of rolling each total; widely believed fair"},
    {"proportional_doubled", {2, 4, 6, 8, 10, 12}, "The same, doubled"},
    {"proportional_tripled", {3, 6, 9, 12, 15, 18}, "The same, tripled"},
};

static bool store_named(const Rules *rules, Store *store, Error *error) {
    Sink *rows = store->table(store, "horse_named_board_rows", error);
    Buffer label = {0};
    bool ok = rows != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(named_boards); i++) {
        const Board board = board_from_half(&rules->dice, named_boards[i].half);
        Odds odds;
        label.length = 0;
        board_label(&rules->dice, &board, &label);
        ok = buffer_check(&label, error) && board_odds(rules, &board, &odds, error) &&
             SINK_ROW(rows, error, cell_text(named_boards[i].name), cell_buffer(&label),
                      cell_integer(rules->scratches), cell_text(scratch_by_name(rules->scratch_by)),
                      RATING_CELLS(&rules->dice, &board, &odds), cell_text(named_boards[i].note));
    }
    buffer_free(&label);
    return ok;
}

/* Storing takes one thread, so the others rate the next sweep meanwhile. */
typedef struct {
    Context *context;
    Store *store;
    Sweeps sweeps;
    size_t count;
    RatedBoard *boards[2]; /* used in turn */
    int next;              /* the sweep to rate */
} Rota;

enum { STORING, RATING, LEGS };

static bool rate_next(void *state, size_t leg, Error *error) {
    const Rota *rota = state;
    RatedBoard *boards = rota->boards[rota->next % 2];
    if (leg != RATING || rota->next == rota->sweeps.count) return true;
    const Rules *rules = &rota->sweeps.rules[rota->next];
    return sweep_rate(rota->context, rules, rota->sweeps.max_steps, boards, error) &&
           sweep_rank(rota->context, boards, rota->count, error);
}

static bool store_last(void *state, size_t leg, Error *error) {
    const Rota *rota = state;
    if (leg != STORING) return true;
    const Rules *rules = &rota->sweeps.rules[rota->next - 1];
    Sink *rows = rota->store->table(rota->store, "horse_board_rows", error);
    Sink *rule_rows = rows ? rota->store->table(rota->store, "horse_rule_rows", error) : NULL;
    int64_t unscratched = 0;
    for (int i = 0; i < rota->next - 1; i++) {
        const Rules *earlier = &rota->sweeps.rules[i];
        if (earlier->scratches == 0 && earlier->scratch_by == rules->scratch_by)
            unscratched = 1 + i * (int64_t)rota->count;
    }
    return rule_rows &&
           SINK_ROW(rule_rows, error, cell_integer(rules->scratches),
                    cell_text(scratch_by_name(rules->scratch_by))) &&
           store_sweep(rota->context, rules, rota->boards[(rota->next - 1) % 2], unscratched,
                       rota->count, rows, error) &&
           store_named(rules, rota->store, error) && store_scratch_sets(rules, rota->store, error);
}

static bool generate_boards(Context *context, const Arguments *arguments, Store *store,
                            Error *error) {
    Rota rota = {.context = context, .store = store, .sweeps = sweeps_chosen(arguments)};
    rota.count = sweep_size(rota.sweeps.max_steps);
    Sink *horses = store->table(store, "horse_number_rows", error);
    bool ok = horses != NULL;
    for (int lane = 0; ok && lane < HORSES; lane++)
        ok = SINK_ROW(horses, error, cell_integer(2 + lane));
    for (int i = 0; ok && i < 2 && i < rota.sweeps.count; i++)
        ok = (rota.boards[i] = allocate(rota.count, sizeof(RatedBoard), error)) != NULL;
    ok = ok && rate_next(&rota, RATING, error);
    const Job job = {.tasks = LEGS, .state = &rota, .work = rate_next, .collect = store_last};
    while (ok && rota.next++ < rota.sweeps.count) ok = job_run(context, &job, error);
    free(rota.boards[0]);
    free(rota.boards[1]);
    return ok;
}

/* A bar for each horse on the last row, with a mark where fair would be. */
static void sketch_odds(const char *view, const Table *rows, bool color, Buffer *out) {
    enum { FAIR = 12, LONGEST = 60 };
    (void)view;
    const size_t row = rows->height - 1;
    buffer_printf(out, "With %d scratches; | is fair:\n",
                  (int)as_integer(table_cell(rows, row, "scratches")));
    for (int horse = 2; horse <= 12; horse++) {
        const char column[] = {'w', 'i', 'n', '_', (char)('7' - abs(horse - 7)), '\0'};
        const double win = as_real(table_cell(rows, row, column));
        const double bar = round(win * HORSES * FAIR);
        buffer_printf(out, "%2d %5.1f%% %s", horse, 100 * win, color ? "\033[36m" : "");
        for (int i = 0; i < FAIR; i++) buffer_add_char(out, i < bar ? '#' : ' ');
        buffer_add_char(out, '|');
        for (int i = FAIR + 1; i <= bar && i < LONGEST; i++) buffer_add_char(out, '#');
        buffer_add_text(out, color ? "\033[0m\n" : "\n");
    }
}

static const Link links[] = {
    {"horse_named_boards", "label", "horse_boards", "label"},
    {"horse_named_boards", "scratches", "horse_boards", "scratches"},
    {"horse_named_boards", "scratch_by", "horse_boards", "scratch_by"},
    {"horse_lanes", "label", "horse_boards", "label"},
    {"horse_lanes", "scratches", "horse_boards", "scratches"},
    {"horse_lanes", "scratch_by", "horse_boards", "scratch_by"},
    {"horse_comparison", "label", "horse_boards", "label"},
    {"horse_comparison", "scratch_by", "horse_boards", "scratch_by"},
    {"horse_frontier", "label", "horse_boards", "label"},
    {"horse_frontier", "scratches", "horse_boards", "scratches"},
    {"horse_frontier", "scratch_by", "horse_boards", "scratch_by"},
    {"horse_scratch_sets", "scratches", "horse_boards", "scratches"},
    {"horse_scratch_sets", "scratch_by", "horse_boards", "scratch_by"},
    {0},
};

static const StoredOrder stored_orders[] = {
    {"horse_boards", "horse_board_rows", "scratches, scratch_by DESC, label"},
    {"horse_lanes", "horse_board_rows", "scratches, scratch_by DESC, label, horse"},
    {"horse_comparison", "horse_board_rows", "scratch_by DESC, label"},
    {0},
};

/* Why no sweep has the board, or NULL. */
static const char *why_not_swept(const Dice *dice, const Board *board) {
    if (dice->count != 2 || dice->sides != 6)
        return "only boards for two six-sided dice are listed";
    for (int lane = 0; lane + 1 < HALF; lane++) {
        if (board->steps[lane] != board->steps[lane_twin(dice, lane)])
            return "only symmetric boards are listed";
        if (board->steps[lane] > board->steps[lane + 1])
            return "only boards that never shorten towards lane 7 are listed";
    }
    return NULL;
}

static bool read_label(const char *text, LabelFacts *facts, Error *error) {
    Entry entry;
    if (!entry_parse(&(Arguments){0}, text, &entry, error)) return false;
    const Rules *rules = &entry.rules;
    const bool is_id = strstr(text, "_k") != NULL;
    const bool by_cards = rules->scratch_by == SCRATCH_BY_CARDS;
    board_label(&rules->dice, &entry.board, &facts->label);
    if (is_id) add_rules(rules, &facts->label);
    buffer_printf(&facts->command, "horse rate %s", buffer_text(&facts->label));
    facts->reason = why_not_swept(&rules->dice, &entry.board);
    if (facts->reason) return true;
    widen_option(&sweep_steps_option, entry.board.steps[HALF - 1], &facts->options);
    if (is_id) widen_option(&sweeps_option, rules->scratches, &facts->options);
    if (by_cards) buffer_add_text(&facts->options, " --scratch-by dice,cards");
    return true;
}

static const Start starts[] = {
    {"The fairest boards", "query horse_boards --where \"scratches = 4\" --rank-by l2 --columns "
                           "label,min_win,max_win,l2,expected_rolls"},
    {"Each horse's chance on your board", "horse odds 3,6,8,11,14,17"},
    {"The best boards for each length of race", "query horse_frontier --where \"scratches = 4\""},
    {0},
};

const Family horse_family = {
    .name = "horse",
    .summary = "Boards for the two-dice horse race, rated for fairness",
    .definition = "Horses 2 to 12 each have a lane. Two dice are rolled and the horse with that "
                  "total moves one step; the first to make its lane's number of steps wins. Before "
                  "the race some horses are scratched, usually four, and their rolls move nothing. "
                  "A board counts steps to win, one more than the holes between start and finish. "
                  "Six numbers, for lanes 2 to 7, stand for a symmetric board.",
    .checked_against =
        "Every board integrated again by another rule, and exact fractions for the top of each "
        "ranking and a sample, to 1e-13; every board's measures, ranks and place on the frontier "
        "worked out again; the sets of scratches by inclusion and exclusion.",
    .version = 3,
    .options = OPTIONS(&sweep_steps_option, &sweeps_option, &sweep_rules_option),
    .mentions = (const Mention[]){{"board_", "horse_boards", "label"},
                                  {"board_", "horse_boards", "id"},
                                  {0}},
    .links = links,
    .gaps = (const Gap[]){{"horse_comparison", "--scratches with both 0 and 4"}, {0}},
    .stored_orders = stored_orders,
    .starts = starts,
    .emblem = "draw board 4,6,8,10,12,13",
    .tools = horse_tools,
    .read_label = read_label,
    .sketch = sketch_odds,
    .plan = plan_boards,
    .generate = generate_boards,
    .verify = horse_verify,
};
