/* What spreadsheets do to a CSV file. */
#ifndef LUDEX_ROWS_SPREADSHEET_H
#define LUDEX_ROWS_SPREADSHEET_H

#include "ludex/base/error.h"
#include "ludex/base/text.h"

enum { SPREADSHEET_ROWS = 1048576 }; /* the header is one of them */

/* Whether a spreadsheet would obey this text, as a formula or a sep= line, or retype it as a
 * number, a date or a truth value. Such text is written after an apostrophe, and so is text that
 * starts with one, or with the ``` that the reader takes for a Markdown fence. Files already
 * written are read by this same rule, so change it with care. */
bool spreadsheet_needs_guard(Span text);

/* Other programs write 'text' too. So that its first apostrophe is never taken for a guard, the
 * writer puts a guarded field of this shape in double quotes. */
static inline bool is_in_apostrophes(Span text) {
    return text.length >= 2 && text.start[0] == '\'' && text.start[text.length - 1] == '\'';
}

/* Fails if a sheet cannot hold so many rows under its header. */
bool spreadsheet_check_rows(int64_t rows, Error *error);

#endif
