/* A typo shows as one card in many bad pairs, all of which one change of symbol would mend. So the
 * card in most bad pairs is blamed, its best change is sought, and the others are then judged
 * without it. */
#include "ludex/dobble/pile.h"

#include "ludex/base/memory.h"
#include "ludex/base/nearest.h"
#include "ludex/base/number.h"

enum {
    MOST_NOTES = 8,
    NO_SYMBOL = -1,
    /* Changes tried on one card. The largest deck needs a sixth of these; but a long list that is
     * read as a few huge cards would need hundreds of millions. */
    MOST_TRIALS = 100000,
};

typedef struct {
    Context *context;
    const Pile *pile;
    int *shared, *bad; /* by card: with the card in hand; its bad pairs, or -1 once it is blamed */
} Inquiry;

typedef struct {
    int wrong, right; /* `wrong` is NO_SYMBOL when a symbol is only missing */
    int left;         /* bad pairs after it */
    size_t distance;
} Mend;

static Span name_of(const Pile *pile, int symbol) { return lexicon_word(&pile->names, symbol); }

/* Makes this the card in hand. Returns its bad pairs with the cards that are not blamed. */
static int compare_with(const Inquiry *inquiry, int card) {
    const Pile *pile = inquiry->pile;
    memset(inquiry->shared, 0, (size_t)pile->cards * sizeof(int));
    pile_count_shared(pile, card, 0, inquiry->shared);
    int bad = 0;
    for (int other = 0; other < pile->cards; other++)
        bad += other != card && inquiry->bad[other] >= 0 && inquiry->shared[other] != 1;
    return bad;
}

/* Puts a symbol on the card or takes it off, and gives the change in bad pairs. */
static int change(const Inquiry *inquiry, int card, int symbol, int by) {
    if (symbol == NO_SYMBOL) return 0;
    int worse = 0;
    for (int i = 0; i < pile_uses(inquiry->pile, symbol); i++) {
        const int other = pile_holders(inquiry->pile, symbol)[i];
        int *shared = &inquiry->shared[other];
        if (other != card && inquiry->bad[other] >= 0)
            worse += (*shared + by != 1) - (*shared != 1);
        *shared += by;
    }
    return worse;
}

static Mend best_mend(const Inquiry *inquiry, int card, int bad, bool is_short) {
    const Pile *pile = inquiry->pile;
    Mend best = {NO_SYMBOL, NO_SYMBOL, bad, 0};
    const int slots = is_short ? 1 : pile_size(pile, card);
    for (int slot = 0, trials = 0; slot < slots && trials < MOST_TRIALS; slot++) {
        Error interrupted; /* pile_explain reports it */
        if (!context_continue(inquiry->context, &interrupted))
            return (Mend){NO_SYMBOL, NO_SYMBOL, bad, 0};
        const int wrong = is_short ? NO_SYMBOL : pile_card(pile, card)[slot],
                  without = bad + change(inquiry, card, wrong, -1);
        int missed = 0; /* the right symbol is on any card that it now misses */
        while (missed < pile->cards &&
               (missed == card || inquiry->bad[missed] < 0 || inquiry->shared[missed] != 0))
            missed++;
        for (int i = 0; missed < pile->cards && i < pile_size(pile, missed); i++, trials++) {
            const int right = pile_card(pile, missed)[i],
                      left = without + change(inquiry, card, right, 1);
            const size_t distance =
                is_short ? 0 : edit_distance(name_of(pile, wrong), name_of(pile, right));
            change(inquiry, card, right, -1);
            if (left < best.left || (left == best.left && distance < best.distance))
                best = (Mend){wrong, right, left, distance};
        }
        change(inquiry, card, wrong, 1);
    }
    return best;
}

/* The card in most bad pairs; of equals, the one with a symbol that no other card has. */
static int likeliest_culprit(const Inquiry *inquiry) {
    const Pile *pile = inquiry->pile;
    int culprit = 0, best = 0;
    for (int card = 0; card < pile->cards; card++) {
        bool lone = false;
        for (int i = 0; inquiry->bad[card] > 0 && i < pile_size(pile, card); i++)
            lone |= pile_uses(pile, pile_card(pile, card)[i]) == 1;
        if (2 * inquiry->bad[card] + lone <= best) continue;
        best = 2 * inquiry->bad[card] + lone;
        culprit = card;
    }
    return culprit;
}

static void note_typos(const Inquiry *inquiry, int per_card) {
    Context *context = inquiry->context;
    const Pile *pile = inquiry->pile;
    for (int tries = 0; tries < MOST_NOTES; tries++) {
        const int card = likeliest_culprit(inquiry), number = pile->card[card].number;
        if (inquiry->bad[card] <= 0) return;
        const int bad = compare_with(inquiry, card);
        const Mend mend = best_mend(inquiry, card, bad, pile_size(pile, card) < per_card);
        /* A slip is one or two wrong letters in a word of four or more. */
        const bool slip = mend.right != NO_SYMBOL && mend.distance > 0 && mend.distance <= 2 &&
                          name_of(pile, mend.right).length > 3;
        if (mend.right != NO_SYMBOL && (mend.left == 0 || slip)) {
            if (mend.wrong == NO_SYMBOL)
                context_note(context, "card %d probably lacks \"%.*s\"", number,
                             SPAN_SHOWN(name_of(pile, mend.right)));
            else
                context_note(context, "likely typo: \"%.*s\" on card %d should be \"%.*s\"",
                             SPAN_SHOWN(name_of(pile, mend.wrong)), number,
                             SPAN_SHOWN(name_of(pile, mend.right)));
        } else if (tries == 0 && bad > 1 && bad == pile->cards - 1) {
            context_note(context, "card %d fits no other card%s", number,
                         card == 0 ? "; if that row is a header, add --header" : "");
        } else if (tries > 1) {
            return; /* the fault is in the design, not in a card or two */
        }
        compare_with(inquiry, card);
        for (int other = 0; other < pile->cards; other++)
            inquiry->bad[other] -= inquiry->bad[other] > 0 && inquiry->shared[other] != 1;
        inquiry->bad[card] = -1;
    }
}

bool pile_explain(Context *context, const Pile *pile, const Verdict *verdict, Error *error) {
    for (int card = 0, notes = 0; card < pile->cards && notes < MOST_NOTES; card++) {
        const PileCard *about = &pile->card[card];
        const int size = pile_size(pile, card) + about->repeats;
        if (size != verdict->per_card)
            context_note(context, "card %d has %d symbol%s, not %d", about->number, size,
                         plural(size), verdict->per_card);
        if (about->repeats > 0)
            context_note(context, "card %d has \"%.*s\" twice", about->number,
                         SPAN_SHOWN(name_of(pile, about->repeated)));
        notes += size != verdict->per_card || about->repeats > 0;
    }
    if (verdict->bad_pairs == 0) return true;
    context_note(
        context,
        "in %s pair%s the cards share no symbol or several; 'ludex dobble clashes' lists them",
        with_commas(verdict->bad_pairs).text, plural(verdict->bad_pairs));
    AUTO(free_pointer) int *counts = allocate(2 * (size_t)pile->cards, sizeof(int), error);
    if (!counts) return false;
    const Inquiry inquiry = {context, pile, .shared = counts, .bad = counts + pile->cards};
    for (int card = 0; card < pile->cards; card++) {
        inquiry.bad[card] = compare_with(&inquiry, card);
        if (!context_progress(context, "looking for typos", (double)card / pile->cards, error))
            return false;
    }
    note_typos(&inquiry, verdict->per_card);
    return context_continue(context, error);
}
