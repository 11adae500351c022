/* The one reader of users' files: CSV in any dialect, or JSON, in; tidy records out.
 *
 * Empty rows are dropped, stray spaces are trimmed, and an apostrophe that ludex's writer would
 * have put before a field is taken off. heading.h then finds where the data starts. */
#ifndef LUDEX_READ_READER_H
#define LUDEX_READ_READER_H

#include "ludex/read/dialect.h"
#include "ludex/read/json_rows.h"
#include "ludex/read/passed.h"

typedef enum { HEADER_UNKNOWN, HEADER_PRESENT, HEADER_ABSENT } HeaderFlag;

typedef struct {
    Window window;
    const char *name; /* for messages */
    Context *context;
    const Arguments *arguments;
    HeaderFlag header_flag;
    Dialect dialect;
    Passed passed;
    bool takes_brackets;  /* the caller reads lists such as [a, b] that are not JSON */
    bool keeps_null_rows; /* of JSON, where a row of nulls is no accident of layout */

    bool delimiter_known, fenced; /* it was pasted from Markdown, between two lines of ``` */
    bool ruled;                   /* the dashes under its header have been dropped */
    bool is_json;
    int64_t lines_given; /* by heading_next_line */
    Splitter splitter;
    JsonRows json;
} Reader;

/* Opens a file or, with `text`, text in memory that `name` names. It obeys --skip, and leaves the
 * start of the rest at hand in `window`. Close the reader whether or not this succeeds. */
bool reader_open(Reader *reader, Context *context, const char *name, const Span *text,
                 const Arguments *arguments, Error *error);

/* Also gives the note on what was passed over. */
void reader_close(Reader *reader);

/* One of these comes before the first record. The second makes each line one field as it stands,
 * unless the file is JSON. */
bool reader_find_dialect(Reader *reader, Error *error);
bool reader_keep_lines(Reader *reader, Error *error);

/* The record is good until the next call, and NULL at the end. */
bool reader_next(Reader *reader, Record **record, Error *error);

/* Puts the file's name and the line before the message. Returns false. */
bool reader_fail_at(const Reader *reader, int64_t line, Error *error);

#endif
