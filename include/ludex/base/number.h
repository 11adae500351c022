/* Numbers and lengths, to text and from text. */
#ifndef LUDEX_BASE_NUMBER_H
#define LUDEX_BASE_NUMBER_H

#include "ludex/base/options.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Numbers as text, the same in every locale. */
enum {
    NUMBER_SIZE = 32, /* room for any number written here, and a final NUL */
    READABLE_DIGITS = 6,
    USUAL_DIGITS = 15,
    MAX_DIGITS = 17, /* enough to tell every double from its neighbours */
};

/* Both write a C string and return its length. A real has the digits of printf's "%.*g";
 * the infinities are 9e+999 and -9e+999, which JSON and SQLite read back as such. */
size_t integer_format(int64_t value, char *out);
size_t real_format(double value, int digits, char *out);

/* A count for a sentence: with_commas(74613).text is "74,613". */
typedef struct {
    char text[NUMBER_SIZE];
} NumberText;
NumberText with_commas(int64_t value);

/* Text as numbers, the same in every locale. */

/* Digits with an optional sign; false for anything else, or past 64 bits. */
bool integer_parse(const char *text, size_t length, int64_t *value);

/* A decimal number with an optional sign, fraction and exponent. `point` is '.' or ','. */
bool real_parse(const char *text, size_t length, char point, double *value);

static inline bool integer_fits_real(int64_t value) {
    return value >= -(INT64_C(1) << 53) && value <= INT64_C(1) << 53;
}

/* Like integer_parse, but it also takes 3.0 and 3E+00, as spreadsheets may save a whole number. */
bool whole_parse(const char *text, size_t length, int64_t *value);

/* For qsort, on ints that are not negative. */
static inline int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

typedef enum { NUMBER_NONE, NUMBER_INTEGER, NUMBER_REAL } NumberKind;

/* Reads text as a number only if nothing is lost by that: 12, -0.50 and 1e-05 are numbers, but
 * 007, +44, 12e3 and more digits than a number can hold are somebody's codes. */
NumberKind number_recognize(const char *text, size_t length, char point, int64_t *integer,
                            double *real);

/* Reads a JSON array of whole numbers such as [3,6,8]; nested brackets are passed over.
 * Returns how many there are, or -1 if it is not such an array or has more than `most`. */
int list_parse(const char *text, int *values, int most);

/* The fewest digits, from USUAL_DIGITS up, from which the very same real is read back. */
int exact_digits(double value);

/* Lengths as users give them. */

#define MM_PER_INCH 25.4

/* An option such as 15mm, 1.5cm, 5/8in or 2 feet 6 inches, from `least` to `most` millimetres. */
bool option_length(const Arguments *arguments, const Option *option, double least, double most,
                   double *length, Error *error);

/* Whether such an option is in inches or feet. */
bool option_in_inches(const Arguments *arguments, const Option *option);

#endif
