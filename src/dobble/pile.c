#include "ludex/dobble/pile.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"

bool pile_add_card(Pile *pile, const int *symbols, int count, int number, Error *error) {
    if (!grow(&pile->card, &pile->card_room, (size_t)pile->cards + 2, sizeof(PileCard), error))
        return false;
    const int start = pile->card[pile->cards].start;
    if (!grow(&pile->slots, &pile->slot_room, (size_t)start + (size_t)count + 1, sizeof(int),
              error))
        return false;
    for (int i = 0; i < count; i++) {
        pile->slots[start + i] = symbols[i];
        if (symbols[i] >= pile->symbols) pile->symbols = symbols[i] + 1;
    }
    pile->card[pile->cards++].number = number;
    pile->card[pile->cards].start = start + count;
    return true;
}

bool pile_index(Pile *pile, Error *error) {
    free(pile->holder_start);
    const size_t symbols = (size_t)pile->symbols,
                 slots = pile->cards ? (size_t)pile->card[pile->cards].start : 0;
    pile->holder_start = allocate(2 * symbols + 1 + slots, sizeof(int), error);
    if (!pile->holder_start) return false;
    /* For each symbol: first one more than its latest card, then its next place in `holders`. */
    int *next = pile->holder_start + symbols + 1;
    int kept = 0;
    pile->holders = next + symbols;
    for (int card = 0, slot = 0; card < pile->cards; card++) {
        for (; slot < pile->card[card + 1].start; slot++) {
            const int symbol = pile->slots[slot];
            if (next[symbol] == card + 1) {
                pile->card[card].repeats++;
                pile->card[card].repeated = symbol;
                continue;
            }
            next[symbol] = card + 1;
            pile->slots[kept++] = symbol;
            pile->holder_start[symbol + 1]++;
        }
        pile->card[card + 1].start = kept;
    }
    for (size_t symbol = 0; symbol < symbols; symbol++) {
        pile->holder_start[symbol + 1] += pile->holder_start[symbol];
        next[symbol] = pile->holder_start[symbol];
    }
    for (int card = 0; card < pile->cards; card++)
        for (int i = 0; i < pile_size(pile, card); i++)
            pile->holders[next[pile_card(pile, card)[i]]++] = card;
    return true;
}

bool pile_of_deck(Pile *pile, const Deck *deck, Error *error) {
    pile->symbols = deck->symbols;
    for (int card = 0; card < deck->cards; card++)
        if (!pile_add_card(pile, deck_card(deck, card), deck->per_card, card + 1, error))
            return false;
    return pile_index(pile, error);
}

void pile_free(Pile *pile) {
    free(pile->card);
    free(pile->slots);
    free(pile->holder_start);
    lexicon_free(&pile->names);
    lexicon_free(&pile->translations);
    *pile = (Pile){0};
}

Cell pile_symbol(const Pile *pile, int symbol) {
    if (pile->names.count == 0) return cell_integer(symbol + 1);
    const Span name = lexicon_word(&pile->names, symbol);
    int64_t number = 0;
    double real = 0;
    return number_recognize(name.start, name.length, '.', &number, &real) == NUMBER_INTEGER
               ? cell_integer(number)
               : cell_span(name);
}

void pile_count_shared(const Pile *pile, int card, int first, int *shared) {
    for (const int *symbol = pile_card(pile, card); symbol < pile_card(pile, card + 1); symbol++) {
        const int *start = pile_holders(pile, *symbol);
        for (const int *other = pile_holders(pile, *symbol + 1);
             other > start && other[-1] >= first; other--)
            shared[other[-1]]++;
    }
}

enum { CARDS_PER_TASK = 128 };

typedef struct {
    const Pile *pile;
    atomic_llong bad_pairs;
} Count;

static bool count_bad_pairs(void *state, size_t task, Error *error) {
    Count *count = state;
    const int cards = count->pile->cards, first = (int)task * CARDS_PER_TASK;
    AUTO(free_pointer) int *shared = allocate((size_t)cards, sizeof(int), error);
    if (!shared) return false;
    int64_t bad = 0;
    for (int card = first; card < cards && card < first + CARDS_PER_TASK; card++) {
        pile_count_shared(count->pile, card, card + 1, shared);
        for (int other = card + 1; other < cards; other++) bad += shared[other] != 1;
        memset(shared + card, 0, (size_t)(cards - card) * sizeof(int));
    }
    count->bad_pairs += bad;
    return true;
}

static int typed_size(const Pile *pile, int card) {
    return pile_size(pile, card) + pile->card[card].repeats;
}

bool pile_judge(Context *context, const Pile *pile, Verdict *verdict, Error *error) {
    *verdict = (Verdict){0};
    for (int card = 0, lead = 0; card < pile->cards; card++) { /* a majority vote */
        if (lead == 0) verdict->per_card = typed_size(pile, card);
        lead += typed_size(pile, card) == verdict->per_card ? 1 : -1;
    }
    for (int card = 0; card < pile->cards; card++) {
        verdict->uneven += typed_size(pile, card) != verdict->per_card;
        verdict->with_repeats += pile->card[card].repeats > 0;
    }
    Count count = {.pile = pile};
    const size_t tasks = (size_t)(pile->cards + CARDS_PER_TASK - 1) / CARDS_PER_TASK;
    const Job job = {
        .name = "comparing cards", .tasks = tasks, .state = &count, .work = count_bad_pairs};
    if (!job_run(context, &job, error)) return false;
    verdict->bad_pairs = count.bad_pairs;
    verdict->valid = verdict->bad_pairs == 0 && verdict->uneven == 0 && verdict->with_repeats == 0;
    return true;
}
