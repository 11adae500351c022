/* JSON as records, by jansson.
 *
 * Objects, in an array or one after another, give a header of all their keys and then a record
 * each. An array of arrays gives a record for each of them, and a flat array is one record. Strings
 * are marked as text, true and false are 1 and 0, and what is nested deeper stays JSON.
 *
 * With `records`, they are the members of the array or object under that key, which may be a path
 * such as data.games; "." is the top object itself. */
#ifndef LUDEX_READ_JSON_ROWS_H
#define LUDEX_READ_JSON_ROWS_H

#include "ludex/base/lexicon.h"
#include "ludex/read/records.h"
#include "ludex/read/window.h"
#include "ludex/rows/spool.h"

/* Start from {0}. */
typedef struct {
    bool bounded;        /* the caller refuses more than MAX_HELD_BYTES of it */
    const char *records; /* the value of --records, or NULL */

    Buffer
        likely_records; /* what --records could be, if the file is one object that nests others */
    /* For each value: its column, whether it is text, and its text. A NULL column and the line end
     * each record. */
    Spool values;
    bool keyed; /* each record's key is a column before the others */
    Lexicon keys;
    bool header_due;
    Record record;
    size_t capacity;
    Buffer texts;
} JsonRows;

/* Takes the whole file, since the last object may bring a new key. */
bool json_rows_read(JsonRows *rows, Window *window, Error *error);

/* The record is good until the next call, and NULL at the end. */
bool json_rows_next(JsonRows *rows, Record **record, Error *error);

void json_rows_free(JsonRows *rows);

#endif
