/* Spreadsheets differ, and so do their locales, so the rule is wide: text is at risk when it has
 * digits and otherwise only what numbers, money, dates and times are written with. Three shapes
 * that none of them touches are let through, since ludex writes them often: 3 6 8, (0 1)(2 3)
 * and ..7.5 */
#include "ludex/rows/spreadsheet.h"

#include "ludex/base/number.h"

typedef struct {
    int groups;     /* runs of digits */
    bool thousands; /* each after the first has three digits, but for a fraction */
    bool joined;    /* something other than spaces stands between or beside them */
    int opened;     /* parentheses */
} Shape;

static bool is_month(Span word) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    for (size_t i = 0; word.length >= 3 && i < COUNT_OF(months); i++) {
        size_t same = 0;
        while (same < word.length && lower_case(word.start[same]) == months[i][same]) same++;
        if (same == word.length) return true;
    }
    return false;
}

/* The letters of 12e3, 2026-12-25T10:00Z, 5 pm and Dec 25. */
static bool is_numeric_word(Span word, Span text, const Shape *shape) {
    const char *after = word.start + word.length;
    const bool last = after == text.start + text.length;
    if (shape->groups > 0 && (span_is(word, "am") || span_is(word, "pm"))) return last;
    if (shape->groups == 0 || word.length > 1 || !is_digit(word.start[-1])) return is_month(word);
    if (span_is(word, "z")) return last && shape->groups > 3;
    if (span_is(word, "t")) return !last && shape->groups == 3;
    return !last && span_is(word, "e");
}

static Span take_run(Span *rest, bool (*belongs)(char)) {
    Span run = {rest->start, 0};
    while (run.length < rest->length && belongs(run.start[run.length])) run.length++;
    *rest = span_after(*rest, run.length);
    return run;
}

static bool is_space_sign(int32_t c) { return c == ' ' || c == 0xA0 || c == 0x202F; }

static bool is_number_sign(int32_t c) {
    const bool money = (c >= 0xA2 && c <= 0xA5) || (c >= 0x20A0 && c <= 0x20BF);
    return money || c == 0x2212 || (c > 0 && c < 0x80 && strchr(".,:/-+%$'", c));
}

static bool looks_numeric(Span text) {
    if (text.start[text.length - 1] == '\'') return false; /* 4' is four feet, and stays text */
    Shape shape = {.thousands = true};
    for (Span rest = text; rest.length > 0;) {
        if (is_digit(*rest.start)) {
            const bool fraction = shape.groups > 0 && strchr(".,", rest.start[-1]);
            const size_t digits = take_run(&rest, is_digit).length;
            if (shape.groups++ == 0 ? digits > 3 : digits != 3 && !(fraction && rest.length == 0))
                shape.thousands = false;
        } else if (is_letter(*rest.start)) {
            if (!is_numeric_word(take_run(&rest, is_letter), text, &shape)) return false;
            shape.joined = true;
        } else {
            const int32_t c = utf8_next(&rest);
            if (c == '.' && rest.length > 0 && *rest.start == '.') return false;
            if (c == '(' && ++shape.opened > 1) return false;
            if (is_number_sign(c)) shape.joined = true;
            else if (!is_space_sign(c) && c != '(' && c != ')') return false;
        }
    }
    enum { MOST_GROUPS = 9 }; /* 2026-12-25 10:00:00.000+01:00 */
    if (shape.groups <= 1) return shape.groups == 1;
    return shape.thousands || (shape.joined && shape.groups <= MOST_GROUPS);
}

bool spreadsheet_needs_guard(Span text) {
    if (text.length == 0) return false;
    if (text.start[0] == '\t' || text.start[0] == '\r' || text.start[0] == '\'') return true;
    text = span_trim(text); /* a spreadsheet may be set to trim before it looks */
    if (text.length == 0) return false;
    const char first = text.start[0];
    if (first == '=' || first == '+' || first == '-' || first == '@') return true;
    if (span_is(text, "true") || span_is(text, "false")) return true;
    if (text.length >= 4 && starts_with_any_case(text.start, "sep=")) return true;
    if (text.length >= 3 && starts_with(text.start, "```")) return true;
    return looks_numeric(text);
}

bool spreadsheet_check_rows(int64_t rows, Error *error) {
    if (rows < SPREADSHEET_ROWS) return true;
    return FAIL(error,
                "a sheet holds %s rows and there are more; keep fewer with --where or --limit, or "
                "write CSV",
                with_commas(SPREADSHEET_ROWS).text);
}
