#include "ludex/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    error->kind = ERROR_TROUBLE;
    error->place = 0;
    error->suggestion[0] = '\0';
}

void error_append(Error *error, const char *format, ...) {
    const size_t used = strlen(error->message);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, values);
    va_end(values);
}

void error_suggest(Error *error, const char *prefix, const char *name) {
    snprintf(error->suggestion, sizeof error->suggestion, "%s%s", prefix, name);
    error_append(error, "; did you mean %s%s?", prefix, name);
}

void error_place(Error *error, const char *format, ...) {
    const Error cause = *error;
    va_list values;
    va_start(values, format);
    /* Half the room, so that a long path cannot push the cause out. */
    vsnprintf(error->message, sizeof error->message / 2, format, values);
    va_end(values);
    error_append(error, ": %s", cause.message);
}
