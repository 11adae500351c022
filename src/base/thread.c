#include "ludex/base/thread.h"

#include <time.h>

bool thread_start(pthread_t *thread, void *(*run)(void *state), void *state) {
    pthread_attr_t how;
    if (pthread_attr_init(&how) != 0) return false;
    const bool started = pthread_attr_setstacksize(&how, THREAD_STACK) == 0 &&
                         pthread_create(thread, &how, run, state) == 0;
    pthread_attr_destroy(&how);
    return started;
}

void thread_wait_briefly(pthread_cond_t *signal, pthread_mutex_t *lock) {
    enum { SECOND = 1000000000, WAIT = SECOND / 20 };
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += WAIT;
    until.tv_sec += until.tv_nsec / SECOND;
    until.tv_nsec %= SECOND;
    pthread_cond_timedwait(signal, lock, &until);
}
