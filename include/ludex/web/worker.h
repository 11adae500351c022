/* The process that answers one request. Being a process, it can be stopped whatever it is doing,
 * and all its memory goes with it. */
#ifndef LUDEX_WEB_WORKER_H
#define LUDEX_WEB_WORKER_H

#include "ludex/web/address.h"
#include "ludex/web/site.h"

#include <sys/types.h>

/* Its exit status. Any other is a fault of ludex. */
typedef enum {
    WORKER_DONE,
    WORKER_CUT_SHORT,
    WORKER_ABANDONED,
    WORKER_OUT_OF_TIME,
    WORKER_OUT_OF_MEMORY,
    WORKER_CRASHED,
} WorkerEnd;

/* Start from {0}. */
typedef struct {
    pid_t process; /* 0 when there is none */
    int reply;     /* the pipe that reply.h describes; reading it never waits */
    char *folder;  /* its own TMPDIR, so that it leaves no file behind however it ends */
} Worker;

/* Whether the browser has closed its end of this socket. */
bool client_has_left(int client);

/* `client` is the browser's socket. The caller must have no other thread. */
bool worker_start(Worker *worker, const Site *site, const Address *address, int client,
                  Error *error);

/* The first is for when the pipe has ended, and the second for any time. */
WorkerEnd worker_wait(Worker *worker);
void worker_stop(Worker *worker);

/* A worker's work: writes the whole reply to a descriptor, and closes that. It returns false if
 * the reply was cut short. */
bool route_answer(const Site *site, const Address *address, int descriptor);

#endif
