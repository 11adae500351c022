/* --into: rows are set aside as they come, since the query that makes them may be reading the very
 * file, or the very table, that they are to go into. */
#include "ludex/catalog/user_table.h"

#include "ludex/base/memory.h"
#include "ludex/rows/spool.h"

typedef struct {
    Sink sink;
    Catalog *catalog;
    const Arguments *arguments;
    Column *columns;
    unsigned *seen; /* for each column, a bit for each type of value */
    Spool rows;
} Into;

static bool keep_columns(Sink *sink, const Column *columns, Error *error) {
    Into *into = (Into *)sink;
    into->columns = columns_copy(columns, sink->width, true, error);
    into->seen = allocate(sink->width, sizeof(unsigned), error);
    return into->columns && into->seen;
}

static bool set_aside(Sink *sink, const Cell *cells, Error *error) {
    Into *into = (Into *)sink;
    for (size_t i = 0; i < sink->width; i++) into->seen[i] |= 1U << cells[i].type;
    return spool_add(&into->rows, cells, sink->width, error);
}

static bool pour_spool(void *spool, const Affinity *affinities, Sink *sink, Error *error) {
    (void)affinities;
    for (const Cell *row = NULL;;) {
        if (!spool_next(spool, &row, error)) return false;
        if (!row) return true;
        if (!sink_row(sink, row, sink->width, error)) return false;
    }
}

static bool store_rows(Sink *sink, Error *error) {
    Into *into = (Into *)sink;
    /* A column of several types gets none, so that each value stays as it is. */
    for (size_t i = 0; i < sink->width; i++) {
        const unsigned seen = into->seen[i] & ~(1U << CELL_NULL);
        if (seen)
            into->columns[i].type = seen & (seen - 1) ? CELL_NULL : (CellType)__builtin_ctz(seen);
    }
    Delivery delivery = {into->columns, into->columns, sink->width, pour_spool, &into->rows};
    return into_deliver(into->catalog, into->arguments, &delivery, error);
}

static void free_into(Sink *sink) {
    Into *into = (Into *)sink;
    spool_free(&into->rows);
    free(into->columns);
    free(into->seen);
    free(into);
}

Sink *into_open(Catalog *catalog, const Arguments *arguments, Error *error) {
    Into *into = into_check(catalog, arguments, error) ? allocate(1, sizeof(Into), error) : NULL;
    if (!into) return NULL;
    into->sink =
        (Sink){.begin = keep_columns, .row = set_aside, .end = store_rows, .free = free_into};
    into->catalog = catalog;
    into->arguments = arguments;
    return &into->sink;
}
