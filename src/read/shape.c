#include "ludex/read/shape.h"

#include "ludex/base/number.h"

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

size_t shape_width(const DataFile *file) {
    const Records *top = &file->top;
    if (file->reader.dialect.is_list) return 1;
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

static Field last_field(const Record *record) { return record->fields[record->used - 1]; }

/* In a list a title is set off from a name, and is a phrase or stands over a list of codes. */
static bool is_title_of_list(const Records *top) {
    const Record *first = top->at, *name = first + 1;
    if (top->count < 3 || first->filled > 1 || !name->after_gap ||
        count_digits(last_field(name)) > 0)
        return false;
    return strchr(last_field(first).text.start, ' ') || count_digits(last_field(name + 1)) > 0;
}

static bool is_title(const Records *top, size_t row, size_t width) {
    if (row + 1 >= top->count) return false;
    if (width == 1) return row == 0 && is_title_of_list(top);
    const Record *record = &top->at[row], *next = record + 1;
    const Look next_look = look_of(top, row + 1);
    const bool names_follow =
        next->filled >= width && !has_number(next) && next_look == LOOKS_LIKE_NAMES;
    if (names_follow && (next->after_gap || record->filled < width)) return true;
    if (record->used >= width) return false;

    /* A spreadsheet pads every row, so there a short row may be a header that lacks some names. */
    const bool padded = record->count >= width, next_is_full = next->used >= width;
    const bool heads_next = padded && next_is_full && !next->after_gap;
    if (record->filled == 1) return !heads_next || next_look != LOOKS_LIKE_DATA;
    if (heads_next) return false;
    if (record_text(record, 0)[0] == '#') return true;

    /* A few fields are a title only if something shows that the table starts later. */
    const bool words_follow = next->after_gap && next->filled >= width && !has_number(next);
    if (next_is_full) return next_look == LOOKS_LIKE_NAMES || words_follow;
    return is_title(top, row + 1, width) && (next->after_gap || !padded || next[1].after_gap);
}

/* One word above rows of words may head a list whose entries have commas in them. */
static bool may_head_a_list(const Records *top, size_t width) {
    const Record *first = top->at;
    const bool one_word = first->filled == 1 && !strpbrk(last_field(first).text.start, " #");
    return one_word && top->count > 2 && !first[1].after_gap && !is_title(top, 1, width) &&
           look_of(top, 1) == LOOKS_PLAIN;
}

/* Whether two lines have as many words, and a number in the same place, as rows of a table with
 * spaces between its fields do. */
static bool share_a_number(Span line, Span other) {
    bool shared = false;
    Field word = {0}, other_word = {0};
    while (span_next(&line, " \t", &word.text)) {
        if (!span_next(&other, " \t", &other_word.text)) return false;
        shared |= is_number(word) && is_number(other_word);
    }
    return shared && other.length == 0;
}

/* A word above values that all have digits, as "date" and "label" are, is surely a name. */
static bool heads_digits(const Records *top, size_t row) {
    for (size_t column = 0; column < top->at[row].used; column++) {
        const Field own = top->at[row].fields[column];
        size_t below = row + 1;
        while (below < top->count && count_digits(record_field(&top->at[below], column)) > 0)
            below++;
        const bool is_word = !field_is_empty(own) && count_digits(own) == 0;
        if (is_word && below > row + 1 && below == top->count) return true;
    }
    return false;
}

/* The first row that is no title. */
static RowKind judge_first(const DataFile *file, size_t row, size_t width) {
    const Records *top = &file->top;
    const Record *record = &top->at[row];
    const bool is_last = row + 1 == top->count;
    const Look look = look_of(top, row);
    if (look == LOOKS_LIKE_DATA || (is_last && file->reader.is_json)) return ROW_DATA_OR_HEADER;
    if (file->reader.dialect.is_list && !is_last && !record->fields[0].is_text &&
        share_a_number(record->fields[0].text, record_field(record + 1, 0).text))
        return ROW_DATA_OR_HEADER;
    if (width == 1 || has_number(record)) return ROW_LIKELY_HEADER;
    return look == LOOKS_LIKE_NAMES || heads_digits(top, row) ? ROW_HEADER : ROW_LIKELY_HEADER;
}

RowKind shape_judge(DataFile *file, size_t row) {
    const Records *top = &file->top;
    const size_t width = shape_width(file);
    if (top->at[row].filled == 0) return ROW_DATA_OR_HEADER; /* JSON's nulls */
    if (!is_title(top, row, width)) return judge_first(file, row, width);
    return row == 0 && may_head_a_list(top, width) ? ROW_TITLE_OR_HEADER : ROW_TITLE;
}
