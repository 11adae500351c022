/* Sinks that write rows in a file format. */
#ifndef LUDEX_ROWS_WRITER_H
#define LUDEX_ROWS_WRITER_H

#include "ludex/rows/output.h"
#include "ludex/rows/rows.h"

#define FORMAT_NAMES "table|csv|tsv|json|jsonl|markdown|xlsx"

typedef enum {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_JSON,
    FORMAT_JSONL,
    FORMAT_MARKDOWN,
    FORMAT_XLSX,
} Format;

typedef struct {
    Format format;
    int digits;         /* significant digits of a real */
    bool raw;           /* no apostrophes to guard text from spreadsheets */
    bool excel;         /* a byte-order mark and CRLF */
    bool decimal_comma; /* 0,25, and semicolons between CSV fields */
    bool no_header;     /* in CSV, so that a count stands alone */
} Style;

/* The format that a file's name asks for; false if it asks for none. */
bool format_of_path(const char *path, Format *format);
const char *format_extension(Format format);

/* Ending the sink leaves its last bytes pending in `output`, which the caller finishes. */
Sink *writer_open(Output *output, Style style, Error *error);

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
} Writer;

Writer *writer_new(size_t size, Sink methods, Error *error);
void writer_free(Sink *sink);

Writer *aligned_writer(Error *error);
Writer *delimited_writer(Error *error);
Writer *json_writer(Error *error);
Writer *markdown_writer(Error *error);
Writer *workbook_writer(Error *error);

#endif
