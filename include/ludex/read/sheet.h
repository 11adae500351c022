/* A user's file read as a table: titles passed over, the header found, each column given the type
 * that loses nothing. The file is read once, into a spool, so that types are known before any row
 * is given and a pipe is drained before any lock is taken. */
#ifndef LUDEX_READ_SHEET_H
#define LUDEX_READ_SHEET_H

#include "ludex/read/flags.h"
#include "ludex/read/heading.h"
#include "ludex/read/typing.h"
#include "ludex/rows/spool.h"

enum { MAX_SHEET_COLUMNS = 2000 }; /* SQLite's own limit */

#define SHEET_OPTIONS                                                                              \
    READER_OPTIONS, &decimal_option, &thousands_option, &null_option, &records_option

typedef struct {
    DataFile file;
    size_t width;
    Column *columns;    /* named as in the header, or "" without one */
    size_t *fields;     /* each column's place in a record */
    Evidence *evidence; /* by that place */
    Notation notation;
    Spool spool;
} Sheet;

/* Start from {0} with the reader open, and free it whether or not this succeeds. */
bool sheet_read(Sheet *sheet, Error *error);
void sheet_free(Sheet *sheet);

/* Adds the rows to a sink that has begun. Before this a column's type may be widened to text. */
bool sheet_pour(Sheet *sheet, Sink *sink, Error *error);

#endif
