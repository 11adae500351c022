#include "ludex/dice/family.h"

static const NextStep die_steps[] = {
    {.text = "Print it at your size", .to.command = "draw"},
    {0},
};

static const NextStep count_steps[] = {
    {.text = "The count", .to.command = "dice count"},
    {.text = "The working", .to.command = "dice working"},
    {0},
};

static const PageGuide pages[] = {
    {.name = "die_", .steps = die_steps},

    {.name = "dice identify",
     .task = "Name your die and judge its balance",
     .fields = "solid style",
     .columns = "label imbalance corner_spread handedness",
     .object = "label",
     .picture.command = "draw",
     .picture_source = IN_EVERY_ROW,
     .steps = STEPS(
         {.text = "Find the best-balanced", .to.command = "dice design", .option = "solid"},
         {.text = "See the order of the faces", .to = EXAMPLE("draw dice", SWITCH("diagram"))})},
    {.name = "dice design",
     .task = "Number a die evenly",
     .fields = "solid by",
     .columns = "label imbalance corner_spread",
     .object = "label",
     .picture.command = "draw",
     .picture_source = IN_FIRST_ROW,
     .steps = die_steps,
     .steps_source = IN_FIRST_ROW,
     .needs_no_example = true},
    {.name = "dice count",
     .task = "Count the different dice",
     .fields = "solid style colors",
     .columns = "classes mirror_classes",
     .picture.command = "draw dice",
     .steps = count_steps},
    {.name = "dice working",
     .task = "Work through Burnside's lemma",
     .fields = "solid style colors",
     .picture.command = "draw dice",
     .steps = count_steps},
    {.name = "draw dice",
     .task = "Print all the dice of a kind, or a worksheet",
     .fields = "solid style colors worksheet diagram"},

    {.name = "dice_markings", .object = "label"},
    {0},
};

const Guide dice_guide = {
    .keywords = "die d4 d6 d8 d10 d12 d20 faces polyhedral",
    .pages = pages,
};
