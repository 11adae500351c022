/* The best-balanced standard dice.
 *
 * A number's excess is twice its distance from the mean. It is odd, and the opposite face has its
 * negative. So a standard die gives each of n/2 axes one of 1, 3, ..., n - 1, with a sign. The
 * search places the largest first, and turns back when the rest could not bring the die among the
 * best so far. */
#include "ludex/dice/classes.h"

/* What the numbers placed so far add up to. */
typedef struct {
    Vector lean;
    int8_t sums[MAX_CORNERS]; /* of the excesses at each corner */
    int8_t open[MAX_CORNERS]; /* how many of its faces are blank */
} Partial;

typedef struct {
    Die die;
    Balance by;
    Marking marking; /* 0 for a blank face */
    int corners_at[MAX_FACES][MAX_SIDES];
    DieDesign *best;
    int count, wanted;
} Designer;

static bool is_better(Balance by, const DieDesign *a, const DieDesign *b) {
    const bool spread_decides = by == BALANCE_CORNERS || a->imbalance == b->imbalance;
    if (spread_decides && a->corner_spread != b->corner_spread)
        return a->corner_spread < b->corner_spread;
    if (a->imbalance != b->imbalance) return a->imbalance < b->imbalance;
    return memcmp(&a->marking, &b->marking, sizeof(Marking)) < 0;
}

/* The least corner spread that it can still come to, when no excess left is above `next`. Opposite
 * corners have opposite sums, so a spread is the greatest sum of excesses. */
static int least_spread(const Solid *solid, const Partial *partial, int next) {
    int spread = 0;
    for (int corner = 0; solid->regular && corner < solid->corner_count; corner++) {
        const int least = partial->sums[corner] - partial->open[corner] * next;
        if (least > spread) spread = least;
    }
    return spread;
}

static bool is_hopeless(const Designer *designer, const Partial *partial, int next) {
    if (designer->count < designer->wanted) return false;
    const DieDesign *worst = &designer->best[designer->count - 1];
    const int left = (next + 1) / 2;
    const double reach = worst->imbalance + left * left + 1e-9; /* 1 + 3 + ... + next is left^2 */
    const bool leans_too_far = vector_dot(partial->lean, partial->lean) > reach * reach;
    if (designer->by == BALANCE_IMBALANCE) return leans_too_far;
    const int spread = least_spread(designer->die.solid, partial, next > 0 ? next : 0);
    return spread > worst->corner_spread || (spread == worst->corner_spread && leans_too_far);
}

static void keep(Designer *designer, const Partial *whole) {
    const Die die = designer->die;
    const Marking canonical = marking_canonical(die, &designer->marking);
    if (memcmp(&canonical, &designer->marking, sizeof canonical) != 0) return;
    const DieDesign design = {canonical, imbalance_of(die, &canonical),
                              least_spread(die.solid, whole, 0)};
    int place = designer->count;
    if (designer->count < designer->wanted) designer->count++;
    for (; place > 0 && is_better(designer->by, &design, &designer->best[place - 1]); place--)
        if (place < designer->wanted) designer->best[place] = designer->best[place - 1];
    if (place < designer->wanted) designer->best[place] = design;
}

static void add_to_corners(const Designer *designer, Partial *partial, int face, int excess) {
    for (int i = 0; i < designer->die.solid->sides; i++) {
        const int corner = designer->corners_at[face][i];
        partial->sums[corner] = (int8_t)(partial->sums[corner] + excess);
        partial->open[corner]--;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): it goes ten deep at most
static void place_number(Designer *designer, int number, const Partial *before) {
    const Solid *solid = designer->die.solid;
    const int excess = solid->faces + 1 - 2 * number; /* of the opposite face */
    uint8_t *marks = designer->marking.marks;
    /* Any face can be turned to be face 0, so a canonical die has its 1 there. */
    for (int face = 0; face < (number == 1 ? 1 : solid->faces); face++) {
        if (marks[face]) continue;
        const int opposite = solid->opposite[face];
        Partial partial = *before;
        partial.lean = vector_add(partial.lean, excess, solid->normal[opposite]);
        add_to_corners(designer, &partial, face, -excess);
        add_to_corners(designer, &partial, opposite, excess);
        if (is_hopeless(designer, &partial, excess - 2)) continue;
        marks[face] = (uint8_t)number;
        marks[opposite] = (uint8_t)(solid->faces + 1 - number);
        if (excess == 1) keep(designer, &partial);
        else place_number(designer, number + 1, &partial);
        marks[face] = marks[opposite] = 0;
    }
}

int dice_design(Die die, Balance by, int wanted, DieDesign *best) {
    Designer designer = {.die = die, .by = by, .best = best, .wanted = wanted};
    Partial empty = {0};
    int listed[MAX_FACES] = {0};
    for (int corner = 0; corner < die.solid->corner_count; corner++)
        for (uint32_t faces = die.solid->corners[corner]; faces; faces &= faces - 1) {
            const int face = __builtin_ctz(faces);
            designer.corners_at[face][listed[face]++] = corner;
            empty.open[corner]++;
        }
    place_number(&designer, 1, &empty);
    return designer.count;
}
