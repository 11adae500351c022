/* Finds the header among titles and data. Wherever this passes over a line, the user is told. */
#include "ludex/read/layout.h"

#include "ludex/base/number_format.h"
#include "ludex/base/number_parse.h"

enum { MOST_TITLES = 30 };

static bool is_number(Field field) {
    double value = 0;
    return !field.is_text && (real_parse(field.text.start, field.text.length, '.', &value) ||
                              real_parse(field.text.start, field.text.length, ',', &value));
}

static size_t count_digits(Field field) {
    size_t digits = 0;
    for (size_t i = 0; i < field.text.length; i++) digits += is_digit(field.text.start[i]);
    return digits;
}

/* Labels, dates and codes differ from their like only in their digits. */
static bool is_code_like(Field field, Field other) {
    if (field.is_text || field.text.length != other.text.length || count_digits(field) < 3)
        return false;
    for (size_t i = 0; i < field.text.length; i++)
        if (field.text.start[i] != other.text.start[i] &&
            !(is_digit(field.text.start[i]) && is_digit(other.text.start[i])))
            return false;
    return true;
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
        if (index + 1 < top->count && is_code_like(own, record_field(record + 1, column)))
            look = LOOKS_LIKE_DATA;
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
    /* In a list, only what is set off from a name, and is a phrase or has no other explanation. */
    if (width == 1)
        return index == 0 && next->after_gap && record->filled == 1 &&
               count_digits(next->fields[next->used - 1]) == 0 && index + 2 < top->count &&
               (strchr(record->fields[record->used - 1].text.start, ' ') ||
                count_digits(next[1].fields[next[1].used - 1]) > 0);
    const bool names_follow =
        next->filled >= width && !has_number(next) && look_of(top, index + 1) == LOOKS_LIKE_NAMES;
    if (names_follow && (next->after_gap || record->filled < width)) return true;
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
    const Field above = top->at[0].fields[top->at[0].used - 1];
    const bool one_word =
        layout->first == 1 && top->at[0].filled == 1 && !strpbrk(above.text.start, " #");
    if (one_word && !first->after_gap && top->count > 2 && look_of(top, 1) == LOOKS_PLAIN) {
        error_set(error,
                  "\"%.*s\" could be a title or the header; say which with --skip %s or --header, "
                  "and for a list add --delimiter none",
                  SPAN_SHOWN(above.text), with_commas(top->at[0].line).text);
        return reader_fail_at(reader, top->at[0].line, error);
    }
    if (layout->first == 0 && layout->has_header && reader->header == HEADER_UNKNOWN &&
        top->count > 1 && first[1].after_gap)
        context_note(reader->input.context,
                     "%s: took line %s as the header; if it is a title, add --skip %s",
                     reader->input.name, with_commas(first->line).text,
                     with_commas(first->line).text);
    if (layout->first > 0)
        context_note(reader->input.context,
                     "%s: took line %s as the header, and what is above it (\"%.*s\") as a title; "
                     "--header or --skip overrides that",
                     reader->input.name, with_commas(first->line).text, SPAN_SHOWN(above.text));
    return true;
}
