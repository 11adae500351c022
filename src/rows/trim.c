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

static bool choose_columns(Sink *sink, const Column *columns, Error *error) {
    Trim *trim = (Trim *)sink;
    sink->full = trim->limit == 0;
    if (!trim->names) return sink_begin(trim->next, columns, sink->width, error);

    const size_t most = strlen(trim->names);
    Column *chosen = allocate(most, sizeof(Column), error);
    bool ok = chosen && (trim->kept = allocate(most, sizeof(size_t), error)) &&
              (trim->cells = allocate(most, sizeof(Cell), error));
    size_t width = 0;
    for (Span rest = span_of(trim->names), name; ok && span_next(&rest, ",", &name); width++) {
        ok = columns_find(columns, sink->width, span_trim(name), &trim->kept[width], error) ||
             FAIL_AT(error, "--columns");
        if (ok) chosen[width] = columns[trim->kept[width]];
    }
    sink->unwanted = UINT64_MAX;
    for (size_t i = 0; ok && i < width; i++)
        if (trim->kept[i] < 64) sink->unwanted &= ~(UINT64_C(1) << trim->kept[i]);
    ok = ok && (width > 0 || FAIL(error, "--columns names no column")) &&
         sink_begin(trim->next, chosen, width, error);
    free(chosen);
    return ok;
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
    return &trim->sink;
}
