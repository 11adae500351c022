#include "ludex/horse/family.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/horse/entry.h"
#include "ludex/horse/race.h"
#include "ludex/horse/sweep.h"
#include "ludex/horse/verify.h"

static bool plan_boards(const Arguments *arguments, Plan *plan, Error *error) {
    enum { BYTES_PER_ROW = 320, SORTING_BYTES = 96 };
    const Sweeps sweeps = sweeps_chosen(arguments);
    const size_t boards = sweep_size(sweeps.max_steps);
    plan->bytes = (double)boards * sweeps.count * BYTES_PER_ROW;
    plan->memory = (double)boards * (sizeof(RatedBoard) + SORTING_BYTES);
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

/* `unscratched` is the place of the same board with no scratches. `id` is only room to write in. */
static bool store_board(const Rules *rules, const RatedBoard *rated, Cell unscratched, Buffer *id,
                        Store *store, Error *error) {
    int half[HALF];
    for (int i = 0; i < HALF; i++) half[i] = rated->steps[i];
    const Board board = board_from_half(&rules->dice, half);
    id->length = 0;
    board_label(&rules->dice, &board, id);
    const size_t label_length = id->length;
    add_rules(rules, id);
    if (!buffer_check(id, error)) return false;
    const double *win = rated->win;
    return STORE_ROW(
        store, "horse_board_rows", error, {"id", cell_buffer(id)},
        {"label", cell_span((Span){buffer_text(id), label_length})},
        {"scratches", cell_integer(rules->scratches)},
        {"scratch_by", cell_text(scratch_by_name(rules->scratch_by))},
        {"steps_2", cell_integer(half[0])}, {"steps_3", cell_integer(half[1])},
        {"steps_4", cell_integer(half[2])}, {"steps_5", cell_integer(half[3])},
        {"steps_6", cell_integer(half[4])}, {"steps_7", cell_integer(half[5])},
        {"win_2", cell_real(win[0])}, {"win_3", cell_real(win[1])}, {"win_4", cell_real(win[2])},
        {"win_5", cell_real(win[3])}, {"win_6", cell_real(win[4])}, {"win_7", cell_real(win[5])},
        {"l1", cell_real(rated->unfairness[MEASURE_L1])},
        {"l2", cell_real(rated->unfairness[MEASURE_L2])},
        {"kl", cell_real(rated->unfairness[MEASURE_KL])},
        {"rank_l1", cell_integer(rated->rank[MEASURE_L1])},
        {"rank_l2", cell_integer(rated->rank[MEASURE_L2])},
        {"rank_kl", cell_integer(rated->rank[MEASURE_KL])},
        {"expected_moves", cell_real(rated->expected_moves)},
        {"expected_rolls", cell_real(rated->expected_rolls)},
        {"on_frontier", cell_integer(rated->on_frontier)}, {"unscratched", unscratched});
}

typedef struct {
    const char *name;
    int half[HALF];
    const char *note;
} NamedBoard;

static const NamedBoard named_boards[] = {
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

static bool store_named(const Rules *rules, const NamedBoard *named, Store *store, Error *error) {
    const Board board = board_from_half(&rules->dice, named->half);
    AUTO(buffer_free) Buffer label = {0};
    board_label(&rules->dice, &board, &label);
    Odds odds;
    if (!buffer_check(&label, error) || !board_odds(rules, &board, &odds, error)) return false;
    return STORE_ROW(store, "horse_named_board_rows", error, {"name", cell_text(named->name)},
                     {"label", cell_buffer(&label)}, {"scratches", cell_integer(rules->scratches)},
                     {"scratch_by", cell_text(scratch_by_name(rules->scratch_by))},
                     {"total_steps", cell_integer(board_total_steps(&rules->dice, &board))},
                     {"min_win", cell_real(extreme_win(fmin, odds.win, HORSES))},
                     {"max_win", cell_real(extreme_win(fmax, odds.win, HORSES))},
                     {"l1", cell_real(unfairness(MEASURE_L1, odds.win, HORSES))},
                     {"l2", cell_real(unfairness(MEASURE_L2, odds.win, HORSES))},
                     {"kl", cell_real(unfairness(MEASURE_KL, odds.win, HORSES))},
                     {"expected_moves", cell_real(odds.expected_moves)},
                     {"expected_rolls", cell_real(odds.expected_rolls)},
                     {"note", cell_text(named->note)});
}

/* Stores all that there is under the rules of one sweep. */
static bool store_sweep(Context *context, const Sweeps *sweeps, int sweep, const RatedBoard *boards,
                        Store *store, Error *error) {
    enum { BOARDS_PER_REPORT = 4096 };
    const Rules *rules = &sweeps->rules[sweep];
    const int64_t count = (int64_t)sweep_size(sweeps->max_steps);
    if (!STORE_ROW(store, "horse_rule_rows", error, {"scratches", cell_integer(rules->scratches)},
                   {"scratch_by", cell_text(scratch_by_name(rules->scratch_by))}))
        return false;
    /* The sweeps with no scratches, if there are any, are the first that were stored. */
    const bool has_unscratched = rules->scratches > 0 && sweeps->rules[0].scratches == 0;
    const int64_t first_place =
        sweeps->both_ways && rules->scratch_by == SCRATCH_BY_CARDS ? count + 1 : 1;
    AUTO(buffer_free) Buffer id = {0};
    for (int64_t i = 0; i < count; i++) {
        const Cell unscratched = has_unscratched ? cell_integer(first_place + i) : cell_null();
        if (!store_board(rules, &boards[i], unscratched, &id, store, error)) return false;
        if (i % BOARDS_PER_REPORT != 0) continue;
        if (!context_progress(context, "storing boards", (double)i / (double)count, error))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(named_boards); i++)
        if (!store_named(rules, &named_boards[i], store, error)) return false;
    return store_scratch_sets(rules, store, error);
}

static bool generate_boards(Context *context, const Arguments *arguments, Store *store,
                            Error *error) {
    const Sweeps sweeps = sweeps_chosen(arguments);
    const size_t count = sweep_size(sweeps.max_steps);
    for (int horse = 2; horse <= 12; horse++)
        if (!STORE_ROW(store, "horse_number_rows", error, {"horse", cell_integer(horse)}))
            return false;
    AUTO(free_pointer) RatedBoard *boards = allocate(count, sizeof(RatedBoard), error);
    if (!boards) return false;
    for (int i = 0; i < sweeps.count; i++) {
        if (!sweep_rate(context, &sweeps.rules[i], sweeps.max_steps, boards, error)) return false;
        if (!sweep_rank(context, boards, count, error)) return false;
        if (!store_sweep(context, &sweeps, i, boards, store, error)) return false;
    }
    return true;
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

static const char more_boards[] =
    "'ludex generate horse' stores more with --max-steps, --scratches or --scratch-by, and 'ludex "
    "horse rate' takes any board";

static const Gap gaps[] = {
    {"horse_comparison", more_boards, "--scratches with both 0 and 4"},
    {.views = "horse_boards horse_lanes horse_frontier horse_named_boards horse_scratch_sets",
     .more = more_boards},
    {0},
};

static const StoredOrder stored_orders[] = {
    {"horse_boards", "horse_board_rows", "scratches, scratch_by DESC, label"},
    {"horse_lanes", "horse_board_rows", "scratches, scratch_by DESC, label, horse"},
    {"horse_comparison", "horse_board_rows", "scratch_by DESC, label"},
    {0},
};

static bool read_label(const char *text, LabelFacts *facts, Error *error) {
    Entry entry;
    if (!entry_parse(&(Arguments){0}, text, &entry, error)) return false;
    const Rules *rules = &entry.rules;
    const bool is_id = strstr(text, "_k") != NULL;
    const bool by_cards = rules->scratch_by == SCRATCH_BY_CARDS;
    board_label(&rules->dice, &entry.board, &facts->label);
    if (is_id) add_rules(rules, &facts->label);
    facts->tool = "horse rate";
    facts->reason = why_not_swept(&rules->dice, &entry.board);
    if (facts->reason) return true;
    widen_option(&sweep_steps_option, entry.board.steps[HALF - 1], &facts->options);
    if (is_id) widen_option(&sweeps_option, rules->scratches, &facts->options);
    if (by_cards) buffer_add_text(&facts->options, " --scratch-by dice,cards");
    return true;
}

static const Start starts[] = {
    {"The fairest boards",
     EXAMPLE("query", WORD("horse_boards"), WHERE("scratches", "4"), FLAG("rank-by", "l2"))},
    {"A fair board for your plank", {.command = "horse design"}},
    {"Each horse's chance on your board", {.command = "horse odds"}},
    {"The best boards for each length of race",
     EXAMPLE("query", WORD("horse_frontier"), WHERE("scratches", "4"))},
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
    .version = 4,
    .options = OPTIONS(&sweep_steps_option, &sweeps_option, &sweep_rules_option),
    .things = "race boards",
    .usual_label = "board_03_06_08_11_14_17",
    .label_columns = "label",
    .placeholders = "BOARD",
    .mentions = (const Mention[]){{"board_", "horse_boards", "label"},
                                  {"board_", "horse_boards", "id"},
                                  {0}},
    .links = links,
    .gaps = gaps,
    .stored_orders = stored_orders,
    .starts = starts,
    .emblem = EXAMPLE("draw board", WORD("4,6,8,10,12,13")),
    .tools = horse_tools,
    .guide = &horse_guide,
    .read_label = read_label,
    .sketch = sketch_odds,
    .plan = plan_boards,
    .generate = generate_boards,
    .verify = horse_verify,
};
