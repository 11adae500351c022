/* What spreadsheets do to a CSV file. */
#ifndef LUDEX_ROWS_SPREADSHEET_H
#define LUDEX_ROWS_SPREADSHEET_H

#include "ludex/base/text.h"

enum { SPREADSHEET_ROWS = 1048576 }; /* the header is one of them */

/* Whether a spreadsheet would obey this text, as a formula or a sep= line, or retype it as a
 * number, a date or a truth value. Such text is written after an apostrophe, and so is text that
 * starts with one, or with the ``` that the reader takes for a Markdown fence. Files already
 * written are read by this same rule, so it must not change. */
bool spreadsheet_needs_guard(Span text);

#endif
