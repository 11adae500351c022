#include "ludex/base/buffer.h"

#include "ludex/base/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool buffer_enlarge(Buffer *buffer, size_t more) {
    const size_t capacity = (buffer->length + more) * 2 + 64;
    char *bytes = more < SIZE_MAX / 4 ? realloc(buffer->bytes, capacity) : NULL;
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void buffer_repeat(Buffer *buffer, char c, size_t times) {
    char *end = buffer_reserve(buffer, times);
    if (!end) return;
    memset(end, c, times);
    buffer->length += times;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *end = length < 0 ? NULL : buffer_reserve(buffer, (size_t)length);
    if (!end) {
        buffer->failed = true;
        return;
    }
    va_start(values, format);
    vsnprintf(end, (size_t)length + 1, format, values);
    va_end(values);
    buffer->length += (size_t)length;
}

void buffer_add_integer(Buffer *buffer, int64_t value) {
    char *end = buffer_reserve(buffer, NUMBER_SIZE);
    if (end) buffer->length += integer_format(value, end);
}

void buffer_add_quoted(Buffer *buffer, const char *bytes, size_t length, char quote) {
    buffer_add_char(buffer, quote);
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == quote) buffer_add_char(buffer, quote);
        buffer_add_char(buffer, bytes[i]);
    }
    buffer_add_char(buffer, quote);
}

void buffer_add_list(Buffer *buffer, const int *values, int count) {
    buffer_add_char(buffer, '[');
    for (int i = 0; i < count; i++) {
        if (i > 0) buffer_add_char(buffer, ',');
        buffer_add_integer(buffer, values[i]);
    }
    buffer_add_char(buffer, ']');
}

void buffer_separate(Buffer *buffer, const char *separator) {
    if (buffer->length > 0) buffer_add_text(buffer, separator);
}

const char *buffer_text(const Buffer *buffer) {
    if (!buffer->bytes) return "";
    buffer->bytes[buffer->length] = '\0'; /* buffer_reserve always leaves this byte spare */
    return buffer->bytes;
}

bool buffer_check(const Buffer *buffer, Error *error) {
    return !buffer->failed || FAIL(error, "out of memory");
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
