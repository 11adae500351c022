#include "ludex/horse/board_cells.h"

#include "ludex/base/number.h"

#include <stdio.h>
#include <stdlib.h>

/* Takes the next run of letters off a text; false at its end. */
static bool next_word(const char **text, Span *word) {
    while (**text && !is_letter(**text)) ++*text;
    *word = (Span){*text, 0};
    for (; is_letter(**text); ++*text) word->length++;
    return word->length > 0;
}

bool has_word(const char *text, const char *words) {
    for (Span word; next_word(&text, &word);)
        if (span_is_one_of(word, words)) return true;
    return false;
}

int court_horse(Span word) {
    if (span_is_one_of(word, "j jack jacks")) return 11;
    return span_is_one_of(word, "q queen queens") ? 12 : 0;
}

bool next_number(const char **text, long *number) {
    while (**text && !is_digit(**text)) {
        Span word = {*text, 0};
        while (is_letter(word.start[word.length])) word.length++;
        *text += word.length > 0 ? word.length : 1;
        if ((*number = court_horse(word)) > 0) return true;
    }
    if (!**text) return false;
    *number = strtol(*text, NULL, 10);
    *text += strspn(*text, "0123456789");
    return true;
}

int horses_in(const char *text, int horses[2]) {
    int count = 0;
    for (long horse = 0; next_number(&text, &horse);) {
        if (count == 2 || horse < 1 || horse > LAST_HORSE) return 0;
        horses[count++] = (int)horse;
    }
    return count;
}

int horses_named(const char *text, int horses[2]) {
    int64_t number = 0;
    if (whole_parse(text, strlen(text), &number)) { /* a spreadsheet may have saved it as 7.0 */
        horses[0] = (int)number;
        return number >= 1 && number <= LAST_HORSE;
    }
    const char *rest = text;
    for (Span word; next_word(&rest, &word);)
        if (!court_horse(word) &&
            !span_is_one_of(
                word,
                "lane lanes step steps horse horses hole holes length no and or of for to win"))
            return 0;
    return starts_with_any_case(text, "win") ? 0 : horses_in(text, horses);
}

bool take_lane_pair(const char **text, LanePair *pair) {
    static const char between[] = " \t\r\n,;{}'\"";
    const char *start = *text + strspn(*text, between), *sign = strpbrk(start, ":=");
    if (!sign) sign = strstr(start, "- ");
    char name[32];
    if (!sign || sign - start >= (int)sizeof name) return false;
    snprintf(name, sizeof name, "%.*s", (int)(sign - start), start);
    pair->count = strpbrk(name, ",;") ? 0 : horses_named(name, pair->horses);
    const char *length = sign + 1 + strspn(sign + 1, " \t");
    pair->length = (Span){length, strspn(length, "0123456789.")};
    if (pair->count == 0 || !is_digit(*length)) return false;

    const char *rest = length + pair->length.length;
    rest += strspn(rest, " ");
    const Span unit = {rest, strcspn(rest, between)};
    pair->says_holes = span_is_one_of(unit, "hole holes");
    pair->says_steps = span_is_one_of(unit, "step steps");
    if (pair->says_holes || pair->says_steps) rest += unit.length;
    *text = rest + strspn(rest, between);
    return true;
}

bool is_lane_pairs(const char *text) {
    for (LanePair pair; take_lane_pair(&text, &pair);)
        if (!*text) return true;
    return false;
}

bool row_lane_pairs(const Record *row, Buffer *text) {
    for (size_t i = 0; i < row->used; i++) buffer_printf(text, " %s", record_text(row, i));
    return is_lane_pairs(buffer_text(text));
}

bool is_lane_number(const char *text) {
    text += strspn(text, "[({ +-");
    return is_digit(*text) && text[strspn(text, "0123456789.])} ")] == '\0' && !strchr(text, ' ');
}

/* A board or an attempt at one: three numbers and hardly a letter, or two and nothing else. */
static bool is_list(const char *text) {
    int numbers = 0, letters = 0;
    for (const char *c = text; *c; c++) {
        numbers += is_digit(*c) && !is_digit(c[1]);
        letters += is_letter(*c);
    }
    if (numbers == 2) return text[strspn(text, "0123456789 []")] == '\0';
    const bool date = numbers == 3 && strpbrk(text + 1, "-/.:");
    return numbers >= 3 && !date && (letters < numbers || strchr(text, '_'));
}

/* Passes over a name before a list: "Grandpa 3 6 8 ...", "Board 1: 3 6 8 ...". */
static const char *after_name(const char *text) {
    if (strrchr(text, ':')) text = strrchr(text, ':') + 1;
    while (strcspn(text, " ") < strcspn(text, "0123456789[(_")) text += strcspn(text, " ") + 1;
    return text;
}

const char *row_label(const Record *row) {
    for (size_t i = 0; i < row->used; i++) {
        const char *text = after_name(record_text(row, i));
        if (starts_with_any_case(text, "board_") && is_digit(text[6]) && strchr(text + 6, '_'))
            return text;
    }
    return NULL;
}

const char *row_list(const Record *row, size_t column) {
    const char *text = after_name(record_text(row, column));
    return is_list(text) && !starts_with_any_case(text, "board_") ? text : NULL;
}

const char *row_lane(const Record *row, size_t column) {
    const char *text = record_text(row, column), *colon = strstr(text, ": ");
    return colon && column == 0 ? colon + strspn(colon, ": ") : text;
}

CellRun row_numbers(const Record *row, size_t from) {
    size_t end = row->used;
    while (from < end && !is_lane_number(row_lane(row, from))) from++;
    while (end > from && !is_lane_number(row_lane(row, end - 1))) end--;
    return (CellRun){from, end > from ? end - from : 0};
}
