/* How long a race takes, beyond its mean.
 *
 * Let Q(r) be the chance that nobody has won after r rolls. Its exponential generating function is
 * a sum over the scratch tree of products over lanes: with s a lane's share of the rolls, e^(s z)
 * for a scratched horse, and that series cut off before its winning step for a running one.
 *
 * Q(r) is then a Fourier coefficient of that function on a circle. On the circle of radius r, and
 * scaled by e^(-r), no factor exceeds 1, so nothing cancels badly; and one circle serves all the
 * numbers of rolls near its radius. */
#include "ludex/horse/race.h"

#include "ludex/base/memory.h"

#include <complex.h>
#include <math.h>

typedef double complex Complex;

typedef struct {
    Context *context;
    const Dice *dice;
    ScratchTree tree;
    const Board *board;
    double radius; /* 0 before the first circle */
    int points;
    Complex *values; /* on the upper half; the lower is its mirror image */
    size_t capacity;
    Complex *sums; /* one for each node of the tree */
} Circle;

static void circle_free(Circle *circle) {
    free(circle->tree.nodes);
    free(circle->values);
    free(circle->sums);
}

static Complex unit_at(double angle) { return cos(angle) + sin(angle) * I; }

/* e^(-mean) times the first `steps` terms of the series for e^(mean * direction). */
static Complex cut_series(double mean, Complex direction, int steps) {
    Complex term = exp(-mean), sum = 0;
    for (int m = 1; m <= steps; m++) {
        sum += term;
        term *= direction * (mean / m);
    }
    return sum;
}

static Complex value_at(const Circle *circle, Complex direction) {
    const ScratchTree *tree = &circle->tree;
    const Dice *dice = circle->dice;
    for (size_t i = 0; i < tree->count; i++) circle->sums[i] = tree->nodes[i].chance;
    for (int pair = 0; pair < dice_pairs(dice); pair++) {
        const double mean = circle->radius * dice->rate[pair] / dice->outcomes;
        const Complex idle = cexp(mean * (direction - 1));
        const Complex a = cut_series(mean, direction, circle->board->steps[pair]);
        const Complex b = cut_series(mean, direction, circle->board->steps[lane_twin(dice, pair)]);
        const bool alone = pair_size(dice, pair) == 1;
        const Complex factor[PAIR_CASES] = {alone ? a : a * b, alone ? idle : (a + b) * idle,
                                            idle * idle};
        for (size_t i = tree->level[pair].first; i < tree->level[pair].end; i++)
            circle->sums[tree->nodes[i].parent] +=
                circle->sums[i] * factor[tree->nodes[i].scratched];
    }
    return circle->sums[0];
}

static bool sample_circle(Circle *circle, double radius, Error *error) {
    /* With n points, coefficients n apart get mixed, so n reaches nine standard deviations out. */
    const int half = (int)(6 * sqrt(radius)) + 16;
    circle->radius = radius;
    circle->points = 2 * half + 1;
    if (!grow(&circle->values, &circle->capacity, (size_t)half + 1, sizeof(Complex), error))
        return false;
    for (int i = 0; i <= half; i++)
        circle->values[i] = value_at(circle, unit_at(2 * M_PI * i / circle->points));
    return context_continue(circle->context, error);
}

static bool chance_unfinished(Circle *circle, int64_t rolls, double *chance, Error *error) {
    const double r = (double)rolls;
    if (fabs(r - circle->radius) > 2 * sqrt(circle->radius) && !sample_circle(circle, r, error))
        return false;
    double sum = 0;
    for (int i = 0; 2 * i < circle->points; i++)
        sum += (i ? 2 : 1) *
               creal(circle->values[i] *
                     unit_at(-2 * M_PI * (double)(rolls * i % circle->points) / circle->points));
    double log_poisson = -circle->radius;
    for (int64_t i = 1; i <= rolls; i++) log_poisson += log(circle->radius / (double)i);
    *chance = sum / circle->points / exp(log_poisson);
    return true;
}

bool race_quantile(Context *context, const Rules *rules, const Board *board, double mean_rolls,
                   double share, int64_t *rolls, Error *error) {
    static const double slack = 1e-9; /* so that a share met exactly counts as met */
    AUTO(circle_free) Circle circle = {.context = context, .dice = &rules->dice, .board = board};
    if (!scratch_tree_init(&circle.tree, rules, error)) return false;
    circle.sums = allocate(circle.tree.count, sizeof(Complex), error);
    if (!circle.sums) return false;
    int64_t too_few = 0;
    int64_t enough = (int64_t)(mean_rolls / (1 - share)) + 1; /* by Markov's inequality */
    while (too_few + 1 < enough) {
        const int64_t middle = (too_few + enough) / 2;
        double unfinished = 0;
        if (!chance_unfinished(&circle, middle, &unfinished, error)) return false;
        if (unfinished <= 1 - share + slack) enough = middle;
        else too_few = middle;
    }
    *rolls = enough;
    return true;
}
