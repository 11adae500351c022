/* `ludex horse ...`: from arguments to the methods, and from their results to rows. */
#include "ludex/base/number.h"
#include "ludex/horse/design.h"
#include "ludex/horse/entry.h"
#include "ludex/horse/exact.h"
#include "ludex/horse/family.h"
#include "ludex/horse/race.h"
#include "ludex/horse/rater.h"
#include "ludex/horse/simulate.h"
#include "ludex/horse/template.h"
#include "ludex/rows/big.h"

#define HORSE_COLUMNS                                                                              \
    {"horse", CELL_INTEGER, "The total that moves it"},                                            \
        {"steps", CELL_INTEGER, "The steps that it needs to win"}, {                               \
        "win", CELL_REAL, "The chance that it wins"                                                \
    }

#define HORSE_CELLS(entry, odds, lane)                                                             \
    cell_integer((entry).rules.dice.count + (lane)), cell_integer((entry).board.steps[lane]),      \
        cell_real((odds).win[lane])

static const Column odds_columns[] = {HORSE_COLUMNS};

static bool run_odds(ToolCall *call, Error *error) {
    Entry entry;
    Odds odds;
    if (!entry_single(call, &entry, error)) return false;
    if (!board_odds(&entry.rules, &entry.board, &odds, error)) return false;
    for (int lane = 0; lane < entry.rules.dice.horses; lane++)
        if (!SINK_ROW(call->rows, error, HORSE_CELLS(entry, odds, lane))) return false;
    return true;
}

static const Tool odds_tool = {
    .usage = {.name = "horse odds",
              .words = "BOARD",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Give each horse's chance of winning on a board.",
              .details = BOARD_DETAILS
              "\nFor the odds in mid-race, give the steps still to go as the board, and name the "
              "horses that are out with --scratched.",
              .example =
                  EXAMPLE("horse odds", WORD("3,6,8,11,14,17"), FLAG("scratched", "4,6,7,10")),
              .options = OPTIONS(RULE_OPTIONS, &holes_option, &scratched_option)},
    TOOL_COLUMNS(odds_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_odds,
};

static const Column exact_columns[] = {
    HORSE_COLUMNS,
    {"numerator", CELL_NULL,
     "The chance in lowest terms is this over the denominator; text past 64 bits"},
    {"denominator", CELL_NULL, "Likewise"},
};

static bool run_exact(ToolCall *call, Error *error) {
    Entry entry;
    if (!entry_single(call, &entry, error)) return false;
    const double work = exact_work(&entry.rules, &entry.board);
    if (work > EXACT_BUDGET)
        return FAIL(
            error,
            "exact fractions for this board and these scratches would take %.2g times the limit, "
            "which is about half a minute; 'ludex horse odds' is right to 12 decimal places",
            work / EXACT_BUDGET);
    AUTO(exact_clear) ExactOdds exact;
    exact_init(&exact);
    if (!exact_odds(call->context, &entry.rules, &entry.board, &exact, error)) return false;
    const Odds odds = exact_rounded(&exact);
    AUTO(buffer_free) Buffer above = {0}, below = {0};
    for (int lane = 0; lane < entry.rules.dice.horses; lane++)
        if (!SINK_ROW(call->rows, error, HORSE_CELLS(entry, odds, lane),
                      cell_big(mpq_numref(exact.win[lane]), &above),
                      cell_big(mpq_denref(exact.win[lane]), &below)))
            return false;
    return buffer_check(&above, error) && buffer_check(&below, error);
}

static const Tool exact_tool = {
    .usage = {.name = "horse exact",
              .words = "BOARD",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Give those chances as exact fractions.",
              .details = BOARD_DETAILS
              "\nIt refuses at once a board that would take more than about half a minute.",
              .example = EXAMPLE("horse exact", WORD("1,1,1,1,1,2"), FLAG("scratches", "0")),
              .options = OPTIONS(RULE_OPTIONS, &holes_option, &scratched_option)},
    TOOL_COLUMNS(exact_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_exact,
};

static const Tool rate_tool = {
    .usage = {.name = "horse rate",
              .words = "BOARD...|FILE",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Rate boards for fairness and length.",
              .details =
                  BOARD_DETAILS " A file has a board on each row, with perhaps a name beside it.",
              .example = EXAMPLE("horse rate", WORD("3,6,8,11,14,17"), WORD("4,6,8,10,12,14"),
                                 FLAG("columns", "label,l2,median_rolls")),
              .options = OPTIONS(RULE_OPTIONS, &holes_option)},
    TOOL_COLUMNS_AND_EXTRAS(rating_columns, 1),
    .column_options = OPTIONS(RULE_OPTIONS),
    .sql_words = 1,
    .reads_files = true,
    .run = rate_entries,
};

static const Option max_steps_option = {
    .name = "max-steps",
    .label = "Longest lane",
    .kind = OPTION_INTEGER,
    .value = "N",
    .preset = "30",
    .least = 1,
    .most = MAX_STEPS,
    .help = "the longest lane, in steps to win, or in holes with --holes"};
static const Option max_rolls_option = {.name = "max-rolls",
                                        .label = "Most rolls a race",
                                        .kind = OPTION_REAL,
                                        .value = "R",
                                        .most = INT64_MAX,
                                        .help = "the most rolls that a race may take on average"};
static const Option max_total_option = {.name = "max-total-steps",
                                        .label = "Most steps in all",
                                        .kind = OPTION_INTEGER,
                                        .value = "T",
                                        .most = 1000000,
                                        .help = "the most steps in all the lanes together"};
static const Option by_option = {.name = "by",
                                 .label = "Measure",
                                 .kind = OPTION_CHOICE,
                                 .value = MEASURE_NAMES,
                                 .preset = "l2",
                                 .help = "the measure of unfairness"};
static const Option top_option = {.name = "top",
                                  .label = "How many",
                                  .kind = OPTION_INTEGER,
                                  .value = "N",
                                  .preset = "10",
                                  .least = 1,
                                  .most = 10000,
                                  .help = "how many boards to give"};

static const Option minutes_option = {.name = "minutes",
                                      .label = "Minutes a race",
                                      .kind = OPTION_REAL,
                                      .value = "M",
                                      .most = 1000000,
                                      .help = "the most minutes that a race may take on average"};
static const Option roll_time_option = {.name = "seconds-per-roll",
                                        .kind = OPTION_REAL,
                                        .value = "S",
                                        .preset = "10",
                                        .least = 1,
                                        .most = 3600,
                                        .help = "with --minutes, how long a roll takes"};

static bool limit_by_length(const ToolCall *call, Brief *brief, Error *error) {
    const Arguments *arguments = call->arguments;
    if (!option_given(arguments, &length_option)) {
        tool_note_unused(call, &pitch_option, "--length");
        tool_note_unused(call, &drill_option, "--length");
        return true;
    }
    Plank plank;
    if (!plank_measure(arguments, true, &brief->rules, &plank, error)) return false;
    if (!option_given(arguments, &max_steps_option)) brief->max_steps = MAX_STEPS;
    if (plank.steps < brief->max_steps) brief->max_steps = plank.steps;
    context_note(
        call->context, "%s has room for lanes of %d step%s, with holes %.4gmm apart or more%s",
        option_text(arguments, &length_option), plank.steps, plural(plank.steps), plank.closest,
        option_given(arguments, &pitch_option) ? "" : "; --pitch changes that");
    if (plank.steps > MAX_STEPS)
        context_note(call->context, "no lane may have more than %d steps", MAX_STEPS);
    return true;
}

static void limit_by_time(const ToolCall *call, Brief *brief) {
    if (!option_given(call->arguments, &minutes_option)) {
        tool_note_unused(call, &roll_time_option, "--minutes");
        return;
    }
    const double minutes = option_real(call->arguments, &minutes_option),
                 seconds = option_real(call->arguments, &roll_time_option),
                 rolls = 60 * minutes / seconds;
    brief->max_rolls = fmin(brief->max_rolls, rolls);
    context_note(call->context, "%g min is time for %g rolls, at %g s a roll", minutes, rolls,
                 seconds);
}

static bool run_design(ToolCall *call, Error *error) {
    static const char cut_short[] =
        "the search took too long and was stopped, so fairer boards than it found may exist; "
        "lower --max-steps or --top, or set --max-rolls";
    const Arguments *arguments = call->arguments;
    Brief brief = {
        .measure = (Measure)option_choice(arguments, &by_option),
        .max_steps = (int)option_integer(arguments, &max_steps_option),
        .max_total_steps = MAX_HORSES * MAX_STEPS,
        .max_rolls = INFINITY,
        .top = (size_t)option_integer(arguments, &top_option),
        .budget = DESIGN_BUDGET,
    };
    if (option_given(arguments, &max_total_option))
        brief.max_total_steps = (int)option_integer(arguments, &max_total_option);
    if (option_given(arguments, &max_rolls_option))
        brief.max_rolls = option_real(arguments, &max_rolls_option);
    if (!rules_parse(arguments, &brief.rules, error)) return false;
    if (option_given(arguments, &holes_option)) {
        if (option_given(arguments, &max_steps_option) && brief.max_steps < MAX_STEPS)
            brief.max_steps++;
        brief.max_total_steps += brief.rules.dice.horses;
    }
    if (!limit_by_length(call, &brief, error)) return false;
    limit_by_time(call, &brief);
    AUTO(designs_free) Designs designs = {0};
    if (!design_boards(call->context, &brief, &designs, error)) return false;
    if (!designs.complete && call->from_sql) return FAIL(error, "%s", cut_short);
    if (!designs.complete) context_note(call->context, "%s", cut_short);
    if (designs.count == 0) {
        context_note(call->context,
                     "nothing fits those limits, not even the board with one step in every lane");
        call->context->answer_is_no = true;
    }
    return rate_designs(call, &brief.rules, &designs, error);
}

static const Tool design_tool = {
    .usage =
        {.name = "horse design",
         .words = "",
         .summary = "Find the fairest boards that fit your plank and your patience.",
         .details =
             "It considers every symmetric board that never shortens towards the middle, and gives "
             "the true optimum among them unless it says that it was cut short.\nWith --length, "
             "the longest lane is what a template can fit there with the same --pitch and --drill.",
         .is_no = "nothing fits",
         .example = EXAMPLE("horse design", FLAG("max-rolls", "45"), FLAG("top", "3"),
                            FLAG("columns", "label,l2,expected_rolls")),
         .options = OPTIONS(&max_steps_option, &max_rolls_option, &max_total_option, &by_option,
                            &top_option, RULE_OPTIONS, &holes_option, &length_option, &pitch_option,
                            &drill_option, &minutes_option, &roll_time_option)},
    .columns = rating_columns,
    .width = RATING_WIDTH,
    .column_options = OPTIONS(RULE_OPTIONS),
    .run = run_design,
};

static const Option games_option = {.name = "games",
                                    .label = "Races",
                                    .kind = OPTION_INTEGER,
                                    .value = "N",
                                    .preset = "100000",
                                    .least = 1,
                                    .most = 1000000000,
                                    .help = "how many races to play"};

static const Column simulate_columns[] = {
    HORSE_COLUMNS,
    {"simulated", CELL_REAL, "The share of the races that it won"},
    {"standard_error", CELL_REAL, "How far that share is expected to stray from win"},
    {"games_won", CELL_INTEGER, "How many races it won"},
};

static bool run_simulate(ToolCall *call, Error *error) {
    const int64_t games = option_integer(call->arguments, &games_option);
    const uint64_t seed = (uint64_t)option_integer(call->arguments, &seed_option);
    Entry entry;
    Odds odds;
    Tally tally;
    if (!entry_single(call, &entry, error)) return false;
    if (!board_odds(&entry.rules, &entry.board, &odds, error)) return false;
    if (!simulate_races(call->context, &entry.rules, &entry.board, games, seed, &tally, error))
        return false;
    for (int lane = 0; lane < entry.rules.dice.horses; lane++)
        if (!SINK_ROW(call->rows, error, HORSE_CELLS(entry, odds, lane),
                      cell_real((double)tally.wins[lane] / (double)games),
                      cell_real(sqrt(odds.win[lane] * (1 - odds.win[lane]) / (double)games)),
                      cell_integer(tally.wins[lane])))
            return false;
    context_note(call->context, "%s race%s took %.2f rolls on average; the computed mean is %.2f",
                 with_commas(games).text, plural(games), (double)tally.rolls / (double)games,
                 odds.expected_rolls);
    return true;
}

static const Tool simulate_tool = {
    .usage = {.name = "horse simulate",
              .words = "BOARD",
              .least_words = 1,
              .most_words = SIZE_MAX,
              .summary = "Play the game with seeded dice, beside the computed chances.",
              .details = BOARD_DETAILS,
              .example = EXAMPLE("horse simulate", WORD("3,6,8,11,14,17"), FLAG("games", "100000"),
                                 FLAG("seed", "7")),
              .options = OPTIONS(&games_option, &seed_option, RULE_OPTIONS, &holes_option,
                                 &scratched_option)},
    TOOL_COLUMNS(simulate_columns),
    .sql_words = 1,
    .reads_files = true,
    .run = run_simulate,
};

const Tool *const horse_tools[] = {
    &odds_tool,     &exact_tool,        &rate_tool,        &design_tool,
    &simulate_tool, &horse_stakes_tool, &horse_holes_tool, NULL};
