/* Bytes that grow. Start from {0}. Adding never fails visibly: a buffer that ran out of memory
 * remembers it, so a run of additions needs one buffer_check at its end. */
#ifndef LUDEX_BASE_BUFFER_H
#define LUDEX_BASE_BUFFER_H

#include "ludex/base/error.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    char *bytes;
    size_t length, capacity;
    bool failed;
} Buffer;

bool buffer_enlarge(Buffer *buffer, size_t more);

/* Room for `more` bytes at the end, or NULL. The caller adds to `length` what it used. */
static inline char *buffer_reserve(Buffer *buffer, size_t more) {
    if (buffer->capacity - buffer->length <= more && !buffer_enlarge(buffer, more)) return NULL;
    return buffer->bytes + buffer->length;
}

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t length) {
    char *end = buffer_reserve(buffer, length);
    if (!end || length == 0) return;
    memcpy(end, bytes, length);
    buffer->length += length;
}

static inline void buffer_add_char(Buffer *buffer, char c) { buffer_add(buffer, &c, 1); }

static inline void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_repeat(Buffer *buffer, char c, size_t times);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_add_integer(Buffer *buffer, int64_t value);

/* The bytes between two quote marks, with any such mark inside doubled, as SQL and CSV want. */
void buffer_add_quoted(Buffer *buffer, const char *bytes, size_t length, char quote);

/* A JSON array: [3,6,8]. */
void buffer_add_list(Buffer *buffer, const int *values, int count);

/* Adds the separator unless the buffer is empty. */
void buffer_separate(Buffer *buffer, const char *separator);

/* The contents as a C string, good until the next addition. */
const char *buffer_text(const Buffer *buffer);

bool buffer_check(const Buffer *buffer, Error *error);
void buffer_free(Buffer *buffer);

#endif
