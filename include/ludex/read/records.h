/* Text split into records of fields, by libcsv. reader.h decides how to split a user's file. */
#ifndef LUDEX_READ_RECORDS_H
#define LUDEX_READ_RECORDS_H

#include "ludex/rows/rows.h"

#include <csv.h>

enum {
    MAX_FIELDS = 20000,
    MAX_RECORD_BYTES = 16 << 20,
    MAX_HELD_BYTES = 32 << 20, /* of a file that is kept in memory */
    NO_MARK = '\0',            /* no text has it */
};

/* The marks that shape a file. With no delimiter each line is one field. */
typedef struct {
    char delimiter, quote;
    char comment; /* a line that starts with it is not split */
} Marks;

typedef struct {
    Span text; /* followed by a NUL */
    bool quoted;
    bool is_text; /* it was marked as text, so it is neither a number nor missing */
} Field;

static inline bool field_is_empty(Field field) { return field.text.length == 0 && !field.is_text; }

typedef struct {
    Field *fields;
    size_t count;
    size_t filled, used; /* how many are not empty; how many up to the last of those */
    int64_t line;        /* where it starts */
    bool after_gap;      /* an empty row came before it */
    bool stray_quote;    /* a quote mark stands inside a field that is not quoted */
    bool is_comment;
} Record;

/* Past the record's end it is empty. */
static inline Field record_field(const Record *record, size_t index) {
    return index < record->count ? record->fields[index] : (Field){.text = {"", 0}};
}

/* Empty for a column that is not there. */
enum { NO_COLUMN = MAX_FIELDS };
static inline const char *record_text(const Record *record, size_t column) {
    return record_field(record, column).text.start;
}

void record_recount(Record *record);

/* Whether it starts like a spreadsheet's row of sums. */
bool record_is_total(const Record *record);

/* A record that is being put together. Start from {0}. */
typedef struct {
    Record record;
    size_t capacity;
    Buffer texts;
} Draft;

/* Copies the field. Fields may come in any order, but none of them may be left out. */
bool draft_set(Draft *draft, size_t column, Field field, Error *error);

/* The record is good until the draft is cleared. */
Record *draft_finish(Draft *draft);
void draft_clear(Draft *draft);
void draft_free(Draft *draft);

/* Refuses a column past MAX_FIELDS. */
bool check_column_limit(size_t column, Error *error);

typedef struct {
    struct csv_parser parser;
    Marks marks;
    int64_t line; /* of the next text */
    Draft draft;
    size_t size;              /* of the record so far, in bytes */
    bool begun, complete;     /* the record */
    bool in_quotes, has_text; /* the field: it began with a quote mark, or with anything else */
    bool after_cr, failed;
    Error *error; /* for libcsv's callbacks */
} Splitter;

void splitter_init(Splitter *splitter, Marks marks, int64_t line);
void splitter_free(Splitter *splitter);

/* Takes text off `rest` up to the end of a record, which is good until the next call. The record
 * is NULL when the text ran out first. `last` says that no more text will come. Blank lines give
 * no record. An error is about the line that the draft starts on. */
bool splitter_take(Splitter *splitter, Span *rest, bool last, Record **record, Error *error);

/* Records kept in memory. Start from {0}. */
typedef struct {
    Record *at;
    size_t count, capacity;
    size_t bytes; /* of all their fields */
} Records;

static inline const Record *records_last(const Records *records) {
    return &records->at[records->count - 1];
}

bool records_add(Records *records, const Record *record, Error *error);
void records_free(Records *records);

#endif
