/* Rows that are pulled rather than pushed, as from an SQL statement. */
#ifndef LUDEX_ROWS_CURSOR_H
#define LUDEX_ROWS_CURSOR_H

#include "ludex/rows/rows.h"

/* An implementation puts a Cursor first in its struct. */
typedef struct Cursor Cursor;

struct Cursor {
    const Cell *(*next)(Cursor *cursor);
    void (*free)(Cursor *cursor);
    const Column *columns;
    size_t width;
    bool failed;
    Error error; /* why it failed */
};

/* The next row, good until the next call; NULL at the end or after a failure. cursor_check tells
 * which. All these take the NULL of a cursor that failed to open, and leave its error as it is.
 *
 *     AUTO(cursor_release) Cursor *rows = catalog_select(..., error);
 *     for (const Cell *row; (row = cursor_next(rows));)
 *         if (!use(row, error)) return false;
 *     return cursor_check(rows, error); */
static inline const Cell *cursor_next(Cursor *cursor) {
    return cursor ? cursor->next(cursor) : NULL;
}

static inline bool cursor_check(const Cursor *cursor, Error *error) {
    if (cursor && cursor->failed) *error = cursor->error;
    return cursor && !cursor->failed;
}

static inline void cursor_release(Cursor **cursor) {
    if (*cursor) (*cursor)->free(*cursor);
}

/* Checks a cursor and frees it. */
static inline bool cursor_close(Cursor *cursor, Error *error) {
    const bool ok = cursor_check(cursor, error);
    cursor_release(&cursor);
    return ok;
}

/* Closes a cursor after work that went well or not, keeping the first error. */
static inline bool cursor_finish(Cursor *cursor, bool ok, Error *error) {
    Error later;
    return cursor_close(cursor, ok ? error : &later) && ok;
}

/* Gives a cursor's columns and rows to a sink, and closes it. */
bool cursor_pour(Cursor *cursor, Sink *sink, Error *error);

#endif
