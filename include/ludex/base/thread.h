/* Starts threads alike on every system. */
#ifndef LUDEX_BASE_THREAD_H
#define LUDEX_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* In bytes. Left to itself musl gives 128 KB and macOS 512 KB, too little for the searches. */
enum { THREAD_STACK = 8 << 20 };

bool thread_start(pthread_t *thread, void *(*run)(void *state), void *state);

/* Waits for a signal, but so briefly that the caller can notice Ctrl-C and show progress. */
void thread_wait_briefly(pthread_cond_t *signal, pthread_mutex_t *lock);

#endif
