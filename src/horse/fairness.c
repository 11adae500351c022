#include "ludex/horse/fairness.h"

#include <math.h>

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
