/* Passes rows on from a second thread, so that making them and storing or writing them overlap.
 *
 * That thread cannot give notes, and its work must not wait long, since Ctrl-C reaches only the
 * first. After a failure it does nothing more, and the first thread gets the error when it next
 * hands something over. */
#ifndef LUDEX_ROWS_RELAY_H
#define LUDEX_ROWS_RELAY_H

#include "ludex/base/context.h"
#include "ludex/rows/rows.h"

enum { RELAY_BATCH_BYTES = 1 << 18 };

typedef struct Relay Relay;

/* The first thread may get ahead by `depth` batches of rows. */
Relay *relay_new(Context *context, size_t depth, Error *error);

/* A sink whose rows reach `next` on the second thread. Beginning it begins `next` at once, and
 * ending it only hands over the last rows. `next` stays the caller's. */
Sink *relay_inlet(Relay *relay, Sink *next, Error *error);

/* Has the second thread call `step`, after all that was handed over before. */
bool relay_call(Relay *relay, bool (*step)(void *state, Error *error), void *state, Error *error);

/* Waits until all that was handed over is done. */
bool relay_wait(Relay *relay, Error *error);

/* Drops whatever is not done yet. It takes NULL too. */
void relay_free(Relay *relay);

/* A relay for one sink, which it ends and frees. It takes that over also when it fails. */
Sink *relay_open(Context *context, Sink *next, Error *error);

#endif
