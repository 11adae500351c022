#include "ludex/base/memory.h"
#include "ludex/base/random.h"
#include "ludex/dobble/make.h"

/* Every card's symbols have the same total use, so it is the rarest that must decide. */
static double rarity(int uses) { return uses > 0 ? 1 / pow(uses, 4) : 0; }

/* Drops the card that is worth least, again and again, leaving its worth infinite. Returns how
 * uneven the rest are. */
static double drop_cards(const Pile *pile, int cards, Random *random, int *uses, double *worth) {
    for (int symbol = 0; symbol < pile->symbols; symbol++) uses[symbol] = pile_uses(pile, symbol);
    for (int card = 0; card < pile->cards; card++) {
        worth[card] = 0;
        for (int i = 0; i < pile_size(pile, card); i++)
            worth[card] += rarity(uses[pile_card(pile, card)[i]]);
        worth[card] *= 1 + 1e-12 * random_below(random, 1000); /* breaks ties */
    }
    double unevenness = 0;
    for (int left = pile->cards; left > cards; left--) {
        int least = 0;
        for (int card = 1; card < pile->cards; card++)
            if (worth[card] < worth[least]) least = card;
        unevenness += worth[least];
        worth[least] = INFINITY;
        for (const int *symbol = pile_card(pile, least); symbol < pile_card(pile, least + 1);
             symbol++) {
            const double gain = rarity(uses[*symbol] - 1) - rarity(uses[*symbol]);
            uses[*symbol]--;
            for (const int *card = pile_holders(pile, *symbol);
                 card < pile_holders(pile, *symbol + 1); card++)
                worth[*card] += gain;
        }
    }
    return unevenness;
}

bool deck_trim(Deck *deck, int cards, Error *error) {
    const size_t size = (size_t)deck->cards;
    Pile pile = {0};
    int *uses = allocate((size_t)deck->symbols, sizeof(int), error);
    double *worth =
        uses && pile_of_deck(&pile, deck, error) ? allocate(2 * size, sizeof(double), error) : NULL;
    const bool ok = worth != NULL;
    Random random = random_start(0, 0);
    double least = INFINITY;
    for (int tries = 1 + 2000 / deck->cards; ok && tries > 0; tries--) {
        const double unevenness = drop_cards(&pile, cards, &random, uses, worth + size);
        if (unevenness < least) memcpy(worth, worth + size, size * sizeof(double));
        least = fmin(least, unevenness);
    }
    for (int card = 0, kept = 0; ok && card < deck->cards; card++)
        if (isfinite(worth[card]))
            memmove(deck_card(deck, kept++), deck_card(deck, card),
                    (size_t)deck->per_card * sizeof(int));
    if (ok) deck->cards = cards;
    pile_free(&pile);
    free(uses);
    free(worth);
    return ok;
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
