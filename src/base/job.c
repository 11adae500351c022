#include "ludex/base/job.h"

#include "ludex/base/memory.h"

#include <stdint.h>
#include <time.h>

typedef struct {
    const Job *job;
    pthread_mutex_t lock; /* guards everything below */
    pthread_cond_t task_done, room_made;
    size_t started, collected;
    bool *done;
    size_t first_failed; /* SIZE_MAX while none has */
    bool stopping;
    Error error;
} Crew;

/* Does the next task, if one may start. It is called with the lock, and lets go meanwhile. */
static bool work_next(Crew *crew) {
    const Job *job = crew->job;
    if (crew->stopping || crew->started == job->tasks ||
        (job->collect && crew->started >= crew->collected + JOB_WINDOW))
        return false;
    const size_t task = crew->started++;
    pthread_mutex_unlock(&crew->lock);
    Error error;
    const bool ok = job->work(job->state, task, &error);
    pthread_mutex_lock(&crew->lock);
    if (!ok && task < crew->first_failed) {
        crew->first_failed = task;
        crew->error = error;
        crew->stopping = true;
    }
    crew->done[task] = true;
    if (task == crew->collected) pthread_cond_signal(&crew->task_done);
    return true;
}

static void *work_tasks(void *argument) {
    Crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    while (!crew->stopping && crew->started < crew->job->tasks)
        if (!work_next(crew)) pthread_cond_wait(&crew->room_made, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static bool report(Context *context, const Job *job, size_t task, Error *error) {
    if (!job->name) return context_continue(context, error);
    return context_progress(context, job->name, (double)task / (double)job->tasks, error);
}

/* Waits for a task, waking now and then to show progress and to notice an interruption. */
static bool await_task(Context *context, Crew *crew, size_t task, Error *error) {
    for (bool done = false; !done;) {
        if (!report(context, crew->job, task, error)) return false;
        pthread_mutex_lock(&crew->lock);
        crew->collected = task;
        pthread_cond_signal(&crew->room_made);
        if (!crew->done[task] && !(crew->job->brief && work_next(crew)))
            thread_wait_briefly(&crew->task_done, &crew->lock);
        done = crew->done[task];
        const bool failed = crew->first_failed == task;
        if (failed) *error = crew->error;
        pthread_mutex_unlock(&crew->lock);
        if (failed) return false;
    }
    return true;
}

/* With no crew, the calling thread does the work too. */
static bool collect_all(Context *context, const Job *job, Crew *crew, Error *error) {
    for (size_t task = 0; task < job->tasks; task++) {
        const bool done =
            crew ? await_task(context, crew, task, error)
                 : report(context, job, task, error) && job->work(job->state, task, error);
        if (!done || (job->collect && !job->collect(job->state, task, error))) return false;
    }
    return true;
}

bool job_run(Context *context, const Job *job, Error *error) {
    if (context->threads < 2 || job->tasks < 2) return collect_all(context, job, NULL, error);
    Crew crew = {.job = job,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .task_done = PTHREAD_COND_INITIALIZER,
                 .room_made = PTHREAD_COND_INITIALIZER,
                 .done = allocate(job->tasks, sizeof(bool), error),
                 .first_failed = SIZE_MAX};
    if (!crew.done) return false;
    pthread_t threads[MAX_THREADS];
    int hired = 0;
    while (hired < context->threads - job->brief && hired < MAX_THREADS &&
           (size_t)hired < job->tasks && thread_start(&threads[hired], work_tasks, &crew))
        hired++;
    const bool ok = collect_all(context, job, hired > 0 ? &crew : NULL, error);
    pthread_mutex_lock(&crew.lock);
    crew.stopping = true;
    pthread_cond_broadcast(&crew.room_made);
    pthread_mutex_unlock(&crew.lock);
    while (hired > 0) pthread_join(threads[--hired], NULL);
    free(crew.done);
    return ok;
}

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
