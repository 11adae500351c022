/* All of these statistics come from the sums of y, y*y, x, x*x and x*y. In floating point those
 * formulas cancel away their digits, and a window that subtracts an outlier never recovers. So the
 * sums are kept exactly, in fixed point wide enough for any double: a term touches only the few
 * limbs where its bits lie. No result depends on the order of the rows. */
#include "ludex/query/statistics.h"

#include <float.h>

enum {
    POINT = 1088, /* a number is kept times 2^POINT, which makes the least double whole */
    WORD_LIMBS = 64 / GMP_NUMB_BITS,
    TERM_LIMBS = WORD_LIMBS + 1,
    PRODUCT_LIMBS = 2 * TERM_LIMBS,
    RESULT_BITS = 128,
};

typedef struct {
    mp_limb_t limbs[TERM_LIMBS];
    int place; /* of its lowest limb in a sum */
    bool negative;
} Term;

static Term term_at(uint64_t magnitude, int exponent, bool negative) {
    Term term = {.place = (exponent + POINT) / GMP_NUMB_BITS, .negative = negative};
    const unsigned shift = (unsigned)(exponent + POINT) % GMP_NUMB_BITS;
    for (int i = 0; i < WORD_LIMBS; i++) {
        const mp_limb_t limb = (mp_limb_t)(magnitude >> i * GMP_NUMB_BITS);
        term.limbs[i] |= limb << shift;
        term.limbs[i + 1] = shift ? limb >> (GMP_NUMB_BITS - shift) : 0;
    }
    return term;
}

static Term term_of(Cell number) {
    if (number.type == CELL_INTEGER) {
        const uint64_t bits = (uint64_t)number.integer;
        return term_at(number.integer < 0 ? -bits : bits, 0, number.integer < 0);
    }
    enum { FRACTION_BITS = DBL_MANT_DIG - 1, LEAST_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG };
    uint64_t bits = 0;
    memcpy(&bits, &number.real, sizeof bits);
    const uint64_t leading_one = UINT64_C(1) << FRACTION_BITS, fraction = bits & (leading_one - 1);
    const int scale = (int)(bits << 1 >> 1 >> FRACTION_BITS);
    if (scale == 0) return term_at(fraction, LEAST_EXPONENT, number.real < 0);
    return term_at(leading_one | fraction, LEAST_EXPONENT + scale - 1, number.real < 0);
}

static void add_limbs(ExactSum *sum, const mp_limb_t *limbs, int count, int place, bool subtract) {
    mp_limb_t *at = (subtract ? sum->subtracted : sum->added) + place;
    mpn_add(at, at, SUM_LIMBS - place, limbs, count);
}

static void add_term(ExactSum *sum, const Term *term, bool leaving) {
    add_limbs(sum, term->limbs, TERM_LIMBS, term->place, term->negative != leaving);
}

static void add_product(ExactSum *sum, const Term *a, const Term *b, bool leaving) {
    mp_limb_t product[PRODUCT_LIMBS];
    mpn_mul_n(product, a->limbs, b->limbs, TERM_LIMBS);
    const bool negative = a->negative != b->negative;
    add_limbs(sum, product, PRODUCT_LIMBS, a->place + b->place, negative != leaving);
}

void moments_change(Moments *moments, const Cell *values, int width, bool leaving) {
    moments->count += leaving ? -1 : 1;
    const Term y = term_of(values[0]);
    add_term(&moments->y, &y, leaving);
    add_product(&moments->yy, &y, &y, leaving);
    if (width == 1) return;
    const Term x = term_of(values[1]);
    add_term(&moments->x, &x, leaving);
    add_product(&moments->xx, &x, &x, leaving);
    add_product(&moments->xy, &x, &y, leaving);
}

static void sum_init(mpz_t total, const ExactSum *sum) {
    mpz_t added, subtracted;
    mpz_init(total);
    mpz_sub(total, mpz_roinit_n(added, sum->added, SUM_LIMBS),
            mpz_roinit_n(subtracted, sum->subtracted, SUM_LIMBS));
}

/* n sum(ab) - sum(a) sum(b), which is n^2 times the covariance of a and b. */
static void spread_init(mpz_t spread, const mpz_t n, const ExactSum *ab, const mpz_t a,
                        const mpz_t b) {
    sum_init(spread, ab);
    mpz_mul(spread, spread, n);
    mpz_submul(spread, a, b);
}

/* above / below / 2^point, or the root of that. */
static Cell quotient(const mpz_t above, const mpz_t below, unsigned point, bool root) {
    if (mpz_sgn(below) == 0) return cell_null();
    mpf_t value, other;
    mpf_init2(value, RESULT_BITS);
    mpf_init2(other, RESULT_BITS);
    mpf_set_z(value, above);
    mpf_set_z(other, below);
    mpf_div(value, value, other);
    mpf_div_2exp(value, value, point);
    if (root) mpf_sqrt(value, value);
    /* GMP truncates. Adding what it cut off rounds to the nearest. */
    double result = mpf_get_d(value);
    if (isfinite(result)) {
        mpf_set_d(other, result);
        mpf_sub(value, value, other);
        result += mpf_get_d(value);
    }
    mpf_clears(value, other, NULL);
    return cell_real(result);
}

static Cell variance(const Moments *moments, Moment wanted, const mpz_t n, const mpz_t y) {
    const bool of_sample = wanted == MOMENT_VARIANCE || wanted == MOMENT_STDDEV;
    const bool root = wanted == MOMENT_STDDEV || wanted == MOMENT_STDDEV_POP;
    mpz_t yy, below;
    spread_init(yy, n, &moments->yy, y, y);
    mpz_init(below);
    mpz_sub_ui(below, n, of_sample);
    mpz_mul(below, below, n);
    const Cell result = quotient(yy, below, 2 * POINT, root);
    mpz_clears(yy, below, NULL);
    return result;
}

static Cell fit(const Moments *moments, Moment wanted, const mpz_t n, const mpz_t y) {
    mpz_t x, xx, xy, yy;
    sum_init(x, &moments->x);
    spread_init(xx, n, &moments->xx, x, x);
    spread_init(xy, n, &moments->xy, x, y);
    spread_init(yy, n, &moments->yy, y, y);
    Cell result;
    if (wanted == MOMENT_SLOPE) {
        result = quotient(xy, xx, 0, false);
    } else if (wanted == MOMENT_INTERCEPT) { /* (y xx - x xy) / (n xx) */
        mpz_mul(yy, y, xx);
        mpz_submul(yy, x, xy);
        mpz_mul(xx, xx, n);
        result = quotient(yy, xx, POINT, false);
    } else { /* the root of xy^2 / (xx yy), with the sign of xy */
        const bool falls = mpz_sgn(xy) < 0;
        mpz_mul(xy, xy, xy);
        mpz_mul(xx, xx, yy);
        result = quotient(xy, xx, 0, true);
        if (falls) result.real = -result.real;
    }
    mpz_clears(x, xx, xy, yy, NULL);
    return result;
}

Cell moments_result(const Moments *moments, Moment wanted) {
    if (moments->count <= 0) return cell_null();
    mpz_t n, y;
    mpz_init_set_d(n, (double)moments->count);
    sum_init(y, &moments->y);
    Cell result;
    if (wanted == MOMENT_MEAN) result = quotient(y, n, POINT, false);
    else if (wanted < MOMENT_CORR) result = variance(moments, wanted, n, y);
    else result = fit(moments, wanted, n, y);
    mpz_clears(n, y, NULL);
    return result;
}
