/* What the writers of all formats share. formats.h opens one. */
#ifndef LUDEX_WRITE_WRITER_H
#define LUDEX_WRITE_WRITER_H

#include "ludex/rows/rows.h"
#include "ludex/write/output.h"
#include "ludex/write/style.h"

/* Names the sheet that the next sink_begin starts; a workbook may be begun again and again. */
void writer_set_title(Sink *writer, const char *title);

/* For the writers themselves: what each puts first in its struct, and how to make one. */
typedef struct {
    Sink sink;
    Output *output;
    Style style;
    const char *title;
    Column *columns; /* a copy, for those that want one */
    Buffer scratch;
    int64_t left_out; /* how many rows are missing from the middle of a table */
    int64_t guarded;  /* how many cells got an apostrophe */
} Writer;

Writer *writer_new(size_t size, Sink methods, Error *error);
void writer_free(Sink *sink);

/* The formats that rows can be written in. */

/* The format that a file's name asks for; false if it asks for none. */
bool format_of_path(const char *path, Format *format);
const char *format_extension(Format format);

/* Ending the sink leaves its last bytes pending in `output`, which the caller finishes. */
Sink *writer_open(Output *output, Style style, Error *error);

#endif
