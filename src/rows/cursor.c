#include "ludex/rows/cursor.h"

bool cursor_pour(Cursor *cursor, Sink *sink, Error *error) {
    bool ok = cursor && sink_begin(sink, cursor->columns, cursor->width, error);
    for (const Cell *row; ok && !sink->full && (row = cursor_next(cursor));)
        ok = sink_row(sink, row, cursor->width, error);
    return cursor_finish(cursor, ok, error);
}
