#include "ludex/read/json_rows.h"

#include "ludex/base/memory.h"
#include "ludex/base/number_format.h"
#include "ludex/base/number_parse.h"

#include <jansson.h>

enum {
    ONE_VALUE = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES,
    LOOKAHEAD = 1 << 12,
};

static const char blanks[] = " \t\r\n";

static const char *after_blanks(const char *text) { return text + strspn(text, blanks); }

bool is_json(Span text, bool whole) {
    const char *start = after_blanks(text.start), *inner = start + strspn(start, "[ \t\r\n");
    /* {"a": is an object, and {"a", is somebody's set. */
    const char *key = *inner == '{' ? after_blanks(inner + 1) : "";
    const char *key_end = *key == '"' ? key + 1 + strcspn(key + 1, "\"\\") : "";
    if (*key_end == '\\' || (*key_end == '"' && *after_blanks(key_end + 1) == ':')) return true;
    if (*start != '[') return false;
    json_error_t fault;
    json_t *array = json_loadb(text.start, text.length, 0, &fault);
    json_decref(array);
    /* The end of a sample may cut a value anywhere. */
    return array || (!whole && (size_t)fault.position + LOOKAHEAD > text.length);
}

bool json_take_string(Span *rest, Buffer *out) {
    json_error_t fault;
    json_t *string =
        *rest->start == '"' ? json_loadb(rest->start, rest->length, ONE_VALUE, &fault) : NULL;
    if (!string) return false;
    buffer_add_text(out, json_string_value(string));
    *rest = span_after(*rest, (size_t)fault.position);
    json_decref(string);
    return true;
}

static bool fail_on_line(const Window *window, int64_t line, Error *error) {
    return FAIL_AT(error, "%s, line %s", window->input.name, with_commas(line).text);
}

/* Leaves the next thing that is not white space at hand, unless the file ends. */
static bool pass_blanks(Window *window, Error *error) {
    do {
        if (!window_fill(window, LOOKAHEAD, error)) return false;
        window_advance(window, strspn(window->rest.start, blanks));
    } while (window->rest.length == 0 && !window->input.ended);
    return true;
}

static json_t *take_value(Window *window, Error *error) {
    json_error_t fault;
    for (size_t wanted = LOOKAHEAD; wanted <= 2 * (size_t)MAX_RECORD_BYTES; wanted *= 2) {
        if (!window_fill(window, wanted, error)) return NULL;
        json_t *value = json_loadb(window->rest.start, window->rest.length, ONE_VALUE, &fault);
        const bool may_be_cut = !window->input.ended &&
                                (size_t)fault.position + LONGEST_CHARACTER >= window->rest.length;
        if (value && !may_be_cut) {
            window_advance(window, (size_t)fault.position);
            return value;
        }
        json_decref(value);
        if (may_be_cut) continue;
        error_set(error, "this is not JSON that ludex can read: %s", fault.text);
        fail_on_line(window, window->line + fault.line - 1, error);
        return NULL;
    }
    error_set(error, "a row is longer than the limit of %d MB", MAX_RECORD_BYTES >> 20);
    fail_on_line(window, window->line, error);
    return NULL;
}

static int add_dump(const char *bytes, size_t length, void *out) {
    buffer_add(out, bytes, length);
    return 0;
}

static bool keep_value(JsonRows *rows, size_t column, const json_t *value, Error *error) {
    if (column >= MAX_FIELDS)
        return FAIL(error, "a row has more than the limit of %s fields",
                    with_commas(MAX_FIELDS).text);
    Cell cell = cell_null();
    if (json_is_string(value)) cell = cell_text(json_string_value(value));
    else if (json_is_integer(value)) cell = cell_integer(json_integer_value(value));
    else if (json_is_real(value)) cell = cell_real(json_real_value(value));
    else if (json_is_boolean(value)) cell = cell_integer(json_is_true(value));
    else if (!json_is_null(value)) {
        rows->texts.length = 0;
        json_dump_callback(value, add_dump, &rows->texts,
                           JSON_COMPACT | JSON_REAL_PRECISION(USUAL_DIGITS));
        cell = cell_buffer(&rows->texts);
    }
    return buffer_check(&rows->texts, error) &&
           spool_add(&rows->values, (const Cell[]){cell_integer((int64_t)column), cell}, 2, error);
}

static bool end_record(JsonRows *rows, int64_t line, Error *error) {
    return spool_add(&rows->values, (const Cell[]){cell_null(), cell_integer(line)}, 2, error);
}

static bool keep_record(JsonRows *rows, json_t *row, int64_t line, Error *error) {
    for (size_t i = 0; i < json_array_size(row); i++)
        if (!keep_value(rows, i, json_array_get(row, i), error)) return false;
    for (void *pair = json_object_iter(row); pair; pair = json_object_iter_next(row, pair)) {
        const int column = lexicon_add(&rows->keys, span_of(json_object_iter_key(pair)), error);
        if (column < 0 || !keep_value(rows, (size_t)column, json_object_iter_value(pair), error))
            return false;
    }
    return end_record(rows, line, error);
}

/* The values of a file are all objects, all arrays, or all plain. */
typedef struct {
    size_t count;
    bool objects, arrays;
} Items;

static bool take_item(JsonRows *rows, Window *window, Items *items, Error *error) {
    const int64_t line = window->line;
    json_t *value = take_value(window, error);
    if (!value) return false;
    if (items->count == 0) *items = (Items){0, json_is_object(value), json_is_array(value)};
    bool ok = false;
    if (rows->bounded && window->input.taken > MAX_HELD_BYTES)
        error_set(error, "the JSON is larger than the limit of %d MB for this command",
                  MAX_HELD_BYTES >> 20);
    else if (json_is_object(value) != items->objects || json_is_array(value) != items->arrays)
        error_set(error, "this value is not %s, as the first is",
                  items->objects  ? "an object"
                  : items->arrays ? "an array"
                                  : "a plain one");
    else if (items->objects || items->arrays) ok = keep_record(rows, value, line, error);
    else ok = keep_value(rows, items->count, value, error);
    items->count++;
    json_decref(value);
    return ok || fail_on_line(window, line, error);
}

static bool take_mark(Window *window, char mark) {
    const bool found = *window->rest.start == mark;
    window_advance(window, found);
    return found;
}

/* jansson would hold a whole array in memory, so it is given one item at a time. */
static bool take_array(JsonRows *rows, Window *window, Items *items, Error *error) {
    for (bool first = true; pass_blanks(window, error); first = false) {
        if (take_mark(window, ']')) return true;
        if (!first && !take_mark(window, ',')) {
            error_set(error, "the JSON array needs a comma or its closing ] here");
            return fail_on_line(window, window->line, error);
        }
        if (!pass_blanks(window, error) || !take_item(rows, window, items, error)) return false;
    }
    return false;
}

bool json_rows_read(JsonRows *rows, Window *window, Error *error) {
    const int64_t first_line = window->line;
    Items items = {0};
    bool ok = pass_blanks(window, error);
    while (ok && window->rest.length > 0)
        ok = (take_mark(window, '[') ? take_array : take_item)(rows, window, &items, error) &&
             pass_blanks(window, error);
    rows->header_due = items.objects;
    const bool flat = items.count > 0 && !items.objects && !items.arrays;
    return ok && (!flat || end_record(rows, first_line, error));
}

/* A field's text goes into `texts`, which may move; so until the record is whole, its place there
 * stands in for its length. */
static bool set_field(JsonRows *rows, size_t column, Cell value, Error *error) {
    Record *record = &rows->record;
    if (!grow(&record->fields, &rows->capacity, column + 1, sizeof(Field), error)) return false;
    while (record->count <= column) record->fields[record->count++] = (Field){0};
    const size_t start = rows->texts.length;
    record->fields[column] = (Field){.text.length = start, .is_text = value.type == CELL_TEXT};
    cell_format(value, value.type == CELL_REAL ? exact_digits(value.real) : 0, &rows->texts);
    if (value.type == CELL_REAL && !strpbrk(buffer_text(&rows->texts) + start, ".e"))
        buffer_add_text(&rows->texts, ".0");
    buffer_add_char(&rows->texts, '\0');
    return buffer_check(&rows->texts, error);
}

bool json_rows_next(JsonRows *rows, Record **record, Error *error) {
    *record = NULL;
    rows->record = (Record){.fields = rows->record.fields, .line = 1};
    rows->texts.length = 0;
    buffer_add_char(&rows->texts, '\0'); /* the text of every field that is left out */
    for (int key = 0; key < rows->keys.count; key++) {
        const Cell name =
            rows->header_due ? cell_span(lexicon_word(&rows->keys, key)) : cell_null();
        if (!set_field(rows, (size_t)key, name, error)) return false;
    }
    for (const Cell *pair = NULL; !rows->header_due;) {
        if (!spool_next(&rows->values, &pair, error)) return false;
        if (!pair) return true;
        if (pair[0].type == CELL_NULL) {
            rows->record.line = pair[1].integer;
            break;
        }
        if (!set_field(rows, (size_t)pair[0].integer, pair[1], error)) return false;
    }
    rows->header_due = false;
    *record = &rows->record;
    for (size_t i = 0; i < (*record)->count; i++) {
        Field *field = &(*record)->fields[i];
        field->text = span_of(rows->texts.bytes + field->text.length);
    }
    record_recount(*record);
    return true;
}

void json_rows_free(JsonRows *rows) {
    spool_free(&rows->values);
    lexicon_free(&rows->keys);
    free(rows->record.fields);
    buffer_free(&rows->texts);
}
