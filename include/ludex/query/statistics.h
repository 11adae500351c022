/* The arithmetic behind the SQL aggregates and `ludex summarize`. */
#ifndef LUDEX_QUERY_STATISTICS_H
#define LUDEX_QUERY_STATISTICS_H

#include "ludex/rows/rows.h"

#include <gmp.h>

/* Room for 2^64 products of two doubles, from the least to the greatest. */
enum { SUM_LIMBS = 4480 / GMP_NUMB_BITS };

typedef struct {
    mp_limb_t added[SUM_LIMBS], subtracted[SUM_LIMBS];
} ExactSum;

/* For means, variances and straight-line fits, exact until they are rounded. Start from {0}. */
typedef struct {
    int64_t count;
    ExactSum y, yy, x, xx, xy;
} Moments;

typedef enum {
    MOMENT_MEAN,
    MOMENT_VARIANCE,
    MOMENT_VAR_POP,
    MOMENT_STDDEV,
    MOMENT_STDDEV_POP,
    MOMENT_CORR, /* from here on they need pairs */
    MOMENT_SLOPE,
    MOMENT_INTERCEPT,
} Moment;

/* Adds Y, or with a `width` of 2 the pair Y, X. Each is an integer or a finite real. With `leaving`
 * it takes them away again. */
void moments_change(Moments *moments, const Cell *values, int width, bool leaving);

/* NULL if it is not defined: there are too few values, or they do not vary. */
Cell moments_result(const Moments *moments, Moment wanted);

/* Numbers kept for their median and other quantiles. Start from {0}. */
typedef struct {
    Buffer values; /* doubles */
    bool sorted;
} NumberSample;

/* A number is an integer or a finite real. */
bool sample_add(NumberSample *sample, Cell number, Error *error);
void sample_remove(NumberSample *sample, Cell number);
void sample_free(NumberSample *sample);

/* Keeps the values in order from now on, which suits a sample that is asked again and again. */
void sample_keep_sorted(NumberSample *sample);

/* The value at `fraction` of the way from the least to the greatest; NULL if there is none. Between
 * two values it interpolates, or with `discrete` takes the lower. */
Cell sample_quantile(NumberSample *sample, double fraction, bool discrete);

#endif
