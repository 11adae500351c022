/* The note on the lines of a file that were not data. Start from {0}.
 *
 *     boards.csv: passed over line 1 ("My boards") as a title */
#ifndef LUDEX_READ_PASSED_H
#define LUDEX_READ_PASSED_H

#include "ludex/base/context.h"
#include "ludex/read/records.h"

typedef enum {
    PASSED_TITLE,
    PASSED_WORDS,
    PASSED_COMMENT,
    PASSED_TOTAL,
    PASSED_BLANK,
    PASSED_KINDS
} PassedKind;

typedef struct {
    Buffer named[PASSED_KINDS]; /* the first few lines of each kind */
    int64_t count[PASSED_KINDS];
} Passed;

void passed_add(Passed *passed, PassedKind kind, int64_t line, Span text);
void passed_add_record(Passed *passed, PassedKind kind, const Record *record);

/* Gives a note for each kind, and starts afresh. */
void passed_tell(Passed *passed, Context *context, const char *file);

void passed_free(Passed *passed);

/* Adds the start of a record, for a message: 1 ("name, lane_2, lane_3"). */
void record_add_excerpt(const Record *record, Buffer *out);

#endif
