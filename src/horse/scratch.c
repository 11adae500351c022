/* Builds the tree of scratches that race.h describes. */
#include "ludex/horse/race.h"

#include "ludex/base/memory.h"

/* The value of a pair's digit in a pattern's code. */
static size_t place_of(int pair) {
    size_t place = 1;
    while (pair-- > 0) place *= PAIR_CASES;
    return place;
}

size_t pattern_count(const Dice *dice) { return place_of(dice_pairs(dice)); }

/* One of the set's horses was the last to be rolled, from among the totals not yet out. */
static double chance_by_dice(const Dice *dice, size_t code, int rate, double *known) {
    if (code == 0) return 1;
    if (known[code] > 0) return known[code];
    double chance = 0;
    size_t place = 1;
    for (int pair = 0; place <= code; pair++, place *= PAIR_CASES) {
        const int scratched = (int)(code / place % PAIR_CASES), last = dice->rate[pair];
        if (scratched > 0)
            chance += chance_by_dice(dice, code - place, rate - last, known) * scratched * last /
                      (dice->outcomes - rate + last);
    }
    return known[code] = chance;
}

static bool weigh_leaves(ScratchTree *tree, const Rules *rules, Error *error) {
    AUTO(free_pointer) double *known = allocate(pattern_count(&rules->dice), sizeof(double), error);
    if (!known) return false;
    double sets = 1;
    for (int i = 1; i <= rules->scratches; i++) sets = sets * (rules->dice.horses + 1 - i) / i;
    for (size_t i = tree->level[0].first; i < tree->level[0].end; i++) {
        ScratchNode *leaf = &tree->nodes[i];
        leaf->chance = rules->scratch_by == SCRATCH_BY_CARDS
                           ? 1 / sets
                           : chance_by_dice(&rules->dice, leaf->code, leaf->rate, known);
    }
    return true;
}

static bool add_node(ScratchTree *tree, ScratchNode node, Error *error) {
    if (!grow(&tree->nodes, &tree->capacity, tree->count + 1, sizeof node, error)) return false;
    tree->nodes[tree->count++] = node;
    return true;
}

bool scratch_tree_init(ScratchTree *tree, const Rules *rules, Error *error) {
    const Dice *dice = &rules->dice;
    *tree = (ScratchTree){0};
    tree->level[dice_pairs(dice)] = (NodeRange){0, 1};
    if (!add_node(tree, (ScratchNode){0}, error)) return false;
    for (int pair = dice_pairs(dice) - 1; pair >= 0; pair--) {
        const NodeRange above = tree->level[pair + 1];
        const size_t place = place_of(pair);
        for (size_t parent = above.first; parent < above.end; parent++)
            for (int scratched = 0; scratched <= pair_size(dice, pair); scratched++) {
                const ScratchNode *from = &tree->nodes[parent];
                const ScratchNode node = {.parent = parent,
                                          .scratched = scratched,
                                          .count = from->count + scratched,
                                          .rate = from->rate + scratched * dice->rate[pair],
                                          .code = from->code + (size_t)scratched * place};
                const int left = rules->scratches - node.count;
                const bool can_finish = left >= 0 && left <= 2 * pair; /* in the outer pairs */
                if (can_finish && !add_node(tree, node, error)) return false;
            }
        tree->level[pair] = (NodeRange){above.end, tree->count};
    }
    return weigh_leaves(tree, rules, error);
}
