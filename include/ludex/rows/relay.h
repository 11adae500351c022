/* A sink that passes its rows on from a second thread, so that making rows and writing them
 * overlap. The next sink's `row` must not wait long, since Ctrl-C reaches only the first thread,
 * and cannot give notes. Its `begin` and `end` run on the first thread. */
#ifndef LUDEX_ROWS_RELAY_H
#define LUDEX_ROWS_RELAY_H

#include "ludex/rows/rows.h"

/* It takes over `next`, also when it fails. */
Sink *relay_open(Sink *next, Error *error);

#endif
