#include "ludex/base/thread.h"

bool thread_start(pthread_t *thread, void *(*run)(void *state), void *state) {
    pthread_attr_t how;
    if (pthread_attr_init(&how) != 0) return false;
    const bool started = pthread_attr_setstacksize(&how, THREAD_STACK) == 0 &&
                         pthread_create(thread, &how, run, state) == 0;
    pthread_attr_destroy(&how);
    return started;
}
