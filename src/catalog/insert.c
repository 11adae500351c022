#include "ludex/catalog/statement.h"

#include "ludex/base/memory.h"
#include "ludex/rows/digest.h"

/* One statement for many rows spares SQLite opening the table and finding its end for each. */
enum { BATCH_CELLS = 960, BATCH_BYTES = 1 << 20 };

typedef struct {
    Sink sink;
    Catalog *catalog;
    const char *table;
    uint64_t *digest, seed;
    bool numbered;
    size_t width; /* of the table */
    sqlite3_stmt *full_batch;
    size_t batch_rows, held_rows;
    Cell *held;
    Buffer texts; /* the bytes of the held cells, one after another */
} Inserter;

static bool prepare_batch(Inserter *self, sqlite3_stmt **statement, Error *error) {
    AUTO(buffer_free) Buffer sql = {0};
    /* Any failure rolls the whole transaction back, so no statement needs a journal of its own. */
    buffer_add_text(&sql, "INSERT OR FAIL INTO ");
    sql_add_name(&sql, self->table);
    buffer_add_text(&sql, " VALUES (?");
    for (size_t cell = 1; cell < self->held_rows * self->width; cell++)
        buffer_add_text(&sql, cell % self->width == 0 ? "),(?" : ",?");
    buffer_add_char(&sql, ')');
    return statement_prepare(self->catalog, &sql, statement, error);
}

static bool store_held(Sink *sink, Error *error) {
    Inserter *self = (Inserter *)sink;
    if (self->held_rows == 0) return true;
    sqlite3_stmt *odd_batch = NULL;
    sqlite3_stmt **statement = self->held_rows == self->batch_rows ? &self->full_batch : &odd_batch;
    if (!buffer_check(&self->texts, error)) return false;
    if (!*statement && !prepare_batch(self, statement, error)) return false;
    const char *text = buffer_text(&self->texts);
    int code = SQLITE_OK;
    for (size_t i = 0; code == SQLITE_OK && i < self->held_rows * self->width; i++) {
        Cell *cell = &self->held[i];
        if (cell_has_bytes(*cell)) {
            cell->text.start = text;
            text += cell->text.length;
        }
        code = statement_bind(*statement, (int)i + 1, cell);
    }
    const bool ok = (code == SQLITE_OK && sqlite3_step(*statement) == SQLITE_DONE) ||
                    fail_in_sqlite(self->catalog, error);
    sqlite3_reset(*statement);
    sqlite3_finalize(odd_batch);
    self->held_rows = self->texts.length = 0;
    return ok && context_continue(self->catalog->context, error);
}

static bool begin_batches(Sink *sink, const Column *columns, Error *error) {
    (void)columns;
    Inserter *self = (Inserter *)sink;
    self->width = sink->width + self->numbered;
    self->batch_rows =
        self->width == 0 || self->width > BATCH_CELLS ? 1 : BATCH_CELLS / self->width;
    self->held = allocate(self->batch_rows * self->width, sizeof(Cell), error);
    return self->held != NULL;
}

static bool hold_row(Sink *sink, const Cell *cells, Error *error) {
    Inserter *self = (Inserter *)sink;
    Cell *row = self->held + self->held_rows * self->width;
    if (self->numbered) row[0] = cell_integer(sink->rows + 1);
    memcpy(row + self->numbered, cells, sink->width * sizeof(Cell));
    if (self->digest) *self->digest += digest_row(self->seed, row, self->width);
    for (size_t i = 0; i < sink->width; i++)
        if (cell_has_bytes(cells[i]))
            buffer_add(&self->texts, cells[i].text.start, cells[i].text.length);
    const bool has_room = ++self->held_rows < self->batch_rows && self->texts.length < BATCH_BYTES;
    return has_room || store_held(sink, error);
}

static void free_inserter(Sink *sink) {
    Inserter *self = (Inserter *)sink;
    sqlite3_finalize(self->full_batch);
    buffer_free(&self->texts);
    free(self->held);
    free(self);
}

Sink *inserter_open(Catalog *catalog, const char *table, bool numbered, uint64_t *digest,
                    Error *error) {
    Inserter *self = allocate(1, sizeof(Inserter), error);
    if (!self) return NULL;
    self->sink =
        (Sink){.begin = begin_batches, .row = hold_row, .end = store_held, .free = free_inserter};
    self->catalog = catalog;
    self->table = table;
    self->numbered = numbered;
    self->digest = digest;
    self->seed = digest_seed(table);
    return &self->sink;
}
