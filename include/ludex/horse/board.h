/* The horse race: dice are rolled, and the horse with their total moves one step. The first to
 * make its lane's number of steps wins. Before the race some horses are scratched, and rolls of
 * their totals move nothing. Lanes count from 0 here; a horse is named by its total. */
#ifndef LUDEX_HORSE_BOARD_H
#define LUDEX_HORSE_BOARD_H

#include "ludex/base/buffer.h"

enum { MAX_HORSES = 23, MAX_PAIRS = (MAX_HORSES + 1) / 2, MAX_STEPS = 99 };

typedef struct {
    int count, sides;
    int horses;
    int outcomes;         /* sides^count */
    int rate[MAX_HORSES]; /* how many outcomes move each horse */
} Dice;

#define SCRATCH_BY_NAMES "dice|cards"

typedef enum {
    SCRATCH_BY_DICE,  /* roll until enough different totals have come up */
    SCRATCH_BY_CARDS, /* every set of horses is equally likely */
} ScratchBy;

typedef struct {
    Dice dice;
    int scratches; /* how many horses are scratched at random */
    ScratchBy scratch_by;
    uint32_t out; /* or else a bit for each lane whose horse is known to be scratched */
} Rules;

typedef struct {
    int steps[MAX_HORSES];
} Board;

typedef struct {
    double win[MAX_HORSES];
    double expected_moves; /* rolls that move a horse */
    double expected_rolls; /* all rolls of the race, but not those that choose the scratches */
} Odds;

/* There may be no more than MAX_HORSES totals. */
Dice dice_of(int count, int sides);

/* Lanes at the same distance from the ends have the same rate, and make a pair. With an odd number
 * of horses the last pair is the middle lane alone. */
static inline int dice_pairs(const Dice *dice) { return (dice->horses + 1) / 2; }
static inline int lane_twin(const Dice *dice, int lane) { return dice->horses - 1 - lane; }
static inline int lane_pair(const Dice *dice, int lane) {
    return lane < dice_pairs(dice) ? lane : lane_twin(dice, lane);
}
static inline int pair_size(const Dice *dice, int pair) {
    return 1 + (lane_twin(dice, pair) != pair);
}

const char *scratch_by_name(ScratchBy scratch_by);

/* The symmetric board with these steps in its pairs of lanes. */
Board board_from_half(const Dice *dice, const int *half);

int board_total_steps(const Dice *dice, const Board *board);

/* Adds "board_03_06_08_11_14_17": the first half of a symmetric board, or else all its lanes.
 * Dice other than 2d6 come first, as in "board_2d8_02_...". */
void board_label(const Dice *dice, const Board *board, Buffer *out);

#define MEASURE_NAMES "l1|l2|kl"

/* How far n chances of winning are from 1/n each. */
typedef enum {
    MEASURE_L1, /* the sum of |p - 1/n| */
    MEASURE_L2, /* the root of the sum of (p - 1/n)^2 */
    MEASURE_KL, /* the sum of p ln(n p) */
    MEASURE_COUNT,
} Measure;

/* Values closer than this are tied: the arithmetic cannot tell which is less. */
#define TIE_WIDTH 1e-14

double unfairness(Measure measure, const double *win, int horses);

/* With fmin the least chance, with fmax the greatest. */
double extreme_win(double (*choose)(double, double), const double *win, int horses);

#endif
