#include "ludex/rows/spool.h"

#include "ludex/base/memory.h"

enum { ROWS_AT_EACH_END = 10, MOST_SHOWN_WHOLE = 40 };

typedef struct {
    Sink sink;
    Sink *next;
    Result fresh, *kept;
    int64_t *left_out;
} Keeper;

/* To a sink that has begun, and without `left_out` rows in the middle. */
static bool pour_rows(Result *result, int64_t left_out, Sink *sink, Error *error) {
    spool_rewind(&result->rows);
    for (int64_t number = 0; number < result->rows.rows; number++) {
        const Cell *row = NULL;
        if (!spool_next(&result->rows, &row, error)) return false;
        const bool shown = number < ROWS_AT_EACH_END || number >= ROWS_AT_EACH_END + left_out;
        if (row && shown && !sink_row(sink, row, result->width, error)) return false;
    }
    return true;
}

bool result_pour(Result *result, Sink *sink, Error *error) {
    return sink_begin(sink, result->columns, result->width, error) &&
           pour_rows(result, 0, sink, error);
}

void result_free(Result *result) {
    free(result->columns);
    spool_free(&result->rows);
    *result = (Result){0};
}

static bool keep_columns(Sink *sink, const Column *columns, Error *error) {
    Keeper *keeper = (Keeper *)sink;
    keeper->fresh =
        (Result){.columns = columns_copy(columns, sink->width, false, error), .width = sink->width};
    return keeper->fresh.columns && sink_begin(keeper->next, columns, sink->width, error);
}

static bool keep_row(Sink *sink, const Cell *cells, Error *error) {
    Keeper *keeper = (Keeper *)sink;
    return spool_add(&keeper->fresh.rows, cells, sink->width, error) &&
           (keeper->left_out || sink_row(keeper->next, cells, sink->width, error));
}

static bool end_keeping(Sink *sink, Error *error) {
    Keeper *keeper = (Keeper *)sink;
    result_free(keeper->kept);
    *keeper->kept = keeper->fresh;
    keeper->fresh = (Result){0};
    if (keeper->left_out) {
        *keeper->left_out = sink->rows > MOST_SHOWN_WHOLE ? sink->rows - 2 * ROWS_AT_EACH_END : 0;
        if (!pour_rows(keeper->kept, *keeper->left_out, keeper->next, error)) return false;
    }
    return sink_end(keeper->next, error);
}

static void free_keeper(Sink *sink) {
    Keeper *keeper = (Keeper *)sink;
    result_free(&keeper->fresh);
    sink_free(keeper->next);
    free(keeper);
}

Sink *result_open(Result *result, Sink *next, int64_t *left_out, Error *error) {
    Keeper *keeper = allocate(1, sizeof(Keeper), error);
    if (!keeper) {
        sink_free(next);
        return NULL;
    }
    keeper->sink =
        (Sink){.begin = keep_columns, .row = keep_row, .end = end_keeping, .free = free_keeper};
    keeper->next = next;
    keeper->kept = result;
    keeper->left_out = left_out;
    return &keeper->sink;
}
