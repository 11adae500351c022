#include "support.h"

#include "ludex/write/file.h"
#include "ludex/write/writer.h"

#include <unistd.h>

Error last_error;
Context quiet_context;

/* No test may hang: the alarm ends the program, which then counts as failed. */
__attribute__((constructor)) static void set_up(void) {
    context_init(&quiet_context);
    alarm(DEADLINE_SECONDS);
}

void stop_test(const char *why, const char *file, int line) {
    print_error("%s\n", why);
    _fail(file, line);
    abort();
}

void expect_failure(bool succeeded, const char *words, const char *file, int line) {
    if (succeeded) stop_test("it should have failed", file, line);
    if (!strstr(last_error.message, words)) stop_test(last_error.message, file, line);
}

void expect_near(double a, double b, double tolerance, const char *file, int line) {
    if (fabs(a - b) <= tolerance) return;
    error_set(&last_error, "%.17g is not within %g of %.17g", a, tolerance, b);
    stop_test(last_error.message, file, line);
}

void expect_text(Buffer *buffer, const char *expected) {
    assert_string_equal(buffer_text(buffer), expected);
    buffer_free(buffer);
}

Buffer written(const Table *table, Style style, size_t terminal_width) {
    Output output = {.context = &quiet_context,

                     .name = "memory",
                     .terminal_width = terminal_width};
    if (style.digits == 0) style.digits = 15;
    Sink *writer = writer_open(&output, style, &last_error);
    OK(writer && table_pour(table, writer, &last_error) && sink_end(writer, &last_error));
    sink_free(writer);
    return output.pending;
}
