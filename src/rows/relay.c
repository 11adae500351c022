#include "ludex/rows/relay.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"

/* Rows for one sink, or else a step to take. */
typedef struct {
    Sink *sink;
    Buffer cells;
    Buffer texts; /* the bytes of those cells, one after another */
    bool (*step)(void *state, Error *error);
    void *state;
} Batch;

struct Relay {
    Context *context;
    Batch *batches; /* number n is at n % depth */
    size_t depth;
    pthread_t thread;
    bool started;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    size_t sent, done;
    bool stopping, failed;
    Error error;
};

typedef struct {
    Sink sink;
    Relay *relay;
    Batch filling;
} Inlet;

static bool do_batch(Batch *batch, Error *error) {
    if (batch->step) return batch->step(batch->state, error);
    Cell *cells = (Cell *)(void *)batch->cells.bytes;
    const size_t count = batch->cells.length / sizeof(Cell), width = batch->sink->width;
    const char *text = buffer_text(&batch->texts);
    for (size_t i = 0; i < count; i++) {
        if (!cell_has_bytes(cells[i])) continue;
        cells[i].text.start = text;
        text += cells[i].text.length;
    }
    for (size_t i = 0; i < count; i += width)
        if (!sink_row(batch->sink, cells + i, width, error)) return false;
    return true;
}

static void *do_batches(void *state) {
    Relay *relay = state;
    pthread_mutex_lock(&relay->lock);
    while (!relay->stopping && !relay->failed) {
        if (relay->done == relay->sent) {
            pthread_cond_wait(&relay->changed, &relay->lock);
            continue;
        }
        Batch *batch = &relay->batches[relay->done % relay->depth];
        pthread_mutex_unlock(&relay->lock);
        const bool ok = do_batch(batch, &relay->error);
        pthread_mutex_lock(&relay->lock);
        relay->failed = !ok;
        relay->done++;
        pthread_cond_signal(&relay->changed);
    }
    pthread_mutex_unlock(&relay->lock);
    return NULL;
}

/* Waits until no more than `backlog` batches are left to do. */
static bool wait_for(Relay *relay, size_t backlog, Error *error) {
    for (bool behind = true; behind;) {
        if (!context_continue(relay->context, error)) return false;
        pthread_mutex_lock(&relay->lock);
        behind = !relay->failed && relay->sent - relay->done > backlog;
        if (behind) thread_wait_briefly(&relay->changed, &relay->lock);
        const bool failed = relay->failed;
        pthread_mutex_unlock(&relay->lock);
        if (failed) *error = relay->error;
        if (failed) return false;
    }
    return true;
}

/* Takes the batch, and leaves in it the memory of one that is done. With no second thread, this
 * one does the work. */
static bool hand_over(Relay *relay, Batch *batch, Error *error) {
    if (!relay->started) return do_batch(batch, error);
    if (!wait_for(relay, relay->depth - 1, error)) return false;
    Batch *slot = &relay->batches[relay->sent % relay->depth];
    const Batch spent = *slot;
    *slot = *batch;
    batch->cells = spent.cells;
    batch->texts = spent.texts;
    pthread_mutex_lock(&relay->lock);
    relay->sent++;
    pthread_cond_signal(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
    return true;
}

static void start_thread(Relay *relay) {
    if (!relay->started && relay->context->threads > 1)
        relay->started = thread_start(&relay->thread, do_batches, relay);
}

static void batch_free(Batch *batch) {
    buffer_free(&batch->cells);
    buffer_free(&batch->texts);
}

Relay *relay_new(Context *context, size_t depth, Error *error) {
    Relay *relay = allocate(1, sizeof(Relay), error);
    if (!relay) return NULL;
    *relay = (Relay){.context = context,
                     .batches = allocate(depth, sizeof(Batch), error),
                     .depth = depth,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    if (relay->batches) return relay;
    free(relay);
    return NULL;
}

bool relay_call(Relay *relay, bool (*step)(void *state, Error *error), void *state, Error *error) {
    AUTO(batch_free) Batch batch = {.step = step, .state = state};
    start_thread(relay);
    return hand_over(relay, &batch, error);
}

bool relay_wait(Relay *relay, Error *error) { return wait_for(relay, 0, error); }

void relay_free(Relay *relay) {
    if (!relay) return;
    pthread_mutex_lock(&relay->lock);
    relay->stopping = true;
    pthread_cond_signal(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
    if (relay->started) pthread_join(relay->thread, NULL);
    for (size_t i = 0; i < relay->depth; i++) batch_free(&relay->batches[i]);
    free(relay->batches);
    free(relay);
}

static bool begin_next(Sink *sink, const Column *columns, Error *error) {
    return sink_begin(((Inlet *)sink)->filling.sink, columns, sink->width, error);
}

static bool send_rows(Sink *sink, Error *error) {
    Inlet *inlet = (Inlet *)sink;
    Batch *batch = &inlet->filling;
    if (!buffer_check(&batch->cells, error) || !buffer_check(&batch->texts, error)) return false;
    if (!hand_over(inlet->relay, batch, error)) return false;
    batch->cells.length = batch->texts.length = 0;
    return true;
}

static bool hold_row(Sink *sink, const Cell *cells, Error *error) {
    Inlet *inlet = (Inlet *)sink;
    Batch *batch = &inlet->filling;
    buffer_add(&batch->cells, cells, sink->width * sizeof(Cell));
    for (size_t i = 0; i < sink->width; i++)
        if (cell_has_bytes(cells[i]))
            buffer_add(&batch->texts, cells[i].text.start, cells[i].text.length);
    if (batch->cells.length + batch->texts.length < RELAY_BATCH_BYTES) return true;
    start_thread(inlet->relay); /* only now, since a few rows are not worth a thread */
    return send_rows(sink, error);
}

static void free_inlet(Sink *sink) {
    batch_free(&((Inlet *)sink)->filling);
    free(sink);
}

Sink *relay_inlet(Relay *relay, Sink *next, Error *error) {
    Inlet *inlet = allocate(1, sizeof(Inlet), error);
    if (!inlet) return NULL;
    *inlet = (Inlet){
        .sink = {.begin = begin_next, .row = hold_row, .end = send_rows, .free = free_inlet},
        .relay = relay,
        .filling.sink = next};
    return &inlet->sink;
}

static bool end_all(Sink *sink, Error *error) {
    const Inlet *inlet = (Inlet *)sink;
    return send_rows(sink, error) && relay_wait(inlet->relay, error) &&
           sink_end(inlet->filling.sink, error);
}

static void free_all(Sink *sink) {
    const Inlet *inlet = (Inlet *)sink;
    relay_free(inlet->relay);
    sink_free(inlet->filling.sink);
    free_inlet(sink);
}

Sink *relay_open(Context *context, Sink *next, Error *error) {
    enum { DEPTH = 8 };
    Relay *relay = relay_new(context, DEPTH, error);
    Sink *inlet = relay ? relay_inlet(relay, next, error) : NULL;
    if (!inlet) {
        relay_free(relay);
        sink_free(next);
        return NULL;
    }
    inlet->end = end_all;
    inlet->free = free_all;
    return inlet;
}
