/* How far n chances of winning are from 1/n each. */
#ifndef LUDEX_HORSE_FAIRNESS_H
#define LUDEX_HORSE_FAIRNESS_H

#define MEASURE_NAMES "l1|l2|kl"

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
