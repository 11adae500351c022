#include "ludex/dobble/family.h"

static const NextStep checked_steps[] = {
    {.text = "Print it", .to.command = "draw deck"},
    {.text = "Find its missing cards", .to.command = "dobble complete"},
    {.text = "See which cards clash", .to.command = "dobble clashes", .if_no = true},
    {0},
};

static const PageGuide pages[] = {
    {.name = "deck_",
     .steps = STEPS({.text = "Choose the cards' size, shape and backs", .to.command = "draw deck"},
                    {.text = "Make one with your own words",
                     .to.command = "dobble deck",
                     .option = "per-card"})},

    {.name = "dobble deck",
     .task = "Make cards from your own words",
     .fields = "per-card cards",
     .picture.command = "draw deck",
     .picture_leads = true},
    {.name = "draw deck",
     .task = "Print cards in your size and shape",
     .fields = "per-card shape card-size backs"},
    {.name = "dobble options",
     .task = "See what your pictures would allow",
     .fields = "symbols",
     .steps = STEPS({.text = "Make a deck", .to.command = "dobble deck"})},
    {.name = "dobble check", .task = "Check a deck for mistakes", .steps = checked_steps},
    {.name = "dobble clashes", .task = "Find the cards that clash"},
    {.name = "dobble complete", .task = "Find the cards that a deck is missing"},
    {.name = "dobble match", .task = "Find the symbol that two cards share", .columns = "symbol"},

    {.name = "dobble_decks",
     .columns = "label per_card cards",
     .object = "label",
     .picture = EXAMPLE("draw plot", FLAG("x", "per_card"), FLAG("y", "cards"))},
    {.name = "dobble_best",
     .picture = EXAMPLE("draw plot", FLAG("x", "symbols"), FLAG("y", "cards"),
                        FLAG("series", "per_card"))},
    {0},
};

const Guide dobble_guide = {
    .keywords = "spot it! deck cards matching game projective plane",
    .pages = pages,
    .named = "dobble_decks",
};
