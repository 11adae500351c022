/* The one reader of users' files: CSV in any dialect, or JSON, in; tidy records out.
 *
 * Empty rows are dropped, stray spaces are trimmed, and an apostrophe that ludex's writer would
 * have put before a field is taken off. heading.h then finds where the data starts. */
#ifndef LUDEX_READ_READER_H
#define LUDEX_READ_READER_H

#include "ludex/read/json.h"

typedef struct {
    Marks marks;
    /* It quotes fields that need no quotes, as some programs always do. Then "" is a missing value
     * rather than empty text, and quoted spaces are as stray as any. */
    bool quotes_freely;
    bool is_list;    /* it has one column, though a few lines may hold the delimiter */
    bool is_aligned; /* spaces separate, and a run of them counts as one */
} Dialect;

/* Why a line was not read as data. */
typedef enum {
    PASSED_TITLE,
    PASSED_WORDS,
    PASSED_COMMENT,
    PASSED_TOTAL,
    PASSED_BLANK,
    PASSED_KINDS
} PassedKind;

typedef struct {
    Buffer named[PASSED_KINDS]; /* the first few lines of each kind */
    int64_t count[PASSED_KINDS];
} Passed;

typedef enum { HEADER_UNKNOWN, HEADER_PRESENT, HEADER_ABSENT } HeaderFlag;

typedef struct {
    Input input;
    const char *name; /* for messages */
    Context *context;
    const Arguments *arguments;
    HeaderFlag header_flag;
    Dialect dialect;
    Passed passed;
    bool takes_brackets;  /* the caller reads lists such as [a, b] that are not JSON */
    bool keeps_lines;     /* each line is one field as it stands, unless the file is JSON */
    bool keeps_null_rows; /* of JSON, where a row of nulls is no accident of layout */

    bool delimiter_known, fenced; /* it was pasted from Markdown, between two lines of ``` */
    bool ruled;                   /* the dashes under its header have been dropped */
    bool is_json;
    int64_t lines_given; /* by heading_next_line */
    Splitter splitter;
    JsonRows json;
} Reader;

/* Opens a file or, with `text`, text in memory that `name` names. It obeys --skip, and leaves the
 * start of the rest at hand in `input`. Close the reader whether or not this succeeds. */
bool reader_open(Reader *reader, Context *context, const char *name, const Span *text,
                 const Arguments *arguments, Error *error);

/* Also gives the note on what was passed over. */
void reader_close(Reader *reader);

/* This comes before the first record. */
bool reader_start(Reader *reader, Error *error);

/* The record is good until the next call, and NULL at the end. */
bool reader_next(Reader *reader, Record **record, Error *error);

/* Puts the file's name and the line before the message. Returns false. */
bool reader_fail_at(const Reader *reader, int64_t line, Error *error);

/* Works out the dialect from the text at hand. It fails where two delimiters fit equally well. */
bool dialect_find(Reader *reader, Error *error);

/* "commas", "tabs", ... */
const char *delimiter_name(char delimiter);

/* These two keep a line for the note: boards.csv: passed over line 1 ("My boards") as a title */
void reader_pass_line(Reader *reader, PassedKind kind, int64_t line, Span text);
void reader_pass(Reader *reader, PassedKind kind, const Record *record);

/* The first gives a note for each kind. Both start afresh. */
void reader_tell_passed(Reader *reader);
void reader_forget_passed(Reader *reader);

/* Adds the start of a record, for a message: 1 ("name, lane_2, lane_3"). */
void record_add_excerpt(const Record *record, Buffer *out);

#endif
