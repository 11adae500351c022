#include "ludex/dobble/family.h"

#include "ludex/dobble/deck_file.h"
#include "ludex/dobble/generate.h"
#include "ludex/dobble/verify.h"

static const Link links[] = {
    {"dobble_decks", "plane_order", "dobble_orders", "plane_order"},
    {"dobble_cards", "deck", "dobble_decks", "label"},
    {"dobble_symbols", "deck", "dobble_decks", "label"},
    {"dobble_symbols", "deck", "dobble_cards", "deck"},
    {"dobble_symbols", "card", "dobble_cards", "card"},
    {"dobble_best", "per_card", "dobble_orders", "per_card"},
    {0},
};

static const Gap gaps[] = {
    {.views = "dobble_decks dobble_cards dobble_symbols",
     .more = "'ludex generate dobble --max-order Q' stores larger decks, and 'ludex dobble deck' "
             "makes one"},
    {.views = "dobble_best dobble_orders",
     .more = "The orders listed stop at 64; 'ludex dobble options --symbols N' gives the best "
             "decks known for other sizes"},
    {0},
};

static bool read_label(const char *text, LabelFacts *facts, Error *error) {
    int order = 0;
    PlaneKind kind = PLANE_KINDS;
    if (!deck_label_parse(text, &order, &kind, error)) return false;
    buffer_add_text(&facts->label, plane_label(order, kind).text);
    widen_option(&max_order_option, order, &facts->options);
    facts->tool = "dobble check";
    return true;
}

static const Start starts[] = {
    {"The usual deck, with eight symbols a card", EXAMPLE("show", WORD("deck_007"))},
    {"Make cards from your own words", {.command = "dobble deck"}},
    {"What 40 pictures would allow", EXAMPLE("dobble options", FLAG("symbols", "40"))},
    {0},
};

const Family dobble_family = {
    .name = "dobble",
    .summary = "Decks in which any two cards share exactly one symbol",
    .definition =
        "Every card has the same number of symbols, and any two cards share exactly one. "
        "A full deck is a projective plane of order q: q^2 + q + 1 cards and symbols, and "
        "q + 1 symbols on a card. Over the field GF(q), symbols are the 1-dimensional "
        "subspaces of GF(q)^3 and cards the 2-dimensional ones.",
    .checked_against =
        "Every pair of cards; each symbol's vector against its card's basis, by "
        "long multiplication; the orders by Fermat's theorem on sums of two squares.",
    .version = 3,
    .options = OPTIONS(&max_order_option),
    .things = "decks",
    .usual_label = "deck_007",
    .label_columns = "deck",
    .placeholders = "DECK",
    .mentions = (const Mention[]){{"deck_", "dobble_decks", "label"}, {0}},
    .links = links,
    .gaps = gaps,
    .starts = starts,
    .emblem = EXAMPLE("draw deck", FLAG("per-card", "6"), FLAG("cards", "2")),
    .tools = dobble_tools,
    .guide = &dobble_guide,
    .read_label = read_label,
    .plan = plan_decks,
    .generate = generate_decks,
    .verify = dobble_verify,
};
