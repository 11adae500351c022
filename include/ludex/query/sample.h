/* Numbers kept for their median and other quantiles. */
#ifndef LUDEX_QUERY_SAMPLE_H
#define LUDEX_QUERY_SAMPLE_H

#include "ludex/rows/rows.h"

/* Start from {0}. */
typedef struct {
    Buffer values; /* doubles */
    bool sorted;
} Sample;

/* A number is an integer or a finite real. */
bool sample_add(Sample *sample, Cell number, Error *error);
void sample_remove(Sample *sample, Cell number);
void sample_free(Sample *sample);

/* Keeps the values in order from now on, which suits a sample that is asked again and again. */
void sample_keep_sorted(Sample *sample);

/* The value at `fraction` of the way from the least to the greatest; NULL if there is none. Between
 * two values it interpolates, or with `discrete` takes the lower. */
Cell sample_quantile(Sample *sample, double fraction, bool discrete);

#endif
