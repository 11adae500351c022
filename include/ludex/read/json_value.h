/* One JSON value at a time, by jansson, with its numbers as they were typed.
 *
 * jansson keeps a number only as a double, and refuses one that is too large for that. So the
 * numbers in its tree just hold their places, and json_add_text takes their digits from the text.
 */
#ifndef LUDEX_READ_JSON_VALUE_H
#define LUDEX_READ_JSON_VALUE_H

#include "ludex/read/window.h"

/* Whether text that starts so is meant as JSON, valid or not. `whole` says that there is no more of
 * it. With `takes_brackets`, lists such as [a, b] are the caller's to read unless they are valid.
 */
bool is_json(Span text, bool whole, bool takes_brackets);

typedef struct {
    struct json_t *tree;
    Span text; /* what json_add_text has not yet passed; good until the window moves */
} JsonValue;

/* Takes the value at the start of the window. An error names its place. */
bool json_take_value(Window *window, JsonValue *value, Error *error);
void json_value_free(JsonValue *value);

/* Adds a part of the value as a cell's text: a string without its quotes, true as 1, null as
 * nothing, and an array or object as JSON. Every part must be asked for, in order. */
void json_add_text(JsonValue *value, const struct json_t *part, Buffer *out);

/* Takes a JSON string off the start of `rest` and adds its text; false if there is none. */
bool json_take_string(Span *rest, Buffer *out);

#endif
