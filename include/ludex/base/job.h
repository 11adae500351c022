/* Work split into numbered tasks and shared among the context's threads.
 *
 * `work` runs on any thread, in any order. `collect`, if there is one, runs on the calling thread
 * for each task in order, so what it writes does not depend on the number of threads. No task
 * starts more than JOB_WINDOW ahead of the one being collected: a task may leave its result in
 * slot task % JOB_WINDOW. */
#ifndef LUDEX_BASE_JOB_H
#define LUDEX_BASE_JOB_H

#include "ludex/base/context.h"

#include <pthread.h>
#include <stdbool.h>

enum { JOB_WINDOW = 64, MAX_THREADS = 256 };

typedef struct {
    const char *name; /* for the progress line: "rating boards"; NULL if `collect` shows its own */
    size_t tasks;
    void *state;
    bool (*work)(void *state, size_t task, Error *error);
    bool (*collect)(void *state, size_t task, Error *error);

    /* The tasks are so short that the calling thread can take a share between collecting them. It
     * then counts as one of the threads, which spares the cores switching between one too many. */
    bool brief;
} Job;

/* On failure the error is that of the earliest task that failed. */
bool job_run(Context *context, const Job *job, Error *error);

/* Starts threads alike on every system. */

/* In bytes. Left to itself musl gives 128 KB and macOS 512 KB, too little for the searches. */
enum { THREAD_STACK = 8 << 20 };

bool thread_start(pthread_t *thread, void *(*run)(void *state), void *state);

/* Waits for a signal, but so briefly that the caller can notice Ctrl-C and show progress. */
void thread_wait_briefly(pthread_cond_t *signal, pthread_mutex_t *lock);

#endif
