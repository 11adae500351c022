/* A sink that passes on some of the columns and the first of the rows: --columns and --limit. */
#ifndef LUDEX_ROWS_TRIM_H
#define LUDEX_ROWS_TRIM_H

#include "ludex/rows/rows.h"

/* `names` has commas between them, or is NULL for all; a negative `limit` is none. It takes over
 * `next`, also when it fails. */
Sink *trim_open(Sink *next, const char *names, int64_t limit, Error *error);

#endif
