/* What the fuzz targets share. Each aborts when it finds a fault. */
#ifndef LUDEX_TESTS_TARGET_H
#define LUDEX_TESTS_TARGET_H

#include "ludex/base/context.h"
#include "ludex/base/text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline bool is_out_of_time(Context *context) {
    static double deadline;
    if (!context) deadline = seconds_now() + 0.02;
    return seconds_now() > deadline;
}

/* One thread, and Ctrl-C after a moment. Work that does not heed it shows as a time-out. */
static inline void impatient_context(Context *context) {
    context_init(context);
    context->threads = 1;
    context->interrupted = is_out_of_time;
    is_out_of_time(NULL);
}

static inline void expect_a_reason(bool succeeded, const Error *error) {
    if (!succeeded &&
        (!error->message[0] || starts_with_any_case(error->message, "internal fault")))
        abort();
}

#endif
