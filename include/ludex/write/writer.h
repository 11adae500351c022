/* Sinks that write rows to an Output, in any of the formats. */
#ifndef LUDEX_WRITE_WRITER_H
#define LUDEX_WRITE_WRITER_H

#include "ludex/rows/rows.h"
#include "ludex/write/output.h"
#include "ludex/write/style.h"

/* The format that a file's name asks for; false if it asks for none. */
bool format_of_path(const char *path, Format *format);
const char *format_extension(Format format);

/* Ending the sink leaves its last bytes pending in `output`, which the caller finishes. */
Sink *writer_open(Output *output, Style style, Error *error);

/* Names the sheet that the next sink_begin starts; a workbook may be begun again and again. */
void writer_set_title(Sink *writer, const char *title);

/* What that sink is. A format that needs more puts this first in a struct of its own. */
typedef struct {
    Sink sink;
    Output *output;
    Style style;
    const char *title;
    bool is_index;   /* that sheet is open at first, and its first column links to the sheets so
                        titled */
    Column *columns; /* a copy, for those that want one */
    Buffer scratch;
    int64_t left_out; /* how many rows are missing from the middle of a table */
    int64_t guarded;  /* how many cells got an apostrophe */
} Writer;

typedef struct {
    size_t size;  /* of its struct */
    Sink methods; /* `free` releases only what it has beyond a Writer, and may be NULL */
} WriterKind;

extern const WriterKind aligned_writer, delimited_writer, json_writer, markdown_writer,
    workbook_writer;

#endif
