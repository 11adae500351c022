/* A user's file read as a table: titles passed over, the header found, each column given the type
 * that loses nothing. The file is read once, into a spool, so that types are known before any row
 * is given and a pipe is drained before any lock is taken. */
#ifndef LUDEX_ROWS_SHEET_H
#define LUDEX_ROWS_SHEET_H

#include "ludex/rows/reader.h"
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

/* Where the table starts among the first records of a file. */
typedef struct {
    size_t first; /* the records before it are titles */
    bool has_header;
    size_t width;
} Layout;

bool layout_find(const Reader *reader, const Records *top, Layout *layout, Error *error);

#endif
