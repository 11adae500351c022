#include "ludex/horse/entry.h"
#include "ludex/horse/family.h"

static const NextStep board_steps[] = {
    {.text = "Make a drilling template to your size", .to.command = "draw board"},
    {.text = "Each horse's chance", .to.command = "horse odds"},
    {.text = "What a card is worth", .to.command = "horse stakes"},
    {.text = "Holes for a CNC program", .to.command = "horse holes"},
    {0},
};

static const char measures[] = "name label l2 min_win max_win expected_rolls scratches scratch_by";
static const char lengths[] = "length width drill scratches";

#define FAIRNESS_BY_LENGTH                                                                         \
    EXAMPLE("draw plot", FLAG("x", "expected_rolls"), FLAG("y", "l2"), FLAG("series", "scratches"))

static const PageGuide pages[] = {
    {.name = "board_",
     .picture.command = "draw odds",
     .printer = "draw board",
     .steps = board_steps},

    {.name = "horse design",
     .task = "Find a fair board for your plank",
     .fields = "length pitch minutes scratches",
     .columns = measures,
     .object = "label",
     .picture.command = "draw odds",
     .picture_source = IN_FIRST_ROW,
     .steps = board_steps,
     .steps_source = IN_FIRST_ROW,
     .needs_no_example = true},
    {.name = "horse odds",
     .task = "See each horse's chance on your board",
     .fields = "holes scratches scratched",
     .picture.command = "draw odds",
     .steps = board_steps},
    {.name = "horse rate",
     .task = "Compare boards for fairness and length",
     .fields = "holes scratches",
     .columns = measures,
     .object = "label",
     .picture.command = "draw odds",
     .steps = board_steps,
     .steps_source = IN_FIRST_ROW},
    {.name = "draw board",
     .task = "Print a drilling template",
     .fields = lengths,
     .steps = board_steps},
    {.name = "horse holes",
     .task = "List a board's holes for a CNC program",
     .fields = lengths,
     .picture.command = "draw board",
     .steps = board_steps},
    {.name = "horse stakes",
     .task = "See what a card is worth in chips",
     .fields = "scratches fees repeats-pay",
     .columns = "horse worth",
     .steps = board_steps},
    {.name = "horse simulate",
     .task = "Play many races",
     .fields = "games scratches",
     .columns = "horse win simulated",
     .steps = board_steps},
    {.name = "horse exact",
     .task = "Get the chances as exact fractions",
     .fields = "scratches",
     .picture.command = "draw odds",
     .steps = board_steps},
    {.name = "draw odds", .task = "Chart the odds of several boards", .fields = "scratches"},

    {.name = "horse_boards", .columns = measures, .object = "label", .picture = FAIRNESS_BY_LENGTH},
    {.name = "horse_frontier",
     .columns = measures,
     .object = "label",
     .picture = FAIRNESS_BY_LENGTH},
    {.name = "horse_named_boards",
     .columns = measures,
     .object = "label",
     .picture = FAIRNESS_BY_LENGTH},
    {.name = "horse_comparison",
     .columns = "label l2_k0 l2_k4 rank_l2_k0 rank_l2_k4",
     .picture = EXAMPLE("draw plot", FLAG("x", "l2_k0"), FLAG("y", "l2_k4"))},
    {.name = "horse_lanes",
     .columns = "label horse win steps",
     .picture = EXAMPLE("draw plot", FLAG("x", "horse"), FLAG("y", "win"))},
    {.name = "horse_scratch_sets", .columns = "horses chance"},
    {0},
};

const Guide horse_guide = {
    .keywords = "horse race racing game derby plank lanes",
    .pages = pages,
    .rules = OPTIONS(&scratches_option, &scratch_by_option),
    .identifier = "horse rate",
    .named = "horse_named_boards",
};
