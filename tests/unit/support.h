/* What the tests of the modules share. */
#ifndef LUDEX_TESTS_SUPPORT_H
#define LUDEX_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "ludex/base/random.h"
#include "ludex/rows/table.h"
#include "ludex/write/file.h"
#include "ludex/write/writer.h"

enum { DEADLINE_SECONDS = 900 };

extern Error last_error;
extern Context quiet_context; /* set up before main */

/* cmocka's own assertions do not tell an analyser that they stop the test. */
_Noreturn void stop_test(const char *why, const char *file, int line);

#define OK(call) ((call) ? (void)0 : stop_test(last_error.message, __FILE__, __LINE__))
#define FAILS(call, words) expect_failure((call), (words), __FILE__, __LINE__)
#define NEAR(a, b, tolerance) expect_near((a), (b), (tolerance), __FILE__, __LINE__)

void expect_failure(bool succeeded, const char *words, const char *file, int line);
void expect_near(double a, double b, double tolerance, const char *file, int line);

/* Checks the buffer's text, and frees it. */
void expect_text(Buffer *buffer, const char *expected);

/* What a writer makes of a small table, on a terminal of this width or, with 0, in a file. */
Buffer written(const Table *table, Style style, size_t terminal_width);

#endif
