/* JSON as records, by jansson, with its numbers as they were typed.
 *
 * Objects, in an array or one after another, give a header of all their keys and then a record
 * each. An array of arrays gives a record for each of them, and a flat array is one record. Strings
 * are marked as text, true and false are 1 and 0, and what is nested deeper stays JSON.
 *
 * With `records`, they are the members of the array or object under that key, which may be a path
 * such as data.games; "." is the top object itself. */
#ifndef LUDEX_READ_JSON_H
#define LUDEX_READ_JSON_H

#include "ludex/base/lexicon.h"
#include "ludex/read/input.h"
#include "ludex/read/records.h"
#include "ludex/rows/spool.h"

/* Whether text that starts so is meant as JSON, valid or not. `whole` says that there is no more of
 * it. With `takes_brackets`, lists such as [a, b] are the caller's to read unless they are valid.
 */
bool is_json(Span text, bool whole, bool takes_brackets);

/* jansson keeps a number only as a double, and refuses one that is too large for that. So the
 * numbers in its tree just hold their places, and json_add_text takes their digits from the text.
 */
typedef struct {
    struct json_t *tree;
    Span text; /* what json_add_text has not yet passed; good until the input moves */
} JsonValue;

/* Takes the value at the start of the input. An error names its place. */
bool json_take_value(Input *input, JsonValue *value, Error *error);
void json_value_free(JsonValue *value);

/* Adds a part of the value as a cell's text: a string without its quotes, true as 1, null as
 * nothing, and an array or object as JSON. Every part must be asked for, in order. */
void json_add_text(JsonValue *value, const struct json_t *part, Buffer *out);

/* Takes a JSON string off the start of `rest` and adds its text; false if there is none. */
bool json_take_string(Span *rest, Buffer *out);

/* Start from {0}. */
typedef struct {
    bool bounded;        /* the caller refuses more than MAX_HELD_BYTES of it */
    const char *records; /* the value of --records, or NULL */

    Buffer likely_records; /* what --records could be, for one object that nests others */
    /* For each value: its column, whether it is text, and its text. A NULL column and the line end
     * each record. */
    Spool values;
    bool keyed; /* each record's key is a column before the others */
    Lexicon keys;
    bool header_due;
    Buffer text; /* of the value that is being kept */
    Draft draft;
} JsonRows;

/* Takes the whole file, since the last object may bring a new key. */
bool json_rows_read(JsonRows *rows, Input *input, Error *error);

/* The record is good until the next call, and NULL at the end. */
bool json_rows_next(JsonRows *rows, Record **record, Error *error);

void json_rows_free(JsonRows *rows);

#endif
