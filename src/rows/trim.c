#include "ludex/rows/trim.h"

#include "ludex/base/memory.h"

typedef struct {
    Sink sink;
    Sink *next;
    const char *names;
    int64_t limit;
    size_t *kept; /* the index of each column that is passed on */
    Cell *cells;
} Trim;

/* A star stands for every column but the extra ones. */
static bool keep_named(Trim *trim, const Column *columns, Span name, size_t *width, Error *error) {
    const Sink *sink = &trim->sink;
    if (!span_is(name, "*"))
        return columns_find(columns, sink->width, name, &trim->kept[(*width)++], error);
    for (size_t i = 0; i < sink->width - sink->extras; i++) trim->kept[(*width)++] = i;
    return true;
}

static bool choose_columns(Sink *sink, const Column *columns, Error *error) {
    Trim *trim = (Trim *)sink;
    sink->full = trim->limit == 0;
    if (!trim->names) return sink_begin(trim->next, columns, sink->width, error);

    const size_t most = strlen(trim->names) * sink->width;
    AUTO(free_pointer) Column *chosen = allocate(most, sizeof(Column), error);
    trim->kept = allocate(most, sizeof(size_t), error);
    trim->cells = allocate(most, sizeof(Cell), error);
    if (!chosen || !trim->kept || !trim->cells) return false;
    size_t width = 0;
    for (Span rest = span_of(trim->names), name; span_next(&rest, ",", &name);)
        if (!keep_named(trim, columns, span_trim(name), &width, error))
            return FAIL_AT(error, "--columns");
    if (width == 0) return FAIL(error, "--columns names no column");
    sink->unwanted = UINT64_MAX;
    for (size_t i = 0; i < width; i++) {
        chosen[i] = columns[trim->kept[i]];
        if (trim->kept[i] < 64) sink->unwanted &= ~(UINT64_C(1) << trim->kept[i]);
    }
    return sink_begin(trim->next, chosen, width, error);
}

static bool pass_row(Sink *sink, const Cell *cells, Error *error) {
    const Trim *trim = (Trim *)sink;
    const size_t width = trim->next->width;
    sink->full = sink->rows + 1 == trim->limit;
    for (size_t i = 0; trim->names && i < width; i++) trim->cells[i] = cells[trim->kept[i]];
    return sink_row(trim->next, trim->names ? trim->cells : cells, width, error);
}

static bool end_trim(Sink *sink, Error *error) { return sink_end(((Trim *)sink)->next, error); }

static void free_trim(Sink *sink) {
    Trim *trim = (Trim *)sink;
    sink_free(trim->next);
    free(trim->kept);
    free(trim->cells);
    free(trim);
}

Sink *trim_open(Sink *next, const char *names, int64_t limit, Error *error) {
    Trim *trim = allocate(1, sizeof(Trim), error);
    if (!trim) {
        sink_free(next);
        return NULL;
    }
    *trim = (Trim){
        .sink = {.begin = choose_columns, .row = pass_row, .end = end_trim, .free = free_trim},
        .next = next,
        .names = names,
        .limit = limit};
    trim->sink.takes_extras = names || next->takes_extras;
    return &trim->sink;
}
