/* Stores the exact chance of each set of scratched horses.
 *
 * With dice, one horse of a set was the last to be rolled. It came from among the totals not yet
 * out, so with w for a horse's ways of being rolled:
 *
 *     P(set) = the sum over its horses h of P(set without h) w(h) / (36 - w(set without h))
 *
 * With cards every horse has w = 1, out of 11. */
#include "ludex/horse/family.h"

#include "ludex/horse/exact.h"
#include "ludex/horse/sweep.h"
#include "ludex/rows/big.h"

enum { SETS = 1 << HORSES };

typedef struct {
    const Rules *rules;
    mpq_t chance[SETS]; /* by a bit for each lane */
    Store *store;
} SetTable;

static void weigh_sets(SetTable *table) {
    const bool cards = table->rules->scratch_by == SCRATCH_BY_CARDS;
    const int *rate = table->rules->dice.rate;
    mpq_t term;
    mpq_init(term);
    mpq_set_ui(table->chance[0], 1, 1);
    for (unsigned set = 0; set < SETS; set++) {
        if (__builtin_popcount(set) >= table->rules->scratches) continue;
        int running = 0;
        for (int lane = 0; lane < HORSES; lane++)
            if (!(set >> lane & 1)) running += cards ? 1 : rate[lane];
        for (int lane = 0; lane < HORSES; lane++) {
            if (set >> lane & 1) continue;
            mpq_set_si(term, cards ? 1 : rate[lane], (unsigned long)running);
            mpq_canonicalize(term);
            mpq_mul(term, term, table->chance[set]);
            mpq_add(table->chance[set | 1U << lane], table->chance[set | 1U << lane], term);
        }
    }
    mpq_clear(term);
}

/* Stores the sets that go on from `set` with horses from `lane` up, in order. */
static bool store_from(SetTable *table, unsigned set, int lane, Error *error) {
    const Rules *rules = table->rules;
    if (__builtin_popcount(set) < rules->scratches) {
        for (; lane < HORSES; lane++)
            if (!store_from(table, set | 1U << lane, lane + 1, error)) return false;
        return true;
    }
    int horses[HORSES], count = 0;
    for (int i = 0; i < HORSES; i++)
        if (set >> i & 1) horses[count++] = rules->dice.count + i;
    AUTO(buffer_free) Buffer list = {0}, numerator = {0}, denominator = {0};
    buffer_add_list(&list, horses, count);
    return buffer_check(&list, error) &&
           STORE_ROW(table->store, "horse_scratch_set_rows", error,
                     {"scratches", cell_integer(count)},
                     {"scratch_by", cell_text(scratch_by_name(rules->scratch_by))},
                     {"horses", cell_buffer(&list)},
                     {"chance", cell_real(fraction_rounded(table->chance[set]))},
                     {"numerator", cell_big(mpq_numref(table->chance[set]), &numerator)},
                     {"denominator", cell_big(mpq_denref(table->chance[set]), &denominator)});
}

bool store_scratch_sets(const Rules *rules, Store *store, Error *error) {
    SetTable table = {.rules = rules, .store = store};
    for (int set = 0; set < SETS; set++) mpq_init(table.chance[set]);
    weigh_sets(&table);
    const bool stored = store_from(&table, 0, 0, error);
    for (int set = 0; set < SETS; set++) mpq_clear(table.chance[set]);
    return stored;
}
