/* Rows that are pulled rather than pushed, as from an SQL statement. */
#ifndef LUDEX_ROWS_CURSOR_H
#define LUDEX_ROWS_CURSOR_H

#include "ludex/rows/rows.h"

/* An implementation puts a Cursor first in its struct. */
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

#endif
