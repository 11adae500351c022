/* What each card is worth, when the game is played for chips.
 *
 * There are four cards of each horse. Each card of a scratched horse pays that horse's fee into the
 * pot, and so does every roll of that horse during the race. The winner's cards share the pot.
 * Those rolls are Poisson and independent of the race, so in the terms of race.h, for one order of
 * scratches,
 *
 *     E[pot; i wins] = 4 (sum of fees) P(i wins) + (sum of fee * rate) * integral of t f_i prod S
 */
#include "ludex/horse/race.h"

#include "ludex/base/memory.h"

enum { CARDS_PER_HORSE = 4 };

/* Of all the sets of scratches with one pattern. */
typedef struct {
    double chance;
    double income; /* the chance times the mean of the sum of fee * rate */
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
        patterns[code + place].chance += next * from->chance;
        patterns[code + place].income +=
            next * (from->income + from->chance * fees[count] * dice->rate[pair]);
        pair_fees[pair] += next * from->chance * fees[count];
    }
}

/* Turns the race's integrals of the chances of winning into those of the fees paid by rolls. */
static bool weigh_by_income(Race *race, const double *fees, double *pair_fees, Error *error) {
    const size_t count = pattern_count(&race->rules.dice);
    AUTO(free_pointer) Pattern *patterns = allocate(count, sizeof(Pattern), error);
    if (!patterns) return false;
    patterns[0].chance = 1;
    for (size_t code = 0; code < count; code++)
        if (patterns[code].chance > 0) scratch_next(&race->rules, fees, code, patterns, pair_fees);
    for (size_t i = race->tree.level[0].first; i < race->tree.level[0].end; i++) {
        ScratchNode *leaf = &race->tree.nodes[i];
        leaf->chance *= patterns[leaf->code].income / patterns[leaf->code].chance;
    }
    for (size_t i = 0; i < race->quadrature.count; i++)
        race->quadrature.weight[i] *= race->quadrature.time[i];
    return true;
}

bool board_stakes(const Rules *rules, const Board *board, const double *fees, Stakes *stakes,
                  Error *error) {
    const Dice *dice = &rules->dice;
    Board longer = *board; /* to the quadrature, the factor t is like one more step */
    for (int lane = 0; lane < dice->horses; lane++) longer.steps[lane]++;
    AUTO(race_free) Race race = {0};
    Odds odds, by_rolls;
    double pair_fees[MAX_PAIRS] = {0}, all_fees = 0;
    if (!race_init(&race, rules, &longer, error)) return false;
    if (!board_odds(rules, board, &odds, error)) return false;
    if (!weigh_by_income(&race, fees, pair_fees, error)) return false;
    if (!race_integrate(&race, board, &by_rolls, error)) return false;
    for (int i = 0; i < rules->scratches; i++) all_fees += fees[i];
    *stakes = (Stakes){0};
    for (int lane = 0; lane < dice->horses; lane++) {
        const int pair = lane_pair(dice, lane);
        stakes->win[lane] = odds.win[lane];
        stakes->fee[lane] = pair_fees[pair] / pair_size(dice, pair);
        stakes->payout[lane] = all_fees * odds.win[lane] + by_rolls.win[lane] / CARDS_PER_HORSE;
        stakes->pot += CARDS_PER_HORSE * stakes->payout[lane];
    }
    return true;
}
