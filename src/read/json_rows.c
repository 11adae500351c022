#include "ludex/read/json.h"

#include <jansson.h>

/* The values of a file are all of one kind. */
typedef enum { ITEMS_PLAIN, ITEMS_ARRAYS, ITEMS_OBJECTS } ItemKind;

/* jansson would hold a whole file in memory, so it is given one record at a time, and the array or
 * object that holds the records is walked here. */
typedef struct {
    JsonRows *rows;
    Input *input;
    size_t items;
    ItemKind kind;
    size_t plain; /* how many plain values the open record has */
    bool found;   /* the key of --records */
} Walk;

/* Leaves the next thing that is not white space at hand, unless the file ends. */
static bool pass_blanks(Input *input, Error *error) {
    enum { LOOKAHEAD = 1 << 12 };
    do {
        if (!input_fill(input, LOOKAHEAD, error)) return false;
        input_advance(input, strspn(input->rest.start, " \t\r\n"));
    } while (input->rest.length == 0 && !input->ended);
    return true;
}

static bool take_mark(Input *input, char mark) {
    const bool found = *input->rest.start == mark;
    input_advance(input, found);
    return found;
}

static bool keep_cell(JsonRows *rows, size_t column, bool is_text, Span text, Error *error) {
    if (!check_column_limit(column, error)) return false;
    const Cell cells[] = {cell_integer((int64_t)column), cell_integer(is_text), cell_span(text)};
    return spool_add(&rows->values, cells, COUNT_OF(cells), error);
}

static bool keep_part(JsonRows *rows, size_t column, JsonValue *value, const json_t *part,
                      Error *error) {
    const bool is_text = json_is_string(part) || json_is_array(part) || json_is_object(part);
    rows->text.length = 0;
    json_add_text(value, part, &rows->text);
    return buffer_check(&rows->text, error) &&
           keep_cell(rows, column, is_text, buffer_span(&rows->text), error);
}

static bool keep_named(JsonRows *rows, const char *name, JsonValue *value, const json_t *part,
                       Error *error) {
    const int number = lexicon_add(&rows->keys, span_of(name), error);
    return number >= 0 && keep_part(rows, (size_t)number + rows->keyed, value, part, error);
}

static bool end_record(JsonRows *rows, int64_t line, Error *error) {
    const Cell cells[] = {cell_null(), cell_integer(line), cell_null()};
    return spool_add(&rows->values, cells, COUNT_OF(cells), error);
}

static bool keep_record(JsonRows *rows, JsonValue *value, Error *error) {
    json_t *row = value->tree;
    for (size_t i = 0; i < json_array_size(row); i++)
        if (!keep_part(rows, i, value, json_array_get(row, i), error)) return false;
    for (void *pair = json_object_iter(row); pair; pair = json_object_iter_next(row, pair))
        if (!keep_named(rows, json_object_iter_key(pair), value, json_object_iter_value(pair),
                        error))
            return false;
    return true;
}

/* `key` is the one that the value stands under, or NULL in an array. */
static bool keep_item(Walk *walk, const char *key, JsonValue *value, int64_t line, Error *error) {
    static const char *const kind_names[] = {"a plain one", "an array", "an object"};
    JsonRows *rows = walk->rows;
    ItemKind kind = ITEMS_PLAIN;
    if (json_is_object(value->tree)) kind = ITEMS_OBJECTS;
    if (json_is_array(value->tree) && !key) kind = ITEMS_ARRAYS;
    if (walk->items++ == 0) {
        walk->kind = kind;
        rows->keyed = key != NULL;
    }
    if (rows->bounded && walk->input->taken > MAX_HELD_BYTES)
        return FAIL(error, "the JSON is larger than the limit of %d MB for this command",
                    MAX_HELD_BYTES >> 20);
    if (kind != walk->kind)
        return FAIL(error, "this value is not %s, as the first is", kind_names[walk->kind]);
    if (rows->keyed != (key != NULL))
        return FAIL(error, "some records are in an array, and some under keys");
    if (key && !keep_cell(rows, 0, true, span_of(key), error)) return false;
    if (kind != ITEMS_PLAIN)
        return keep_record(rows, value, error) && end_record(rows, line, error);
    if (!rows->records) return keep_part(rows, walk->plain++, value, value->tree, error);
    return keep_named(rows, "value", value, value->tree, error) && end_record(rows, line, error);
}

/* Whether its values are objects that start alike, as records under their ids do. */
static bool is_keyed(json_t *object) {
    const char *shared = NULL;
    for (void *pair = json_object_iter(object); pair; pair = json_object_iter_next(object, pair)) {
        json_t *record = json_object_iter_value(pair);
        if (!shared) shared = json_object_iter_key(json_object_iter(record));
        if (!shared || !json_object_get(record, shared)) return false;
    }
    return json_object_size(object) > 1;
}

/* Adds the path to the largest collection in an object, and gives its size; 0 if there is none. */
static size_t find_records(json_t *object, Buffer *path) {
    if (is_keyed(object)) return json_object_size(object);
    const size_t start = path->length;
    size_t most = 0;
    for (void *pair = json_object_iter(object); pair; pair = json_object_iter_next(object, pair)) {
        json_t *member = json_object_iter_value(pair);
        AUTO(buffer_free) Buffer inner = {0};
        size_t size = find_records(member, &inner);
        /* A list of plain values, such as the names of the columns, is the last choice. */
        const json_t *first = json_array_get(member, 0);
        if (first) size = 1;
        if (json_is_object(first) || json_is_array(first)) size += json_array_size(member);
        if (size <= most) continue;
        most = size;
        path->length = start;
        buffer_printf(path, "%s%s%s", json_object_iter_key(pair), inner.length > 0 ? "." : "",
                      buffer_text(&inner));
    }
    return most;
}

static void suggest_records(json_t *object, Buffer *path) {
    bool nests = false;
    for (void *pair = json_object_iter(object); pair; pair = json_object_iter_next(object, pair))
        nests |= json_is_object(json_object_iter_value(pair));
    find_records(object, path);
    if (nests && path->length == 0) buffer_add_char(path, '.');
}

static bool take_item(Walk *walk, const char *key, bool at_top, Error *error) {
    const int64_t line = walk->input->line;
    AUTO(json_value_free) JsonValue value = {0};
    if (!json_take_value(walk->input, &value, error)) return false;
    walk->rows->likely_records.length = 0;
    if (at_top && walk->items == 0) suggest_records(value.tree, &walk->rows->likely_records);
    return keep_item(walk, key, &value, line, error) || input_fail_at(walk->input, line, error);
}

/* Takes a key and its colon. */
static bool take_key(Input *input, JsonValue *key, Error *error) {
    if (!json_take_value(input, key, error) || !pass_blanks(input, error)) return false;
    if (json_is_string(key->tree) && take_mark(input, ':')) return pass_blanks(input, error);
    return FAIL_ON_LINE(error, input, input->line,
                        "this is not valid JSON: it needs a key in quotes and a colon here");
}

static bool take_records(Walk *walk, const char *path, Error *error);

/* With no `path` left, an object's member is a record. Otherwise it may be on the way to them. */
static bool take_member(Walk *walk, const char *path, Error *error) {
    AUTO(json_value_free) JsonValue key = {0};
    if (!take_key(walk->input, &key, error)) return false;
    const char *name = json_string_value(key.tree);
    if (!path) return take_item(walk, name, false, error);
    if (same_text(path, name)) return take_records(walk, NULL, error);
    if (starts_with(path, name) && path[strlen(name)] == '.')
        return take_records(walk, path + strlen(name) + 1, error);
    AUTO(json_value_free) JsonValue unwanted = {0};
    return json_take_value(walk->input, &unwanted, error);
}

/* Takes the rest of an array or object that has been opened, and its closing mark. */
static bool take_members(Walk *walk, char closer, const char *path, Error *error) {
    Input *input = walk->input;
    for (bool first = true;; first = false) {
        if (!pass_blanks(input, error)) return false;
        if (take_mark(input, closer)) return pass_blanks(input, error);
        if (!first && !take_mark(input, ','))
            return FAIL_ON_LINE(error, input, input->line,
                                "this is not valid JSON: it needs a comma or its closing %c here",
                                closer);
        if (!pass_blanks(input, error)) return false;
        const bool taken =
            closer == ']' ? take_item(walk, NULL, false, error) : take_member(walk, path, error);
        if (!taken) return false;
    }
}

static bool take_records(Walk *walk, const char *path, Error *error) {
    Input *input = walk->input;
    walk->found |= !path;
    if (!path && take_mark(input, '[')) return take_members(walk, ']', NULL, error);
    if (take_mark(input, '{')) return take_members(walk, '}', path, error);
    return FAIL_ON_LINE(error, input, input->line, "--records %.80s needs %s here",
                        walk->rows->records, path ? "an object" : "an array or an object");
}

/* One of the values of which the file is made. */
static bool take_top(Walk *walk, Error *error) {
    const char *records = walk->rows->records;
    if (records) return take_records(walk, same_text(records, ".") ? NULL : records, error);
    const int64_t line = walk->input->line;
    walk->plain = 0;
    const bool taken = take_mark(walk->input, '[') ? take_members(walk, ']', NULL, error)
                                                   : take_item(walk, NULL, true, error);
    return taken && (walk->plain == 0 || end_record(walk->rows, line, error));
}

bool json_rows_read(JsonRows *rows, Input *input, Error *error) {
    Walk walk = {.rows = rows, .input = input};
    for (;;) {
        if (!pass_blanks(input, error)) return false;
        /* JSON that was pasted from Markdown ends with a fence. */
        const bool at_fence = input->ended && span_is(span_trim(input->rest), "```");
        if (input->rest.length == 0 || at_fence) break;
        if (!take_top(&walk, error)) return false;
    }
    rows->header_due = walk.kind == ITEMS_OBJECTS || rows->keys.count > 0;
    if (!rows->records || walk.found) return true;
    return FAIL(error, "--records: %s has no key '%.80s'; keys are case-sensitive", input->name,
                rows->records);
}

bool json_rows_next(JsonRows *rows, Record **record, Error *error) {
    *record = NULL;
    draft_clear(&rows->draft);
    /* Every key has a field: its name in the header, and in a record nothing until a value comes.
     */
    for (int column = 0; column < rows->keys.count + rows->keyed; column++) {
        const int key = column - rows->keyed;
        Field field = {.text = span_of(""), .is_text = rows->header_due};
        if (rows->header_due)
            field.text = key < 0 ? span_of("key") : lexicon_word(&rows->keys, key);
        if (!draft_set(&rows->draft, (size_t)column, field, error)) return false;
    }
    const Cell *cells = NULL;
    while (!rows->header_due) {
        if (!spool_next(&rows->values, &cells, error)) return false;
        if (!cells) return true;
        if (cells[0].type == CELL_NULL) break;
        const Field field = {.text = cells[2].text, .is_text = cells[1].integer};
        if (!draft_set(&rows->draft, (size_t)cells[0].integer, field, error)) return false;
    }
    rows->draft.record.line = cells ? cells[1].integer : 1;
    rows->header_due = false;
    *record = draft_finish(&rows->draft);
    return true;
}

void json_rows_free(JsonRows *rows) {
    spool_free(&rows->values);
    lexicon_free(&rows->keys);
    draft_free(&rows->draft);
    buffer_free(&rows->text);
    buffer_free(&rows->likely_records);
}
