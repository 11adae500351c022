#include "ludex/base/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

void context_init(Context *context) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    *context = (Context){.threads = cores > 1 ? (int)cores : 1, .owner = pthread_self()};
}

void context_free(Context *context) { buffer_free(&context->files_read); }

static bool on_owner(const Context *context) {
    return pthread_equal(context->owner, pthread_self());
}

void context_note(Context *context, const char *format, ...) {
    if (!context->note || context->muted || !on_owner(context)) return;
    char sentence[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(sentence, sizeof sentence, format, values);
    va_end(values);
    context->note(context, sentence);
}

bool context_continue(Context *context, Error *error) {
    if (context->interrupted && on_owner(context) && context->interrupted(context))
        context->cancelled = true;
    if (!context->cancelled) return true;
    error_set(error, "interrupted");
    error->kind = ERROR_CANCELLED;
    return false;
}

bool context_progress(Context *context, const char *work, double share, Error *error) {
    if (context->progress && on_owner(context)) context->progress(context, work, share);
    return context_continue(context, error);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
