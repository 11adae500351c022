#include "ludex/query/functions.h"

int function_argument_count(const Function *function) {
    int count = 0;
    while (count < MAX_FUNCTION_ARGUMENTS && function->arguments[count]) count++;
    return count;
}

Span text_of_value(sqlite3_value *value) {
    const char *text = (const char *)sqlite3_value_text(value);
    return text ? (Span){text, (size_t)sqlite3_value_bytes(value)} : span_of("");
}

void function_give(sqlite3_context *call, Cell result) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast
    const sqlite3_destructor_type copy = SQLITE_TRANSIENT;
    switch (result.type) {
    case CELL_NULL: sqlite3_result_null(call); break;
    case CELL_INTEGER: sqlite3_result_int64(call, result.integer); break;
    case CELL_REAL: sqlite3_result_double(call, result.real); break;
    case CELL_TEXT:
        sqlite3_result_text64(call, result.text.start, result.text.length, copy, SQLITE_UTF8);
        break;
    case CELL_BLOB: sqlite3_result_blob64(call, result.text.start, result.text.length, copy); break;
    }
}

void function_fail(sqlite3_context *call, Error *error) {
    error_place(error, "%s", function_called(call)->name);
    sqlite3_result_error(call, error->message, -1);
}

void *function_state(sqlite3_context *call, size_t size) {
    void *state = sqlite3_aggregate_context(call, (int)size);
    if (!state) sqlite3_result_error_nomem(call);
    return state;
}
