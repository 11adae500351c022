#include "ludex/read/list_marks.h"

#include <stdlib.h>

static size_t blanks_at(const char *text) {
    static const char no_break_space[] = "\u00A0";
    const char *at = text;
    while (is_space(*at) || starts_with(at, no_break_space))
        at += is_space(*at) ? 1 : strlen(no_break_space);
    return (size_t)(at - text);
}

static size_t bullet_length(const char *text) {
    /* The last four are Word's, from its fonts of symbols. */
    static const char round[] = "\u2022 \u25E6 \u25CF \u25CB \u25AA \u25A0 \u2023 \u2043 \u00B7 "
                                "\u2610 \u27A2 \uF0B7 \uF0A7 \uF0D8 \uF0FC";
    /* These may start a word too, so a blank must follow. */
    static const char plain[] = "- * + o \u00A7 \u2013 \u2014";
    Span rest = span_of(text);
    utf8_next(&rest);
    const Span first = {text, (size_t)(rest.start - text)};
    const bool stands_apart = rest.length == 0 || blanks_at(rest.start) > 0;
    /* "o gato" is Portuguese, where Word puts a tab after its o. */
    if (lower_case(*text) == 'o' && *rest.start == ' ') return 0;
    if (span_is_one_of(first, round) || (stands_apart && span_is_one_of(first, plain)))
        return first.length;
    return 0;
}

/* 1. 1) (1) [1] 1: and 1 -, or a letter or Roman number with a point or parenthesis. */
static size_t counter_length(const char *text) {
    const char *start = text + (*text == '(' || *text == '[');
    size_t size = strspn(start, "0123456789");
    const bool in_digits = size > 0;
    if (!in_digits) size = strspn(start, is_letter(*start) && *start < 'a' ? "IVXL" : "ivxl");
    if (size == 0) size = is_letter(*start);
    if (size == 0) return 0;
    const char *sign = start + size;
    if (in_digits && starts_with(sign, " - ")) sign++;
    else if (!*sign || !strchr(in_digits ? ".)]:" : ".)", *sign)) return 0;
    const char *end = sign + 1 + starts_with(sign, ".)");
    const size_t gap = blanks_at(end);
    /* 1.5, 3:00, 7 - 2 and e.g. are entries. */
    if (gap == 0 && *end && (!in_digits || is_digit(*end))) return 0;
    if (strchr("-:", *sign) && is_digit(end[gap])) return 0;
    return (size_t)(end - text);
}

size_t list_mark_length(const char *text) {
    if (!*text) return 0;
    size_t length = counter_length(text);
    if (length == 0) length = bullet_length(text);
    if (length == 0) return 0;
    length += blanks_at(text + length);
    const bool has_box = starts_with(text + length, "[ ] ") || starts_with(text + length, "[x] ");
    return length + (has_box ? strlen("[ ] ") : 0);
}

/* Whether a mark could come after the one before, which is "" for the first. */
static bool follows(const char *text, const char *before) {
    if (counter_length(text) == 0) return true;
    text += strspn(text, "([");
    before += strspn(before, "([");
    if (is_digit(*text)) {
        const long number = strtol(text, NULL, 10);
        return number == 1 || number > strtol(before, NULL, 10);
    }
    const bool is_roman = is_letter(text[1]) || is_letter(before[*before != '\0']);
    return is_roman || *text == *before + 1 || (!*before && strchr("aAiI", *text));
}

bool is_marked_entry(const Record *row) {
    const size_t mark = list_mark_length(record_text(row, 0));
    return mark > 0 && (mark < row->fields[0].text.length || row->filled > 1);
}

bool is_marked_list(const Records *rows) {
    size_t marked = 0;
    const char *before = "";
    for (size_t row = 0; row < rows->count; row++) {
        const char *text = record_text(&rows->at[row], 0);
        if (!is_marked_entry(&rows->at[row])) continue;
        marked += follows(text, before);
        before = text;
    }
    return marked > 1 && 2 * marked > rows->count;
}

static bool is_lone_mark(const Record *row) {
    return list_mark_length(record_text(row, 0)) > 0 && !is_marked_entry(row);
}

bool drop_lone_marks(Records *rows) {
    size_t lone = 0;
    for (size_t row = 0; row + 1 < rows->count; row++)
        lone += is_lone_mark(&rows->at[row]) && !is_lone_mark(&rows->at[row + 1]);
    if (lone < 3 || 2 * lone + 1 < rows->count) return false; /* one line may be a title */
    size_t kept = 0;
    for (size_t row = 0; row < rows->count; row++) {
        if (is_lone_mark(&rows->at[row])) free(rows->at[row].fields);
        else rows->at[kept++] = rows->at[row];
    }
    rows->count = kept;
    return true;
}
