/* Numbers as text, the same in every locale. */
#ifndef LUDEX_BASE_NUMBER_FORMAT_H
#define LUDEX_BASE_NUMBER_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

#endif
