/* What each card is worth, when the game is played for chips.
 *
 * There are four cards of each horse. Each card of a scratched horse pays that horse's fee into the
 * pot, and so does every roll of that horse during the race. The winner's cards share the pot.
 * Those rolls are Poisson and independent of the race, so in the terms of race.h, for one order of
 * scratches,
 *
 *     E[pot; i wins] = 4 (sum of fees) P(i wins) + (sum of fee * rate) * integral of t f_i prod S
 *
 * While the next scratch is awaited, a horse that is out is rolled rate / (the rates of those still
 * in) times on average, whichever comes next. If such repeats pay, that is added to the first term.
 */
#include "ludex/horse/race.h"

#include "ludex/base/memory.h"

enum { CARDS_PER_HORSE = 4 };

typedef enum {
    IN_THE_RACE, /* the sum of fee * rate, which is paid in each unit of time */
    FOR_REPEATS, /* all that is paid before the race */
    INCOME_KINDS,
} Income;

/* Of all the sets of scratches with one pattern. */
typedef struct {
    double chance;
    double income[INCOME_KINDS]; /* the chance times the mean */
} Pattern;

/* Scratches one more horse in every way, and adds what that costs to the fees of its pair. */
static void scratch_next(const Rules *rules, const double *fees, size_t code, Pattern *patterns,
                         double *pair_fees) {
    const Dice *dice = &rules->dice;
    int out[MAX_PAIRS], count = 0, rate = 0;
    size_t rest = code, place = 1;
    for (int pair = 0; pair < dice_pairs(dice); pair++, rest /= PAIR_CASES) {
        out[pair] = (int)(rest % PAIR_CASES);
        count += out[pair];
        rate += out[pair] * dice->rate[pair];
    }
    if (count >= rules->scratches) return;
    for (int pair = 0; pair < dice_pairs(dice); pair++, place *= PAIR_CASES) {
        const int left = pair_size(dice, pair) - out[pair];
        if (left == 0) continue;
        const double next = rules->scratch_by == SCRATCH_BY_DICE
                                ? (double)left * dice->rate[pair] / (dice->outcomes - rate)
                                : (double)left / (dice->horses - count);
        const Pattern *from = &patterns[code];
        Pattern *to = &patterns[code + place];
        const double income = from->income[IN_THE_RACE];
        to->chance += next * from->chance;
        to->income[IN_THE_RACE] += next * (income + from->chance * fees[count] * dice->rate[pair]);
        to->income[FOR_REPEATS] +=
            next * (from->income[FOR_REPEATS] + income / (dice->outcomes - rate));
        pair_fees[pair] += next * from->chance * fees[count];
    }
}

/* The race's integrals, weighed so that each horse's `win` is what it takes of that income. */
static bool share_income(const Rules *rules, const Board *board, const Pattern *patterns,
                         Income kind, Odds *shares, Error *error) {
    Board longer = *board; /* to the quadrature, the factor t is like one more step */
    for (int lane = 0; lane < rules->dice.horses; lane++) longer.steps[lane]++;
    AUTO(race_free) Race race = {0};
    if (!race_init(&race, rules, &longer, error)) return false;
    for (size_t i = race.tree.level[0].first; i < race.tree.level[0].end; i++) {
        ScratchNode *leaf = &race.tree.nodes[i];
        leaf->chance *= patterns[leaf->code].income[kind] / patterns[leaf->code].chance;
    }
    for (size_t i = 0; kind == IN_THE_RACE && i < race.quadrature.count; i++)
        race.quadrature.weight[i] *= race.quadrature.time[i];
    return race_integrate(&race, board, shares, error);
}

bool board_stakes(const Rules *rules, const Board *board, const double *fees, bool repeats_pay,
                  Stakes *stakes, Error *error) {
    const Dice *dice = &rules->dice;
    const size_t count = pattern_count(dice);
    AUTO(free_pointer) Pattern *patterns = allocate(count, sizeof(Pattern), error);
    if (!patterns) return false;
    double pair_fees[MAX_PAIRS] = {0}, all_fees = 0;
    patterns[0].chance = 1;
    for (size_t code = 0; code < count; code++)
        if (patterns[code].chance > 0) scratch_next(rules, fees, code, patterns, pair_fees);
    Odds odds, by_rolls, by_repeats = {0};
    if (!board_odds(rules, board, &odds, error)) return false;
    if (!share_income(rules, board, patterns, IN_THE_RACE, &by_rolls, error)) return false;
    if (repeats_pay && !share_income(rules, board, patterns, FOR_REPEATS, &by_repeats, error))
        return false;
    for (int i = 0; i < rules->scratches; i++) all_fees += fees[i];
    *stakes = (Stakes){0};
    for (int lane = 0; lane < dice->horses; lane++) {
        const int pair = lane_pair(dice, lane);
        stakes->win[lane] = odds.win[lane];
        stakes->fee[lane] = pair_fees[pair] / pair_size(dice, pair);
        stakes->payout[lane] = all_fees * odds.win[lane] +
                               (by_rolls.win[lane] + by_repeats.win[lane]) / CARDS_PER_HORSE;
        stakes->pot += CARDS_PER_HORSE * stakes->payout[lane];
    }
    return true;
}
