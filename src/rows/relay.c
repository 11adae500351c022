#include "ludex/rows/relay.h"

#include "ludex/base/memory.h"
#include "ludex/base/thread.h"
#include "ludex/rows/table.h"

enum { BATCHES = 8, BATCH_BYTES = 1 << 18 };

/* Batch number n is batches[n % BATCHES]. The first thread fills number `sent`. */
typedef struct {
    Sink sink;
    Sink *next;
    Table batches[BATCHES];
    size_t bytes; /* in the batch being filled */
    pthread_t thread;
    bool started;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    size_t sent, done;
    bool stopping, failed;
    Error error;
} Relay;

static bool pass_batch(Relay *relay, Table *batch, Error *error) {
    bool ok = true;
    for (size_t row = 0; ok && row < batch->height; row++)
        ok = sink_row(relay->next, table_row(batch, row), batch->sink.width, error);
    table_clear(batch);
    return ok;
}

static void *pass_batches(void *state) {
    Relay *relay = state;
    pthread_mutex_lock(&relay->lock);
    while (!relay->stopping && !relay->failed) {
        if (relay->done == relay->sent) {
            pthread_cond_wait(&relay->changed, &relay->lock);
            continue;
        }
        Table *batch = &relay->batches[relay->done % BATCHES];
        pthread_mutex_unlock(&relay->lock);
        const bool ok = pass_batch(relay, batch, &relay->error);
        pthread_mutex_lock(&relay->lock);
        relay->failed = !ok;
        relay->done++;
        pthread_cond_signal(&relay->changed);
    }
    pthread_mutex_unlock(&relay->lock);
    return NULL;
}

/* Hands over the batch, and waits until no more than `backlog` are left to pass on. */
static bool send_batch(Relay *relay, size_t backlog, Error *error) {
    relay->bytes = 0;
    if (!relay->started) return pass_batch(relay, &relay->batches[0], error);
    pthread_mutex_lock(&relay->lock);
    relay->sent++;
    pthread_cond_signal(&relay->changed);
    while (!relay->failed && relay->sent - relay->done > backlog)
        pthread_cond_wait(&relay->changed, &relay->lock);
    const bool ok = !relay->failed;
    if (!ok) *error = relay->error;
    pthread_mutex_unlock(&relay->lock);
    return ok;
}

static bool begin_batches(Sink *sink, const Column *columns, Error *error) {
    Relay *relay = (Relay *)sink;
    for (size_t i = 0; i < BATCHES; i++)
        if (!sink_begin(&relay->batches[i].sink, columns, sink->width, error)) return false;
    return sink_begin(relay->next, columns, sink->width, error);
}

static bool hold_row(Sink *sink, const Cell *cells, Error *error) {
    Relay *relay = (Relay *)sink;
    if (!sink_row(&relay->batches[relay->sent % BATCHES].sink, cells, sink->width, error))
        return false;
    for (size_t i = 0; i < sink->width; i++)
        relay->bytes += sizeof(Cell) + (cell_has_bytes(cells[i]) ? cells[i].text.length : 0);
    if (relay->bytes < BATCH_BYTES) return true;
    /* A few rows are not worth a thread, and if none can be had this one does the work. */
    if (!relay->started) relay->started = thread_start(&relay->thread, pass_batches, relay);
    return send_batch(relay, BATCHES - 1, error);
}

static bool end_relay(Sink *sink, Error *error) {
    Relay *relay = (Relay *)sink;
    return send_batch(relay, 0, error) && sink_end(relay->next, error);
}

static void free_relay(Sink *sink) {
    Relay *relay = (Relay *)sink;
    pthread_mutex_lock(&relay->lock);
    relay->stopping = true;
    pthread_cond_signal(&relay->changed);
    pthread_mutex_unlock(&relay->lock);
    if (relay->started) pthread_join(relay->thread, NULL);
    for (size_t i = 0; i < BATCHES; i++) table_free(&relay->batches[i]);
    sink_free(relay->next);
    free(relay);
}

Sink *relay_open(Sink *next, Error *error) {
    Relay *relay = allocate(1, sizeof(Relay), error);
    if (!relay) {
        sink_free(next);
        return NULL;
    }
    *relay = (Relay){
        .sink = {.begin = begin_batches, .row = hold_row, .end = end_relay, .free = free_relay},
        .next = next,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < BATCHES; i++) relay->batches[i] = table_new();
    return &relay->sink;
}
