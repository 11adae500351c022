/* Answers that were slow to find, shared by the processes of one server.
 *
 * There is no lock, since a process may be killed at any moment. An entry that is half written
 * fails its checksum, and counts as absent. */
#ifndef LUDEX_WEB_MEMO_H
#define LUDEX_WEB_MEMO_H

#include "ludex/web/model.h"

typedef struct Memo Memo;

Memo *memo_open(Error *error);
void memo_close(Memo *memo); /* takes NULL too */

/* A new model, or NULL. */
Model *memo_recall(const Memo *memo, Span key);

/* It takes the place of the oldest entry. A very large model is not kept. */
void memo_keep(Memo *memo, Span key, const Model *model);

#endif
