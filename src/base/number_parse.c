#include "ludex/base/number.h"

#include "ludex/base/text.h"

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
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

/* A decimal number as it was written. To 19 digits, its value is digits * 10^exponent. */
typedef struct {
    Span mantissa;
    int64_t power; /* what follows the e */
    uint64_t digits;
    int64_t exponent;
    int significant; /* from the first digit that is not zero to the last */
    size_t whole_digits, fraction_digits;
    bool negative, has_point, has_exponent, exponent_signed;
} Written;

static bool scan_real(const char *text, size_t length, char point, Written *written) {
    const char *at = text, *end = text + length;
    *written = (Written){.negative = at < end && *at == '-'};
    if (at < end && (*at == '-' || *at == '+')) at++;
    written->mantissa.start = at;
    int64_t seen = 0, kept = 0; /* digits since the first significant one; those in `digits` */
    for (; at < end && (is_digit(*at) || (*at == point && !written->has_point)); at++) {
        if (*at == point) {
            written->has_point = true;
            continue;
        }
        ++*(written->has_point ? &written->fraction_digits : &written->whole_digits);
        seen += seen > 0 || *at != '0';
        if (*at == '0') continue;
        written->significant = seen > 19 ? 20 : (int)seen;
        if (seen > 19) continue;
        for (; kept < seen; kept++) written->digits *= 10;
        written->digits += (uint64_t)(*at - '0');
    }
    if (written->whole_digits + written->fraction_digits == 0) return false;
    written->mantissa.length = (size_t)(at - written->mantissa.start);
    int64_t power = 0;
    if (at < end) {
        if ((*at != 'e' && *at != 'E') || !integer_parse(at + 1, (size_t)(end - at - 1), &power) ||
            power > INT_MAX || power < INT_MIN)
            return false;
        written->has_exponent = true;
        written->exponent_signed = !is_digit(at[1]);
    }
    written->power = power;
    written->exponent = power + seen - kept - (int64_t)written->fraction_digits;
    return true;
}

/* strtod gets the digits without the point, so the locale does not matter. No rounding depends on
 * more than 768 of them, except for whether the rest are all zeros. */
static double nearest_double(const Written *written) {
    enum { DECIDING = 768 };
    char text[DECIDING + NUMBER_SIZE] = "0";
    size_t length = 1;
    int64_t exponent = written->power - (int64_t)written->fraction_digits;
    for (size_t i = 0; i < written->mantissa.length; i++) {
        const char c = written->mantissa.start[i];
        if (!is_digit(c) || (c == '0' && length == 1)) continue;
        if (length <= DECIDING + 1) {
            text[length++] = c;
            continue;
        }
        exponent++;
        if (c != '0') text[length - 1] = '1';
    }
    snprintf(text + length, sizeof text - length, "e%" PRId64, exponent);
    return strtod(text, NULL);
}

static double value_of(const Written *written) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    double size = (double)written->digits;
    if (written->significant <= DBL_DIG && llabs(written->exponent) <= DBL_DIG) {
        /* Both operands are exact, so the one rounding is the right one. */
        const double power = powers[llabs(written->exponent)];
        size = written->exponent < 0 ? size / power : size * power;
    } else {
        size = nearest_double(written);
    }
    return written->negative ? -size : size;
}

bool real_parse(const char *text, size_t length, char point, double *value) {
    Written written;
    if (!scan_real(text, length, point, &written)) return false;
    *value = value_of(&written);
    return true;
}

bool whole_parse(const char *text, size_t length, int64_t *value) {
    double real = 0;
    if (integer_parse(text, length, value)) return true;
    if (!real_parse(text, length, '.', &real) || fabs(real) > 1e15 || real != floor(real))
        return false;
    *value = (int64_t)real;
    return true;
}

/* Whether the double, written to as many digits, gives the same digits again. */
static bool keeps_digits(const Written *written, double value) {
    if (written->digits == 0 || (written->significant <= DBL_DIG && isnormal(value))) return true;
    if (written->significant > MAX_DIGITS) return false;
    char text[NUMBER_SIZE];
    Written again;
    return scan_real(text, real_format(value, written->significant, text), '.', &again) &&
           again.digits == written->digits && again.exponent == written->exponent;
}

NumberKind number_recognize(const char *text, size_t length, char point, int64_t *integer,
                            double *real) {
    Written written;
    if (!scan_real(text, length, point, &written) || text[0] == '+') return NUMBER_NONE;
    if (written.whole_digits > 1 && text[written.negative] == '0') return NUMBER_NONE;
    if (written.has_point && written.fraction_digits == 0) return NUMBER_NONE;
    if (written.has_exponent && !written.has_point && !written.exponent_signed) return NUMBER_NONE;
    const bool minus_zero = written.negative && written.digits == 0;
    if (!written.has_point && !written.has_exponent && !minus_zero)
        return integer_parse(text, length, integer) ? NUMBER_INTEGER : NUMBER_NONE;
    *real = value_of(&written);
    return keeps_digits(&written, *real) ? NUMBER_REAL : NUMBER_NONE;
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
