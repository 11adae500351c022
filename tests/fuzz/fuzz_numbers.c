/* Numbers and lengths. What ludex reads as a number, the C library must read as the same one. */
#include "target.h"

#include "ludex/base/number.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

static void compare_integers(const char *text, size_t length) {
    int64_t value = 0;
    char *end = NULL;
    errno = 0;
    if (integer_parse(text, length, &value) &&
        (strtoll(text, &end, 10) != value || errno || end != text + length))
        abort();
    if (whole_parse(text, length, &value) && strtod(text, NULL) != (double)value) abort();
}

static void compare_reals(const char *text, size_t length) {
    double value = 0;
    int64_t integer = 0;
    char *end = NULL;
    if (real_parse(text, length, '.', &value) &&
        (strtod(text, &end) != value || end != text + length))
        abort();
    const NumberKind kind = number_recognize(text, length, '.', &integer, &value);
    if (kind == NUMBER_INTEGER && strtoll(text, NULL, 10) != integer) abort();
    if (kind == NUMBER_REAL && (strtod(text, NULL) != value || !isfinite(value))) abort();
}

static void compare_digits(double value, int digits) {
    char ours[NUMBER_SIZE], theirs[NUMBER_SIZE];
    if (!isfinite(value)) return;
    real_format(value, digits, ours);
    snprintf(theirs, sizeof theirs, "%.*g", digits, value);
    if (!same_text(ours, theirs)) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Buffer copy = {0};
    buffer_add(&copy, bytes, size);
    const char *text = buffer_text(&copy);
    compare_integers(text, size);
    compare_reals(text, size);
    double value = strtod(text, NULL);
    compare_digits(value, (int)(size % MAX_DIGITS) + 1);
    memcpy(&value, text, size < sizeof value ? size : sizeof value);
    compare_digits(value, USUAL_DIGITS);
    int list[4];
    if (list_parse(text, list, 4) > 4) abort();
    Error error = {0};
    static const Option option = {.name = "length", .kind = OPTION_TEXT, .value = "LENGTH"};
    Arguments arguments = {0};
    const bool is_length = arguments_set(&arguments, &option, (Span){text, size}, &error) &&
                           option_length(&arguments, &option, 1, 1000, &value, &error);
    expect_a_reason(is_length, &error);
    if (is_length && !(value >= 1 && value <= 1000)) abort();
    arguments_free(&arguments);
    buffer_free(&copy);
    return 0;
}
