/* What all the requests of one server share. */
#ifndef LUDEX_WEB_SITE_H
#define LUDEX_WEB_SITE_H

#include "ludex/web/memo.h"

/* In its temporary folder a worker keeps its notes so far, as JSON. */
#define NOTES_FILE "notes.json"

typedef struct {
    const char *catalog_path;
    int threads;
    int workers;    /* that may run at a time */
    double seconds; /* that a worker may take */
    int megabytes;  /* of memory, likewise */
    Memo *memo;
} Site;

/* Puts the limits, for web/limits.html. */
void put_limits(Model *model, const Site *site);

#endif
