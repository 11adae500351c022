/* All the rows of one answer, kept so that they can be given again. */
#ifndef LUDEX_ROWS_RESULT_H
#define LUDEX_ROWS_RESULT_H

#include "ludex/rows/spool.h"

/* Start from {0}. */
typedef struct {
    Column *columns; /* NULL while there is none */
    size_t width;
    Spool rows;
} Result;

/* A sink that passes its rows on, and when it is ended makes them the result. With `left_out`, only
 * the first and last few of many are passed on, and that is set to how many are not. It takes over
 * `next`, also when it fails. */
Sink *result_open(Result *result, Sink *next, int64_t *left_out, Error *error);

bool result_pour(Result *result, Sink *sink, Error *error);
void result_free(Result *result);

#endif
