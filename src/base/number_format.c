/* Writing numbers. Most of the time of a CSV export goes here.
 *
 * A double is m * 2^e with m below 2^53. Its digits are round(m * 5^p * 2^(e+p)) for the right p,
 * and while p is at most 32 that product fits 128 bits, so the rounding is exact and agrees with
 * printf. The rare numbers outside that range go to printf itself. */
#include "ludex/base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                                  "25262728293031323334353637383940414243444546474849"
                                  "50515253545556575859606162636465666768697071727374"
                                  "75767778798081828384858687888990919293949596979899";

static const uint64_t powers_of_five[] = {
    1,         5,          25,         125,         625,          3125,
    15625,     78125,      390625,     1953125,     9765625,      48828125,
    244140625, 1220703125, 6103515625, 30517578125, 152587890625, 762939453125};

static uint64_t power_of_ten(int exponent) { return powers_of_five[exponent] << exponent; }

/* Exactly `count` digits, with leading zeros if need be. */
static void write_digits(uint64_t value, int count, char *out) {
    for (; count >= 2; count -= 2, value /= 100)
        memcpy(out + count - 2, digit_pairs + 2 * (value % 100), 2);
    if (count == 1) out[0] = (char)('0' + value);
}

size_t integer_format(int64_t value, char *out) {
    char *at = out;
    if (value < 0) *at++ = '-';
    const uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    int count = 1;
    for (uint64_t limit = 10; count < 19 && size >= limit; limit *= 10) count++;
    write_digits(size, count, at);
    at[count] = '\0';
    return (size_t)(at + count - out);
}

NumberText with_commas(int64_t value) {
    char plain[NUMBER_SIZE];
    const size_t length = integer_format(value, plain);
    NumberText number = {{0}};
    char *at = number.text;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && plain[i - 1] != '-' && (length - i) % 3 == 0) *at++ = ',';
        *at++ = plain[i];
    }
    return number;
}

/* A positive number rounded to some digits: 0.0125 at four digits is {1250, -2}. */
typedef struct {
    uint64_t digits;
    int exponent; /* the power of ten of the first digit */
} Decimal;

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;

static bool round_exactly(double value, int digits, Decimal *decimal) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const int binary = (int)(bits >> 52) - 1023;
    const uint64_t mantissa = (bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1) << 52;
    /* floor(binary * log10(2)), which is the exponent or one less. */
    for (int exponent = ((binary * 78913 + (400 << 18)) >> 18) - 400;; exponent++) {
        const int scale = digits - 1 - exponent;
        const int shift = 52 - binary - scale;
        if (scale < 0 || scale > 32 || shift < 1 || shift > 127) return false;
        const Wide product =
            (Wide)mantissa * powers_of_five[scale / 2] * powers_of_five[scale - scale / 2];
        uint64_t whole = (uint64_t)(product >> shift);
        if (whole >= power_of_ten(digits)) continue;
        const Wide rest = product << (128 - shift), half = (Wide)1 << 127;
        whole += rest > half || (rest == half && whole % 2 == 1);
        *decimal = whole == power_of_ten(digits) ? (Decimal){whole / 10, exponent + 1}
                                                 : (Decimal){whole, exponent};
        return true;
    }
}
#else
#define round_exactly(value, digits, decimal) false
#endif

static Decimal round_with_printf(double value, int digits) {
    char text[2 * NUMBER_SIZE];
    snprintf(text, sizeof text, "%.*e", digits - 1, value);
    Decimal decimal = {0};
    const char *at = text;
    for (; *at != 'e'; at++) /* passes over the point, whatever the locale made of it */
        if (*at >= '0' && *at <= '9') decimal.digits = decimal.digits * 10 + (uint64_t)(*at - '0');
    decimal.exponent = (int)strtol(at + 1, NULL, 10);
    return decimal;
}

/* Lays the digits out as %g does, and returns the end. */
static char *write_decimal(Decimal decimal, int digits, char *at) {
    const int exponent = decimal.exponent;
    const bool scientific = exponent < -4 || exponent >= digits;
    if (exponent < 0 && !scientific) {
        memset(at, '0', 5);
        at[1] = '.';
        at += 1 - exponent;
        write_digits(decimal.digits, digits, at);
    } else {
        const int whole = scientific ? 1 : exponent + 1;
        write_digits(decimal.digits, digits, at + 1);
        for (int i = 0; i < whole; i++) at[i] = at[i + 1];
        at[whole] = '.';
        at++;
    }
    at += digits;
    while (at[-1] == '0') at--;
    if (at[-1] == '.') at--;
    if (!scientific) return at;
    const int size = exponent < 0 ? -exponent : exponent, count = size > 99 ? 3 : 2;
    *at++ = 'e';
    *at++ = exponent < 0 ? '-' : '+';
    write_digits((uint64_t)size, count, at);
    return at + count;
}

size_t real_format(double value, int digits, char *out) {
    char *at = out;
    if (signbit(value)) *at++ = '-';
    value = fabs(value);
    if (value == 0 || !isfinite(value)) {
        at = stpcpy(at, value == 0 ? "0" : isinf(value) ? "9e+999" : "nan");
    } else {
        Decimal decimal;
        if (!round_exactly(value, digits, &decimal)) decimal = round_with_printf(value, digits);
        at = write_decimal(decimal, digits, at);
        *at = '\0';
    }
    return (size_t)(at - out);
}
