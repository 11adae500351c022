#include "ludex/read/json_rows.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/read/json_value.h"

#include <jansson.h>

/* The values of a file are all of one kind. */
typedef enum { ITEMS_PLAIN, ITEMS_ARRAYS, ITEMS_OBJECTS } ItemKind;

/* jansson would hold a whole file in memory, so it is given one record at a time, and the array or
 * object that holds the records is walked here. */
typedef struct {
    JsonRows *rows;
    Window *window;
    size_t items;
    ItemKind kind;
    size_t plain; /* how many plain values the open record has */
    bool found;   /* the key of --records */
} Walk;

static bool fail_here(const Walk *walk, Error *error) {
    return window_fail_at(walk->window, walk->window->line, error);
}

/* Leaves the next thing that is not white space at hand, unless the file ends. */
static bool pass_blanks(Window *window, Error *error) {
    enum { LOOKAHEAD = 1 << 12 };
    do {
        if (!window_fill(window, LOOKAHEAD, error)) return false;
        window_advance(window, strspn(window->rest.start, " \t\r\n"));
    } while (window->rest.length == 0 && !window->input.ended);
    return true;
}

static bool take_mark(Window *window, char mark) {
    const bool found = *window->rest.start == mark;
    window_advance(window, found);
    return found;
}

static bool keep_cell(JsonRows *rows, size_t column, bool is_text, Span text, Error *error) {
    if (column >= MAX_FIELDS)
        return FAIL(error, "a row has more than the limit of %s fields",
                    with_commas(MAX_FIELDS).text);
    const Cell cells[] = {cell_integer((int64_t)column), cell_integer(is_text), cell_span(text)};
    return spool_add(&rows->values, cells, COUNT_OF(cells), error);
}

static bool keep_part(JsonRows *rows, size_t column, JsonValue *value, const json_t *part,
                      Error *error) {
    const bool is_text = json_is_string(part) || json_is_array(part) || json_is_object(part);
    rows->texts.length = 0;
    json_add_text(value, part, &rows->texts);
    return buffer_check(&rows->texts, error) &&
           keep_cell(rows, column, is_text, buffer_span(&rows->texts), error);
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
    if (rows->bounded && walk->window->input.taken > MAX_HELD_BYTES)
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
    const int64_t line = walk->window->line;
    AUTO(json_value_free) JsonValue value = {0};
    if (!json_take_value(walk->window, &value, error)) return false;
    walk->rows->likely_records.length = 0;
    if (at_top && walk->items == 0) suggest_records(value.tree, &walk->rows->likely_records);
    return keep_item(walk, key, &value, line, error) || window_fail_at(walk->window, line, error);
}

/* Moves to the next member of an array or object, or else past its closing mark. */
static bool next_member(Walk *walk, char closer, bool first, bool *more, Error *error) {
    if (!pass_blanks(walk->window, error)) return false;
    *more = !take_mark(walk->window, closer);
    if (!*more || first || take_mark(walk->window, ',')) return pass_blanks(walk->window, error);
    error_set(error, "this is not valid JSON: it needs a comma or its closing %c here", closer);
    return fail_here(walk, error);
}

static bool take_array(Walk *walk, Error *error) {
    for (bool first = true, more = true; next_member(walk, ']', first, &more, error);
         first = false) {
        if (!more) return true;
        if (!take_item(walk, NULL, false, error)) return false;
    }
    return false;
}

/* Takes a key and its colon. */
static bool take_key(Walk *walk, JsonValue *key, Error *error) {
    if (!json_take_value(walk->window, key, error) || !pass_blanks(walk->window, error))
        return false;
    if (json_is_string(key->tree) && take_mark(walk->window, ':'))
        return pass_blanks(walk->window, error);
    error_set(error, "this is not valid JSON: it needs a key in quotes and a colon here");
    return fail_here(walk, error);
}

static bool take_records(Walk *walk, const char *path, Error *error);

/* With no `path` left, the member is a record. Otherwise it may be on the way to them. */
static bool take_member(Walk *walk, const char *path, Error *error) {
    AUTO(json_value_free) JsonValue key = {0};
    if (!take_key(walk, &key, error)) return false;
    const char *name = json_string_value(key.tree);
    if (!path) return take_item(walk, name, false, error);
    if (same_text(path, name)) return take_records(walk, NULL, error);
    if (starts_with(path, name) && path[strlen(name)] == '.')
        return take_records(walk, path + strlen(name) + 1, error);
    AUTO(json_value_free) JsonValue unwanted = {0};
    return json_take_value(walk->window, &unwanted, error);
}

static bool take_records(Walk *walk, const char *path, Error *error) {
    walk->found |= !path;
    if (!path && take_mark(walk->window, '[')) return take_array(walk, error);
    if (!take_mark(walk->window, '{')) {
        error_set(error, "--records %.80s needs %s here", walk->rows->records,
                  path ? "an object" : "an array or an object");
        return fail_here(walk, error);
    }
    for (bool first = true, more = true; next_member(walk, '}', first, &more, error);
         first = false) {
        if (!more) return true;
        if (!take_member(walk, path, error)) return false;
    }
    return false;
}

/* One of the values of which the file is made. */
static bool take_top(Walk *walk, Error *error) {
    const char *records = walk->rows->records;
    if (records) return take_records(walk, same_text(records, ".") ? NULL : records, error);
    const int64_t line = walk->window->line;
    walk->plain = 0;
    const bool taken =
        take_mark(walk->window, '[') ? take_array(walk, error) : take_item(walk, NULL, true, error);
    return taken && (walk->plain == 0 || end_record(walk->rows, line, error));
}

bool json_rows_read(JsonRows *rows, Window *window, Error *error) {
    Walk walk = {.rows = rows, .window = window};
    for (;;) {
        if (!pass_blanks(window, error)) return false;
        /* JSON that was pasted from Markdown ends with a fence. */
        const bool at_fence = window->input.ended && span_is(span_trim(window->rest), "```");
        if (window->rest.length == 0 || at_fence) break;
        if (!take_top(&walk, error)) return false;
    }
    rows->header_due = walk.kind == ITEMS_OBJECTS || rows->keys.count > 0;
    if (!rows->records || walk.found) return true;
    return FAIL(error, "--records: %s has no key '%.80s'; keys are case-sensitive",
                window->input.name, rows->records);
}

/* A field's text goes into `texts`, which may move; so until the record is whole, its place there
 * stands in for its length. */
static bool set_field(JsonRows *rows, size_t column, bool is_text, Span text, Error *error) {
    Record *record = &rows->record;
    if (!grow(&record->fields, &rows->capacity, column + 1, sizeof(Field), error)) return false;
    while (record->count <= column) record->fields[record->count++] = (Field){0};
    record->fields[column] = (Field){.text.length = rows->texts.length, .is_text = is_text};
    buffer_add(&rows->texts, text.start, text.length);
    buffer_add_char(&rows->texts, '\0');
    return buffer_check(&rows->texts, error);
}

bool json_rows_next(JsonRows *rows, Record **record, Error *error) {
    *record = NULL;
    rows->record = (Record){.fields = rows->record.fields, .line = 1};
    rows->texts.length = 0;
    buffer_add_char(&rows->texts, '\0'); /* the text of every field that is left out */
    for (int column = 0; column < rows->keys.count + rows->keyed; column++) {
        const int key = column - rows->keyed;
        Span name = span_of("");
        if (rows->header_due) name = key < 0 ? span_of("key") : lexicon_word(&rows->keys, key);
        if (!set_field(rows, (size_t)column, rows->header_due, name, error)) return false;
    }
    for (const Cell *cells = NULL; !rows->header_due;) {
        if (!spool_next(&rows->values, &cells, error)) return false;
        if (!cells) return true;
        if (cells[0].type == CELL_NULL) {
            rows->record.line = cells[1].integer;
            break;
        }
        if (!set_field(rows, (size_t)cells[0].integer, cells[1].integer, cells[2].text, error))
            return false;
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
    buffer_free(&rows->likely_records);
}
