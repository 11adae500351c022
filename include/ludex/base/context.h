/* What a generator or tool may ask of whoever runs it: the command line, or an SQL statement.
 * A front end puts a Context first in its own struct and sets the hooks that it has. */
#ifndef LUDEX_BASE_CONTEXT_H
#define LUDEX_BASE_CONTEXT_H

#include "ludex/base/buffer.h"
#include "ludex/base/error.h"
#include "ludex/base/text.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct Context Context;

struct Context {
    void (*note)(Context *context, const char *sentence);
    void (*progress)(Context *context, const char *work, double share);
    bool (*interrupted)(Context *context);
    bool (*is_own_header)(Span line); /* one that ludex writes, which needs no note when read */

    int threads;
    bool for_page;     /* the user has a web page, and no command line */
    bool muted;        /* notes are dropped */
    bool answer_is_no; /* the verdict: a check failed, a deck is invalid */

    /* If this is not NULL, no file may be read, and it is the text that "-" stands for. */
    const char *pasted;
    Buffer files_read; /* a FileId for each, so that no output replaces one unawares */

    pthread_t owner; /* the hooks are called on this thread alone */
    atomic_bool cancelled;
};

/* No hooks, all cores, and the calling thread as the owner. */
void context_init(Context *context);

void context_free(Context *context);

void context_note(Context *context, const char *format, ...) PRINTF_LIKE(2);

/* Long work calls one of these often, on any thread, and gives up when it returns false.
 * A NULL `work` takes the progress line off the screen. */
bool context_continue(Context *context, Error *error);
bool context_progress(Context *context, const char *work, double share, Error *error);

/* A steady clock, in seconds. */
double seconds_now(void);

#endif
