#include "ludex/base/number.h"

#include "ludex/base/text.h"

#include <float.h>
#include <langinfo.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool integer_parse(const char *text, size_t length, int64_t *value) {
    const bool negative = length > 0 && text[0] == '-';
    size_t i = negative || (length > 0 && text[0] == '+');
    if (i == length) return false;
    int64_t sum = 0; /* kept negative, where the range is one larger */
    for (; i < length; i++)
        if (!is_digit(text[i]) || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_sub_overflow(sum, text[i] - '0', &sum))
            return false;
    if (!negative && sum == INT64_MIN) return false;
    *value = negative ? sum : -sum;
    return true;
}

/* The parts of a decimal number as it was written: -12.50e+3 has 12, 50 and +3. */
typedef struct {
    Span whole, fraction, exponent;
    bool has_point;
    int64_t power; /* the exponent's value */
} Written;

static Span take_digits(Span *rest) {
    Span digits = {rest->start, 0};
    while (digits.length < rest->length && is_digit(digits.start[digits.length])) digits.length++;
    *rest = span_after(*rest, digits.length);
    return digits;
}

static bool take_either(Span *rest, char one, char other) {
    const bool found = rest->length > 0 && (*rest->start == one || *rest->start == other);
    *rest = span_after(*rest, found);
    return found;
}

/* Stricter than strtod, which also takes spaces, hexadecimal, inf and nan. */
static bool scan_real(Span rest, char point, Written *written) {
    *written = (Written){0};
    take_either(&rest, '+', '-');
    written->whole = take_digits(&rest);
    written->has_point = take_either(&rest, point, point);
    written->fraction = take_digits(&rest);
    if (written->whole.length + written->fraction.length == 0) return false;
    if (!take_either(&rest, 'e', 'E')) return rest.length == 0;
    written->exponent = rest;
    return integer_parse(rest.start, rest.length, &written->power) && written->power >= INT_MIN &&
           written->power <= INT_MAX;
}

/* strtod wants a C string with the locale's own point, and a program that has loaded ludex.so may
 * have set any locale. */
static bool convert_real(Span text, char point, double *value) {
    const char *local_point = nl_langinfo(RADIXCHAR);
    Buffer copy = {0};
    const char *mark = memchr(text.start, point, text.length);
    const size_t before = mark ? (size_t)(mark - text.start) : text.length;
    buffer_add(&copy, text.start, before);
    if (mark) {
        buffer_add_text(&copy, local_point);
        buffer_add(&copy, mark + 1, text.length - before - 1);
    }
    const bool ok = !copy.failed;
    *value = strtod(buffer_text(&copy), NULL);
    buffer_free(&copy);
    return ok;
}

bool real_parse(const char *text, size_t length, char point, double *value) {
    Written written;
    return scan_real((Span){text, length}, point, &written) &&
           convert_real((Span){text, length}, point, value);
}

bool whole_parse(const char *text, size_t length, int64_t *value) {
    double real = 0;
    if (integer_parse(text, length, value)) return true;
    if (!real_parse(text, length, '.', &real) || fabs(real) > 1e15 || real != floor(real))
        return false;
    *value = (int64_t)real;
    return true;
}

/* A number's digits from the first that is not zero to the last, and the power of ten of the first.
 */
typedef struct {
    char digits[MAX_DIGITS + 1];
    size_t count; /* which may be more than are kept */
    int64_t power;
} Significant;

static Significant significant_of(const Written *written) {
    const Span whole = written->whole, fraction = written->fraction;
    Significant found = {.power = written->power + (int64_t)whole.length - 1};
    for (size_t i = 0, seen = 0; i < whole.length + fraction.length; i++) {
        const char digit =
            *(i < whole.length ? whole.start + i : fraction.start + (i - whole.length));
        if (digit == '0' && seen == 0) {
            found.power--;
            continue;
        }
        if (seen < MAX_DIGITS) found.digits[seen] = digit;
        seen++;
        if (digit != '0') found.count = seen;
    }
    return found;
}

/* Whether the double, written to as many digits, gives the same digits again. */
static bool keeps_digits(const Written *written, double value) {
    const Significant typed = significant_of(written);
    if (typed.count == 0 || (typed.count <= DBL_DIG && isnormal(value))) return true;
    if (typed.count > MAX_DIGITS) return false;
    char text[NUMBER_SIZE];
    Written again;
    if (!scan_real((Span){text, real_format(value, (int)typed.count, text)}, '.', &again))
        return false;
    const Significant kept = significant_of(&again);
    return kept.count == typed.count && kept.power == typed.power &&
           memcmp(kept.digits, typed.digits, typed.count) == 0;
}

NumberKind number_recognize(const char *text, size_t length, char point, int64_t *integer,
                            double *real) {
    Written written;
    if (!scan_real((Span){text, length}, point, &written) || text[0] == '+') return NUMBER_NONE;
    const bool has_exponent = written.exponent.length > 0;
    const bool starts_with_zero = written.whole.length > 0 && written.whole.start[0] == '0';
    if (starts_with_zero && written.whole.length > 1) return NUMBER_NONE;      /* 007 */
    if (written.has_point && written.fraction.length == 0) return NUMBER_NONE; /* 12. */
    if (has_exponent && !written.has_point && is_digit(written.exponent.start[0]))
        return NUMBER_NONE;                                     /* 12e3 */
    const bool minus_zero = text[0] == '-' && starts_with_zero; /* only a real keeps that sign */
    if (!written.has_point && !has_exponent && !minus_zero)
        return integer_parse(text, length, integer) ? NUMBER_INTEGER : NUMBER_NONE;
    const bool exact =
        convert_real((Span){text, length}, point, real) && keeps_digits(&written, *real);
    return exact ? NUMBER_REAL : NUMBER_NONE;
}

int list_parse(const char *text, int *values, int most) {
    if (*text != '[') return -1;
    int count = 0;
    while (*text) {
        if (!is_digit(*text)) {
            if (!strchr("[], ", *text++)) return -1;
            continue;
        }
        int value = 0;
        for (; is_digit(*text); text++) {
            if (value >= INT_MAX / 10) return -1;
            value = value * 10 + (*text - '0');
        }
        if (count == most) return -1;
        values[count++] = value;
    }
    return text[-1] == ']' ? count : -1;
}

int exact_digits(double value) {
    for (int digits = USUAL_DIGITS; digits < MAX_DIGITS; digits++) {
        char text[NUMBER_SIZE];
        double back = 0;
        if (real_parse(text, real_format(value, digits, text), '.', &back) && back == value)
            return digits;
    }
    return MAX_DIGITS;
}
