#include "ludex/base/number.h"

#include <math.h>

static const char digits[] = "0123456789";
static const double inch = MM_PER_INCH, foot = 12 * MM_PER_INCH;

/* Takes a unit, and gives it in millimetres; 0 if it is none. */
static double take_unit(const char **text) {
    const struct {
        const char *names;
        double length;
    } units[] = {
        {"mm millimetre millimetres millimeter millimeters", 1},
        {"cm centimetre centimetres centimeter centimeters", 10},
        {"m metre metres meter meters", 1000},
        {"in ins inch inches \" '' \u2033 \u201D", inch}, /* an editor may curl the marks */
        {"ft foot feet ' \u2032 \u2019", foot},
    };
    *text += strspn(*text, " -");
    const Span name = {*text, strcspn(*text, "0123456789 .,-")};
    *text += name.length;
    if (**text == '.' && !is_digit((*text)[1])) ++*text;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (span_is_one_of(name, units[i].names)) return units[i].length;
    return 0;
}

/* 5/8, or a sign such as that for a half. */
static bool take_fraction(const char **text, double *value) {
    static const char *const eighths[] = {"\u215B", "\u00BC", "\u215C", "\u00BD",
                                          "\u215D", "\u00BE", "\u215E"};
    for (size_t i = 0; i < COUNT_OF(eighths); i++) {
        if (!starts_with(*text, eighths[i])) continue;
        *text += strlen(eighths[i]);
        *value = (double)(i + 1) / 8;
        return true;
    }
    const char *bar = *text + strspn(*text, "0123456789.");
    double above = 0, below = 0;
    if (*bar != '/' || !real_parse(*text, (size_t)(bar - *text), '.', &above) ||
        !real_parse(bar + 1, strspn(bar + 1, digits), '.', &below))
        return false;
    *text = bar + 1 + strspn(bar + 1, digits);
    *value = above / below;
    return true;
}

/* 0.6, 1,5, 5/8, 23 1/2 or 23-1/2. */
static bool take_amount(const char **text, double *amount) {
    if (take_fraction(text, amount)) return true;
    const size_t size = strspn(*text, "0123456789.,");
    const char *comma = memchr(*text, ',', size);
    if (comma && strspn(comma + 1, digits) == 3) return false; /* it may mark thousands */
    if (!real_parse(*text, size, comma ? ',' : '.', amount)) return false;
    *text += size;
    const char *rest = *text + strspn(*text, " -");
    double fraction = 0;
    if (*amount != floor(*amount) || !take_fraction(&rest, &fraction)) return true;
    *text = rest;
    *amount += fraction;
    return true;
}

/* An amount and its unit; inches may follow feet. */
static bool length_parse(const char *text, double *length, double *unit) {
    double amount = 0, inches = 0;
    text += strspn(text, " ");
    if (!take_amount(&text, &amount)) return false;
    *unit = take_unit(&text);
    text += strspn(text, " ,-");
    if (*unit == foot && *text && (!take_amount(&text, &inches) || take_unit(&text) != inch))
        return false;
    *length = amount * *unit + inches * inch;
    return *unit > 0 && text[strspn(text, " ")] == '\0';
}

static bool typed_length_parse(const char *typed, double *length, double *unit) {
    AUTO(buffer_free) Buffer plain = {0}; /* a pasted length often has a no-break space */
    for (Span rest = span_of(typed); rest.length > 0;) {
        const char *start = rest.start;
        if (is_wide_space(utf8_next(&rest))) buffer_add_char(&plain, ' ');
        else buffer_add(&plain, start, (size_t)(rest.start - start));
    }
    return length_parse(buffer_text(&plain), length, unit);
}

bool option_in_inches(const Arguments *arguments, const Option *option) {
    double length = 0, unit = 0;
    return typed_length_parse(option_text(arguments, option), &length, &unit) &&
           (unit == inch || unit == foot);
}

bool option_length(const Arguments *arguments, const Option *option, double least, double most,
                   double *length, Error *error) {
    const char *typed = option_text(arguments, option);
    double unit = 0;
    if (!typed_length_parse(typed, length, &unit))
        return FAIL(
            error,
            "--%s takes a length with its unit, such as 15mm, 0.6in, 5/8in or 2ft, not '%.40s'",
            option->name, typed);
    return (*length >= least && *length <= most) ||
           FAIL(error, "--%s takes %gmm to %gmm, not %.40s", option->name, least, most, typed);
}
