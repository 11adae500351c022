/* The ways that horses can be scratched, as a tree.
 *
 * The chance of a set of scratches depends only on how many it takes from each pair of lanes: 0, 1
 * or 2. So the 330 sets of four from eleven fold into 75 patterns. The root decides nothing, each
 * level below it decides one more pair, from the middle outwards, and the leaves are the patterns.
 * A sum over patterns of a product over pairs then costs one multiplication a node. */
#ifndef LUDEX_HORSE_SCRATCH_H
#define LUDEX_HORSE_SCRATCH_H

#include "ludex/horse/board.h"

enum { PAIR_CASES = 3 };

typedef struct {
    size_t parent;
    int scratched; /* how many of this level's pair */
    int count;     /* how many horses, from here up to the root */
    int rate;      /* their rates, summed */
    size_t code;   /* the pattern so far, in base 3 */
    double chance; /* at a leaf: the chance of any one set with this pattern */
} ScratchNode;

typedef struct {
    size_t first, end;
} NodeRange;

typedef struct {
    ScratchNode *nodes; /* the root is node 0, and parents come before their children */
    size_t count, capacity;
    NodeRange level[MAX_PAIRS + 1]; /* by pair: level 0 has the leaves, the last the root */
} ScratchTree;

/* Every code is below this. */
size_t pattern_count(const Dice *dice);

bool scratch_tree_init(ScratchTree *tree, const Rules *rules, Error *error);
void scratch_tree_free(ScratchTree *tree);

#endif
