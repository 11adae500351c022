/* Where a file's data starts. This is the one place that knows of titles, comments, headers and
 * --header; whoever reads the file declares its columns, and says what a row looks like.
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

enum { MOST_HEADINGS = 10 };

typedef struct DataFile DataFile;

/* What is particular to the files of one subject. */
typedef struct {
    /* The names that each of its columns may have, as heading_is takes them. */
    const char *headings[MOST_HEADINGS];
    /* What a row of `top` is, given that those above it are titles. */
    RowKind (*judge)(const DataFile *file, size_t row);
    Comments comments;
    bool header_is_usual; /* then a header on the first line needs no note */
    bool takes_brackets;  /* as in Reader */
    size_t most_rows;     /* unless it is 0, `top` gets the whole file, and more rows are refused */
    const char *rows_name; /* in that refusal */
} FileKind;

/* The caller opens the reader. Close the file whether or not anything succeeds. */
struct DataFile {
    Reader reader;
    const FileKind *kind;
    const void *owner;            /* for the judge */
    Records top;                  /* the first records, without comments */
    const Record *header;         /* or NULL */
    size_t column[MOST_HEADINGS]; /* of each of the kind's headings, or NO_COLUMN */
    size_t first, next;           /* in `top`: the first row of data; the next to be given */
};

/* The first fills `top`. The second then sets `header`, `column` and `first`. */
bool data_start(DataFile *file, const FileKind *kind, Error *error);
bool heading_find(DataFile *file, Error *error);

/* What a row has under one of the kind's headings; empty if the file has no such column. */
static inline Span data_cell(const DataFile *file, const Record *row, int heading) {
    return record_field(row, file->column[heading]).text;
}

/* Whether an empty row follows this one of `top`, in a file that is not just double-spaced. */
bool heading_is_set_apart(const DataFile *file, size_t row);

/* Whether this row has spaces that --delimiter space would split, in a file read as one column. */
bool heading_may_be_spaced(const DataFile *file, const Record *record);

/* The next row of data, good until the next call; NULL at the end. */
bool data_next(DataFile *file, const Record **record, Error *error);

void data_close(DataFile *file);

/* For a file that is read by lines, in which titles may stand anywhere. The first gives the next
 * line that is neither a comment nor what --header calls the header; its start is NULL at the end.
 * The marks of --delimiter and --quote become , and ". The second notes a line as a title. */
bool heading_next_line(Reader *reader, Span *line, Error *error);
bool heading_pass_title(Reader *reader, Span line, Error *error);

/* Takes a field off such a line, without its quotes; false at its end. The line may be prose, which
 * libcsv would refuse, so any of the usual delimiters ends a field and no quote is a mistake. */
bool heading_take_field(Span *rest, Buffer *field);

/* Whether a header's cell is one of these names, which have spaces between them. Case, punctuation
 * and a remark in parentheses are ignored: "Scratch by (rule)" is scratch_by. */
bool heading_is(const char *cell, const char *names);

/* The first column with one of the names, or NO_COLUMN. `header` may be NULL. */
size_t heading_column(const Record *header, const char *names);

#endif
