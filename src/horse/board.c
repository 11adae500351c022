#include "ludex/horse/board.h"

#include <math.h>

/* Each die spreads every total so far over its sides: 1 1 1 becomes 1 2 3 2 1. */
Dice dice_of(int count, int sides) {
    Dice dice = {.count = count, .sides = sides, .horses = 1, .outcomes = 1, .rate = {1}};
    for (int die = 0; die < count; die++) {
        dice.horses += sides - 1;
        dice.outcomes *= sides;
        for (int lane = dice.horses - 1; lane > 0; lane--)
            for (int pips = 1; pips < sides && pips <= lane; pips++)
                dice.rate[lane] += dice.rate[lane - pips];
    }
    return dice;
}

const char *scratch_by_name(ScratchBy scratch_by) {
    return scratch_by == SCRATCH_BY_DICE ? "dice" : "cards";
}

Board board_from_half(const Dice *dice, const int *half) {
    Board board = {{0}};
    for (int lane = 0; lane < dice->horses; lane++) board.steps[lane] = half[lane_pair(dice, lane)];
    return board;
}

int board_total_steps(const Dice *dice, const Board *board) {
    int total = 0;
    for (int lane = 0; lane < dice->horses; lane++) total += board->steps[lane];
    return total;
}

void board_label(const Dice *dice, const Board *board, Buffer *out) {
    int lanes = dice_pairs(dice);
    for (int lane = 0; lane < dice_pairs(dice); lane++)
        if (board->steps[lane] != board->steps[lane_twin(dice, lane)]) lanes = dice->horses;
    buffer_add_text(out, "board");
    if (dice->count != 2 || dice->sides != 6)
        buffer_printf(out, "_%dd%d", dice->count, dice->sides);
    for (int lane = 0; lane < lanes; lane++) {
        const int steps = board->steps[lane];
        buffer_add(out, (const char[]){'_', (char)('0' + steps / 10), (char)('0' + steps % 10)}, 3);
    }
}

static double term_of(Measure measure, double win, int horses) {
    const double excess = win - 1.0 / horses;
    if (measure == MEASURE_L1) return fabs(excess);
    if (measure == MEASURE_L2) return excess * excess;
    return win > 0 ? win * log(horses * win) : 0;
}

double unfairness(Measure measure, const double *win, int horses) {
    double sum = 0;
    for (int lane = 0, twin = horses - 1; lane <= twin; lane++, twin--) {
        const double term = term_of(measure, win[lane], horses);
        sum += term;
        /* Most boards are symmetric, and logarithms are dear. */
        if (lane < twin) sum += win[twin] == win[lane] ? term : term_of(measure, win[twin], horses);
    }
    if (measure == MEASURE_L2) return sqrt(sum);
    return sum > 0 ? sum : 0; /* rounding can leave a fair board's KL just below 0 */
}

double extreme_win(double (*choose)(double, double), const double *win, int horses) {
    double extreme = win[0];
    for (int lane = 1; lane < horses; lane++) extreme = choose(extreme, win[lane]);
    return extreme;
}
