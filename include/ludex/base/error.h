/* How every function here fails: it returns false (or NULL) and leaves one sentence for the user
 * in an Error. The sentence names the cause and the mend; callers add the place.
 *
 *     if (steps < 1) return FAIL(error, "lane %d has %d steps; it needs at least 1", lane, steps);
 */
#ifndef LUDEX_BASE_ERROR_H
#define LUDEX_BASE_ERROR_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
/* Releases a variable on every way out of its block, so that a function can return early:
 *
 *     AUTO(buffer_free) Buffer sql = {0};
 *
 * `release` gets the variable's address. */
#define AUTO(release) __attribute__((cleanup(release)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum {
    ERROR_TROUBLE,
    ERROR_PIPE_CLOSED, /* the reader has seen enough; nothing needs saying */
    ERROR_CANCELLED,
    ERROR_IN_SQL, /* a mistake in a statement or a broken constraint, and no fault of the machine */
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[1024];
    char suggestion[128]; /* the name that the message suggests for a mistyped one; or empty */
    size_t place;         /* in a user's SQL: one more than the offset of the fault; 0 for none */
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_append(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Adds "; did you mean PREFIXname?" */
void error_suggest(Error *error, const char *prefix, const char *name);

/* Puts "PLACE: " before the message. */
void error_place(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* These are macros so that compilers and analysers can see that they are false. */
#define FAIL(error, ...) (error_set((error), __VA_ARGS__), false)
#define FAIL_ALSO(error, ...) (error_append((error), __VA_ARGS__), false)
#define FAIL_AT(error, ...) (error_place((error), __VA_ARGS__), false)

#endif
