/* What the writers of all formats share. formats.h opens one. */
#ifndef LUDEX_WRITE_WRITER_H
#define LUDEX_WRITE_WRITER_H

#include "ludex/rows/rows.h"
#include "ludex/write/output.h"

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
    int digits; /* significant digits of a real */
    bool fixed; /* instead, it has this many decimal places: */
    int decimals;
    bool raw;           /* no apostrophes to guard text from spreadsheets */
    bool excel;         /* a byte-order mark and CRLF */
    bool decimal_comma; /* 0,25, and semicolons between CSV fields */
    bool no_header;     /* in CSV, so that a count stands alone */
    bool color;         /* in sketches on a terminal */
} Style;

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

/* The cell as plain text, with a real rounded as the style says. */
void style_format(const Style *style, Cell cell, Buffer *out);

#endif
