/* The SQL aggregates of numbers, by the arithmetic of statistics.h. */
#include "ludex/query/functions.h"

#include "ludex/query/statistics.h"

static void fail_not_a_number(sqlite3_context *call, int argument, Cell value) {
    Error error;
    error_set(&error, "%s must be a number, not ",
              function_called(call)->arguments[argument]->name);
    if (value.type == CELL_TEXT)
        error_append(&error, "the text '%.*s'; CAST it, or leave it out with WHERE",
                     SPAN_SHOWN(value.text));
    else
        error_append(&error, "%s; leave it out with WHERE",
                     value.type == CELL_BLOB ? "a blob" : "infinity");
    function_fail(call, &error);
}

/* False if the row does not count, since it has a NULL; and if the call has failed. */
static bool read_numbers(sqlite3_context *call, int count, sqlite3_value **values, Cell *numbers) {
    bool whole_row = true;
    for (int i = 0; i < count; i++) {
        const Cell value = numbers[i] = cell_of_value(values[i]);
        if (cell_has_bytes(value) || isinf(as_real(value))) {
            fail_not_a_number(call, i, value);
            return false;
        }
        if (value.type == CELL_NULL) whole_row = false;
    }
    return whole_row;
}

static void change_moments(sqlite3_context *call, int count, sqlite3_value **values, bool leaving) {
    Cell numbers[MAX_FUNCTION_ARGUMENTS];
    Moments *moments = function_state(call, sizeof(Moments));
    if (moments && read_numbers(call, count, values, numbers))
        moments_change(moments, numbers, count, leaving);
}

static void enter_moments(sqlite3_context *call, int count, sqlite3_value **values) {
    change_moments(call, count, values, false);
}

static void leave_moments(sqlite3_context *call, int count, sqlite3_value **values) {
    change_moments(call, count, values, true);
}

static void give_moment(sqlite3_context *call) {
    const Moments *moments = function_state(call, sizeof(Moments));
    if (moments)
        function_give(call, moments_result(moments, (Moment)function_called(call)->variant));
}

const Aggregate moment_aggregate = {enter_moments, leave_moments, give_moment, give_moment};

typedef struct {
    NumberSample sample;
    double fraction;
    bool has_fraction;
} Quantile;

static bool take_fraction(Quantile *quantile, int variant, sqlite3_value *given, Error *error) {
    const double tolerance = 0.001; /* that of SQLite's percentile extension */
    const int whole = variant == QUANTILE_PERCENT ? 100 : 1;
    const int type = sqlite3_value_numeric_type(given);
    const bool is_number = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
    const double fraction = sqlite3_value_double(given) / whole;
    if (!is_number || fraction < 0 || fraction > 1)
        return FAIL(error, "P must be a number from 0 to %d", whole);
    if (!quantile->has_fraction) quantile->fraction = fraction;
    quantile->has_fraction = true;
    if (fabs(fraction - quantile->fraction) <= tolerance) return true;
    return FAIL(error, "P must be the same for every row");
}

static void enter_quantile(sqlite3_context *call, int count, sqlite3_value **values) {
    Quantile *quantile = function_state(call, sizeof(Quantile));
    if (!quantile) return;
    Error error;
    if (count > 1 && !take_fraction(quantile, function_called(call)->variant, values[1], &error)) {
        function_fail(call, &error);
        return;
    }
    Cell number;
    if (!read_numbers(call, 1, values, &number)) return;
    if (!sample_add(&quantile->sample, number, &error)) function_fail(call, &error);
}

static void leave_quantile(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    Quantile *quantile = function_state(call, sizeof(Quantile));
    Cell number;
    if (quantile && read_numbers(call, 1, values, &number))
        sample_remove(&quantile->sample, number);
}

static Cell quantile_result(Quantile *quantile, int variant) {
    const double fraction = variant == QUANTILE_MEDIAN ? 0.5 : quantile->fraction;
    return sample_quantile(&quantile->sample, fraction, variant == QUANTILE_DISCRETE);
}

static void give_quantile(sqlite3_context *call) {
    Quantile *quantile = function_state(call, sizeof(Quantile));
    if (!quantile) return;
    sample_keep_sorted(&quantile->sample);
    function_give(call, quantile_result(quantile, function_called(call)->variant));
}

static void finish_quantile(sqlite3_context *call) {
    Quantile *quantile = function_state(call, sizeof(Quantile));
    if (!quantile) return;
    function_give(call, quantile_result(quantile, function_called(call)->variant));
    sample_free(&quantile->sample);
}

const Aggregate quantile_aggregate = {enter_quantile, leave_quantile, give_quantile,
                                      finish_quantile};
