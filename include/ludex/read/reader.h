/* The one reader of users' files: any encoding, delimiter and line ends in, tidy records out.
 *
 * Empty rows are passed over, stray spaces are trimmed, and an apostrophe that ludex's writer would
 * have put before a field is taken off. What the records mean is for the caller: sheet.h reads
 * them as a table with a header. */
#ifndef LUDEX_READ_READER_H
#define LUDEX_READ_READER_H

#include "ludex/read/dialect.h"
#include "ludex/read/input.h"

extern const Option delimiter_option, skip_option, header_option, no_header_option;

#define READER_OPTIONS                                                                             \
    &delimiter_option, &encoding_option, &skip_option, &header_option, &no_header_option

typedef enum { HEADER_UNKNOWN, HEADER_PRESENT, HEADER_ABSENT } HeaderFlag;

typedef struct {
    Input input;
    HeaderFlag header; /* what the flags say */
    bool fenced;       /* it was pasted from Markdown, between two lines of ``` */
    bool ruled;        /* the dashes under its header have been passed over */
    Dialect dialect;
    Buffer text;
    Span rest;
    Splitter splitter;
} Reader;

/* Close the reader whether or not these succeed. The second reads text in memory. */
bool reader_open(Reader *reader, Context *context, const char *path, const Arguments *arguments,
                 Error *error);
bool reader_open_text(Reader *reader, Context *context, const char *name, Span text,
                      const Arguments *arguments, Error *error);
void reader_close(Reader *reader);

/* The record is good until the next call, and NULL at the end. */
bool reader_next(Reader *reader, Record **record, Error *error);

/* Adds records until there are `most` or the file ends. Past MAX_HELD_BYTES the first stops too,
 * and the second fails. */
bool reader_sample(Reader *reader, size_t most, Records *records, Error *error);
bool reader_collect(Reader *reader, size_t most, Records *records, Error *error);

/* Puts the file's name and the line before the message. Returns false. */
bool reader_fail_at(const Reader *reader, int64_t line, Error *error);

#endif
