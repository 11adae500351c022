/* JSON as records, by jansson.
 *
 * Objects, in an array or one after another, give a header of all their keys and then a record
 * each. An array of arrays gives a record for each of them, and a flat array is one record. Strings
 * are marked as text, true and false are 1 and 0, and what is nested deeper stays JSON. */
#ifndef LUDEX_READ_JSON_ROWS_H
#define LUDEX_READ_JSON_ROWS_H

#include "ludex/base/lexicon.h"
#include "ludex/read/records.h"
#include "ludex/read/window.h"
#include "ludex/rows/spool.h"

/* Start from {0}. */
typedef struct {
    bool bounded; /* the caller refuses more than MAX_HELD_BYTES of it */
    Spool values; /* pairs of a column's number and its value; a line's number ends each record */
    Lexicon keys;
    bool header_due;
    Record record;
    size_t capacity;
    Buffer texts;
} JsonRows;

/* Whether text that starts so is JSON. `whole` says that there is no more of it. */
bool is_json(Span text, bool whole);

/* Takes the whole file, since the last object may bring a new key. */
bool json_rows_read(JsonRows *rows, Window *window, Error *error);

/* The record is good until the next call, and NULL at the end. */
bool json_rows_next(JsonRows *rows, Record **record, Error *error);

void json_rows_free(JsonRows *rows);

/* Takes a JSON string off the start of `rest` and adds its text; false if there is none. */
bool json_take_string(Span *rest, Buffer *out);

#endif
