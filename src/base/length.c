#include "ludex/base/length.h"

#include "ludex/base/number_parse.h"

/* In millimetres; 0 if it is no unit. */
static double unit_length(const char *unit) {
    if (same_name(unit, "mm")) return 1;
    if (same_name(unit, "cm")) return 10;
    return is_one_of(unit, "in \"") ? 25.4 : 0;
}

/* Reads [WHOLE ]NUMBER[/DIVISOR] UNIT, as in 23 1/2in. */
static bool length_parse(const char *text, double *length) {
    double whole = 0, number = 0, divisor = 1;
    size_t size = strspn(text, "0123456789");
    const bool mixed = size > 0 && text[size] == ' ' && strchr(text, '/');
    if (mixed) {
        real_parse(text, size, '.', &whole);
        text += size + 1;
    }
    size = strspn(text, "0123456789.");
    if (!real_parse(text, size, '.', &number)) return false;
    text += size;
    if (text[0] == '/' && is_digit(text[1])) {
        size = strspn(++text, "0123456789");
        if (!real_parse(text, size, '.', &divisor)) return false;
        text += size;
    }
    const double unit = unit_length(text + strspn(text, " "));
    *length = (whole + number / divisor) * unit;
    return unit > 0;
}

bool option_length(const Arguments *arguments, const Option *option, double least, double most,
                   double *length, Error *error) {
    const char *typed = option_text(arguments, option);
    if (!length_parse(typed, length))
        return FAIL(error,
                    "--%s takes a length with its unit, such as 15mm, 0.6in or 5/8in, not '%.40s'",
                    option->name, typed);
    return (*length >= least && *length <= most) ||
           FAIL(error, "--%s takes %gmm to %gmm, not %.40s", option->name, least, most, typed);
}
