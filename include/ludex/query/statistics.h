/* The SQL aggregates of numbers. They pass over NULL, and refuse text, blobs and infinity. */
#ifndef LUDEX_QUERY_STATISTICS_H
#define LUDEX_QUERY_STATISTICS_H

#include "ludex/query/function.h"

/* Its variant is a Moment. */
extern const Aggregate moment_aggregate;

/* Its variant is one of these. */
extern const Aggregate quantile_aggregate;
enum { QUANTILE_MEDIAN, QUANTILE_PERCENT, QUANTILE_CONTINUOUS, QUANTILE_DISCRETE };

#endif
