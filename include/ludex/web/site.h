/* What all the requests of one server share: its settings, and answers that were slow to find. */
#ifndef LUDEX_WEB_SITE_H
#define LUDEX_WEB_SITE_H

#include "ludex/web/model.h"

/* In its temporary folder a worker keeps its notes so far, as JSON. */
#define NOTES_FILE "notes.json"

/* The answers are in memory that the server's processes share. There is no lock, since a process
 * may be killed at any moment. An entry that is half written fails its checksum, and counts as
 * absent. */
typedef struct Memo Memo;

typedef struct {
    const char *catalog_path;
    int threads;
    int workers;    /* that may run at a time */
    double seconds; /* that a worker may take */
    int megabytes;  /* of memory, likewise */
    Memo *memo;
} Site;

Memo *memo_open(Error *error);
void memo_close(Memo *memo); /* takes NULL too */

/* A new model, or NULL. */
Model *memo_recall(const Memo *memo, Span key);

/* It takes the place of the oldest entry. A very large model is not kept. */
void memo_keep(Memo *memo, Span key, const Model *model);

#endif
