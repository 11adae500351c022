/* Rows set aside to be read in order: in memory while they are few, then in a nameless file
 * in $TMPDIR. Start from {0}; add all the rows, and then take them. */
#ifndef LUDEX_ROWS_SPOOL_H
#define LUDEX_ROWS_SPOOL_H

#include "ludex/rows/rows.h"

#include <stdio.h>

typedef struct {
    Buffer block;
    FILE *file; /* whole blocks, each after its length */
    size_t width, taken;
    int64_t rows;
    Cell *cells; /* not NULL once reading has begun */
} Spool;

/* Every row has the same width. */
bool spool_add(Spool *spool, const Cell *cells, size_t width, Error *error);

/* The row is good until the next call, and NULL at the end. */
bool spool_next(Spool *spool, const Cell **row, Error *error);

/* Goes back to the first row, to read them all again. */
void spool_rewind(Spool *spool);

void spool_free(Spool *spool);

/* All the rows of one answer, kept so that they can be given again. Start from {0}. */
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
