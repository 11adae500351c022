#include "ludex/dobble/arrange.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/base/random.h"

#include <math.h>

/* Any two cards share one symbol, so the uses have the same mean and variance whichever cards are
 * kept. It is their fourth powers that tell a few very common or very rare symbols. */
typedef struct {
    const Deck *deck;
    int *uses;
    double mean;
} Spread;

/* Puts a card in, or with -1 takes it out. Returns how much less even that makes the uses. */
static double count_card(const Spread *spread, int card, int change) {
    double rise = 0;
    for (int i = 0; i < spread->deck->per_card; i++) {
        int *uses = &spread->uses[deck_card(spread->deck, card)[i]];
        const double before = *uses - spread->mean, after = before + change;
        rise += after * after * after * after - before * before * before * before;
        *uses += change;
    }
    return rise;
}

/* Swaps kept cards, the first in `order`, with others. Early on it lets a swap do a little harm. */
static void even_out(const Spread *spread, int *order, int kept, Random *random) {
    enum { SLOTS_TRIED = 2000000 };
    const int swaps = SLOTS_TRIED / spread->deck->per_card, others = spread->deck->cards - kept;
    for (int left = swaps; others > 0 && left > 0; left--) {
        int *out = &order[random_below(random, kept)];
        int *in = &order[kept + random_below(random, others)];
        double rise = count_card(spread, *out, -1);
        rise += count_card(spread, *in, 1);
        /* The harm allowed falls to nothing by half-way. */
        const double allowed = fmax(0, 2.0 * left / swaps - 1) * 4 * spread->deck->per_card;
        if (rise <= 1e-9 + allowed) {
            const int card = *out;
            *out = *in;
            *in = card;
        } else {
            count_card(spread, *in, -1);
            count_card(spread, *out, 1);
        }
    }
}

bool deck_trim(Deck *deck, int cards, Error *error) {
    int *order = allocate((size_t)deck->cards + (size_t)deck->symbols, sizeof(int), error);
    if (!order) return false;
    const Spread spread = {deck, order + deck->cards,
                           (double)cards * deck->per_card / deck->symbols};
    Random random = random_start(0, 0);
    random_order(&random, order, deck->cards);
    for (int i = 0; i < cards; i++) count_card(&spread, order[i], 1);
    even_out(&spread, order, cards, &random);
    qsort(order, (size_t)cards, sizeof(int), compare_ints);
    for (int i = 0; i < cards; i++)
        memmove(deck_card(deck, i), deck_card(deck, order[i]),
                (size_t)deck->per_card * sizeof(int));
    deck->cards = cards;
    free(order);
    return true;
}

bool deck_shuffle(Deck *deck, int symbols, uint64_t seed, Error *error) {
    Deck shuffled = {0};
    int *new_symbol = allocate((size_t)symbols + (size_t)deck->cards, sizeof(int), error);
    const bool ok = new_symbol && deck_init(&shuffled, deck->cards, deck->per_card, symbols, error);
    if (ok) {
        Random random = random_start(seed, 0);
        int *new_card = new_symbol + symbols, new_slot[MAX_PER_CARD];
        random_order(&random, new_symbol, symbols);
        random_order(&random, new_card, deck->cards);
        for (int card = 0; card < deck->cards; card++) {
            random_order(&random, new_slot, deck->per_card);
            for (int i = 0; i < deck->per_card; i++)
                deck_card(&shuffled, new_card[card])[new_slot[i]] =
                    new_symbol[deck_card(deck, card)[i]];
        }
        deck_free(deck);
        *deck = shuffled;
    }
    free(new_symbol);
    return ok;
}
