/* Finds the header among titles and data. Wherever this passes over a line, the user is told. */
#include "ludex/base/number.h"
#include "ludex/rows/sheet.h"

enum { MOST_TITLES = 30 };

static bool is_number(Field field) {
    double value = 0;
    return !field.is_text && (real_parse(field.text.start, field.text.length, '.', &value) ||
                              real_parse(field.text.start, field.text.length, ',', &value));
}

typedef enum { LOOKS_PLAIN, LOOKS_LIKE_NAMES, LOOKS_LIKE_DATA } Look;

/* A word above a column of numbers is a name; with no such word, a number above one is data. */
static Look look_of(const Records *top, size_t index) {
    const Record *record = &top->at[index];
    Look look = LOOKS_PLAIN;
    for (size_t column = 0; column < record->used; column++) {
        size_t numbers = 0, words = 0;
        for (size_t below = index + 1; below < top->count; below++) {
            const Field field = record_field(&top->at[below], column);
            if (!field_is_empty(field)) ++*(is_number(field) ? &numbers : &words);
        }
        const Field own = record->fields[column];
        if (field_is_empty(own) || words > numbers) continue;
        if (is_number(own)) look = LOOKS_LIKE_DATA;
        else if (numbers > 0) return LOOKS_LIKE_NAMES;
    }
    return look;
}

/* How many fields most rows fill. */
static size_t usual_width(const Records *top) {
    size_t width = 1, best = 0;
    for (size_t i = 0; i < top->count; i++) {
        size_t same = 0;
        for (size_t other = 0; other < top->count; other++)
            same += top->at[other].used == top->at[i].used;
        if (top->at[i].filled < 2 || same < best) continue;
        best = same;
        width = top->at[i].used;
    }
    return width;
}

static bool has_number(const Record *record) {
    for (size_t i = 0; i < record->used; i++)
        if (is_number(record->fields[i])) return true;
    return false;
}

static bool is_title(const Records *top, size_t index, size_t width) {
    if (index + 1 >= top->count || index >= MOST_TITLES) return false;
    const Record *record = &top->at[index], *next = record + 1;
    /* In a list, only a phrase that is set off from what follows. */
    if (width == 1)
        return record->count == 1 && next->after_gap && strchr(record->fields[0].text.start, ' ') &&
               !has_number(next) && index == 0;
    if (record->used >= width) return false;
    const bool padded = record->count >= width, next_is_full = next->used >= width;
    if (record->filled == 1)
        return !padded || next->after_gap || !next_is_full ||
               look_of(top, index + 1) != LOOKS_LIKE_DATA;
    /* A few fields are a title only if something shows that the table starts later. */
    if (padded && !next->after_gap && next_is_full) return false;
    if (record->fields[0].text.start[0] == '#') return true;
    if (next_is_full)
        return look_of(top, index + 1) == LOOKS_LIKE_NAMES ||
               (next->after_gap && !has_number(next));
    return is_title(top, index + 1, width) && (next->after_gap || !padded || next[1].after_gap);
}

bool layout_find(const Reader *reader, const Records *top, Layout *layout, Error *error) {
    *layout = (Layout){.has_header = reader->header != HEADER_ABSENT};
    if (top->count == 0) return FAIL(error, "%s has no rows in it", reader->input.name);
    const size_t width = reader->dialect.is_list ? 1 : usual_width(top);
    while (reader->header == HEADER_UNKNOWN && is_title(top, layout->first, width)) layout->first++;
    const Record *first = &top->at[layout->first];
    layout->width = layout->has_header || first->count > width ? first->count : width;
    if (reader->header == HEADER_UNKNOWN && look_of(top, layout->first) == LOOKS_LIKE_DATA) {
        error_set(error, "this row could be data or the names of the columns; say which with "
                         "--no-header or --header");
        return reader_fail_at(reader, first->line, error);
    }
    if (layout->first > 0)
        context_note(reader->input.context,
                     "%s: took line %s as the header, and what is above it (\"%.*s\") as a title; "
                     "--header or --skip overrides that",
                     reader->input.name, with_commas(first->line).text,
                     SPAN_SHOWN(top->at[0].fields[top->at[0].used - 1].text));
    return true;
}
