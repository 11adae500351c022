/* Where a file's data starts. This is the one place that knows of titles, comments, headers and
 * --header; whoever reads the file says only what a row looks like.
 *
 *     My boards            a title: passed over, with a note
 *     name,lanes           the header: kept for the caller, with a note
 *     Oak,3 6 8 11 14 17   data, as is all that follows
 *     # too long           but for comments */
#ifndef LUDEX_READ_HEADING_H
#define LUDEX_READ_HEADING_H

#include "ludex/read/reader.h"

typedef enum {
    ROW_TITLE,
    ROW_HEADER,
    ROW_LIKELY_HEADER, /* nothing shows that it is not data, so it always gets a note */
    ROW_DATA,
    ROW_DATA_OR_HEADER, /* these two are errors that ask for a flag */
    ROW_TITLE_OR_HEADER,
} RowKind;

typedef enum {
    COMMENTS_NONE,
    COMMENTS_SPACED, /* "# text", where #text could be data */
    COMMENTS_ALL,    /* "#text" too, though not "#1" */
} Comments;

/* The caller opens the reader and finds its dialect, and sets the next three fields. */
typedef struct DataFile DataFile;

struct DataFile {
    Reader reader;
    /* What a row of `top` is, given that those above it are titles. */
    RowKind (*judge)(DataFile *file, size_t row);
    Comments comments;
    bool header_is_usual; /* then a header on the first line needs no note */

    Records top;          /* the first records, without comments */
    const Record *header; /* or NULL */
    size_t first, next;   /* in `top`: the first row of data; the next to be given */
};

/* The first reads the start of the file into `top`. The second finds its dialect and reads all of
 * it, and refuses more than `most` rows, which it calls `things`. */
bool heading_read_top(DataFile *file, Error *error);
bool heading_keep_all(DataFile *file, size_t most, const char *things, Error *error);

/* Sets `header` and `first`. It reads the top if that has not been done. */
bool heading_find(DataFile *file, Error *error);

/* Whether an empty row follows this one of `top`, in a file that is not just double-spaced. */
bool heading_is_set_apart(const DataFile *file, size_t row);

/* Whether this row has spaces that --delimiter space would split, in a file read as one column. */
bool heading_may_be_spaced(const DataFile *file, const Record *record);

/* The next row of data, good until the next call; NULL at the end. */
bool data_next(DataFile *file, const Record **record, Error *error);

void data_close(DataFile *file);

/* For a file that is read by lines, in which titles may stand anywhere. The first gives the next
 * line that is neither a comment nor what --header calls the header, with the marks of --delimiter
 * and
 * --quote changed to , and ". Its start is NULL at the end. The second notes it as a title. */
bool heading_next_line(Reader *reader, Span *line, Error *error);
bool heading_pass_title(Reader *reader, Span line, Error *error);

/* Whether a header's cell is one of these names, which have spaces between them. Case, punctuation
 * and a remark in parentheses are ignored: "Scratch by (rule)" is scratch_by. */
bool heading_is(const char *cell, const char *names);

/* The first column with one of the names, or NO_COLUMN. `header` may be NULL. */
size_t heading_column(const Record *header, const char *names);

#endif
