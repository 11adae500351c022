/* How a verifier reads the stored rows and reports on them.
 *
 *     Check sums = {.name = "the chances on each board sum to 1"};
 *     Cursor *boards = audit->read(audit, "horse_boards", "id, win_2, ...", error);
 *     for (const Cell *row; (row = cursor_next(boards));)
 *         CHECK(&sums, fabs(sum - 1) < 1e-13, "%s sums to %g", as_text(row[0]), sum);
 *     return cursor_close(boards, error) && audit_report(audit, &sums, error);
 *
 * Stored rows may have been changed by anyone, so a verifier trusts no value in them. */
#ifndef LUDEX_ROWS_AUDIT_H
#define LUDEX_ROWS_AUDIT_H

#include "ludex/base/context.h"
#include "ludex/rows/rows.h"

/* Rows that are pulled rather than pushed. An implementation puts a Cursor first in its struct. */
typedef struct Cursor Cursor;

struct Cursor {
    const Cell *(*next)(Cursor *cursor);
    bool (*close)(Cursor *cursor, Error *error);
    const Column *columns;
    size_t width;
};

/* The next row, good until the next call; NULL at the end or after a failure. Closing tells which.
 * Both take the NULL of a cursor that failed to open, and closing then keeps that error. */
static inline const Cell *cursor_next(Cursor *cursor) {
    return cursor ? cursor->next(cursor) : NULL;
}
static inline bool cursor_close(Cursor *cursor, Error *error) {
    return cursor && cursor->close(cursor, error);
}

/* Closes a cursor after work that went well or not, keeping the first error. */
static inline bool cursor_finish(Cursor *cursor, bool ok, Error *error) {
    Error later;
    return cursor_close(cursor, ok ? error : &later) && ok;
}

/* Gives a cursor's columns and rows to a sink, and closes it. */
bool cursor_pour(Cursor *cursor, Sink *sink, Error *error);

typedef struct {
    const char *name; /* the fact that it checks */
    int64_t items, failures;
    char detail[256]; /* the first failure */
} Check;

void check_fail(Check *check, const char *format, ...) PRINTF_LIKE(2);

/* Counts one item, and is true if it passed. The message is made only on failure. */
#define CHECK(check, passed, ...)                                                                  \
    ((check)->items++, (passed) ? true : (check_fail((check), __VA_ARGS__), false))

/* Adds what another thread found. */
void check_merge(Check *check, const Check *part);

typedef struct Audit Audit;

struct Audit {
    /* Some columns of a public view, in its default order. */
    Cursor *(*read)(Audit *audit, const char *view, const char *columns, Error *error);
    Context *context;
    const char *family;
    Sink *report;
};

bool audit_begin(Sink *report, Error *error);

/* Gives the check's row, and makes the verdict "no" if it failed. */
bool audit_report(Audit *audit, const Check *check, Error *error);

#endif
