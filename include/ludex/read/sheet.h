/* A user's file read as a table: titles passed over, the header found, each column given the type
 * that loses nothing. The file is read once, into a spool, so that types are known before any row
 * is given and a pipe is drained before any lock is taken. */
#ifndef LUDEX_READ_SHEET_H
#define LUDEX_READ_SHEET_H

#include "ludex/read/reader.h"
#include "ludex/rows/spool.h"

enum { MAX_SHEET_COLUMNS = 2000 }; /* SQLite's own limit */

extern const Option decimal_option;

typedef struct {
    size_t field;      /* its place in a record */
    char point;        /* of its numbers */
    int64_t text_line; /* where a value first made it text; 0 if none did */
} Source;

typedef struct {
    size_t width;
    Column *columns; /* named as in the header, or "" without one */
    Source *sources;
    Spool spool;
    Records top; /* the first records, which hold the names */
} Sheet;

/* Start from {0}, and free it whether or not this succeeds. */
bool sheet_read(Sheet *sheet, Reader *reader, const Arguments *arguments, Error *error);
void sheet_free(Sheet *sheet);

/* Adds the rows to a sink that has begun. Before this a column's type may be widened to text. */
bool sheet_pour(Sheet *sheet, Sink *sink, Error *error);

#endif
