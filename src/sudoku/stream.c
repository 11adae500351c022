#include "ludex/sudoku/stream.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/sudoku/solve_fast.h"
#include "ludex/sudoku/source.h"

enum { CHUNK = 512, TASKS_PER_ROUND = 16 * JOB_WINDOW, MOST_NAMED = 5 };

/* Puzzles stream through a ring of chunks: each is refilled as soon as its rows are given. */
typedef struct {
    ToolCall *call;
    PuzzleSource source;
    const Survey *survey;
    bool drained;
    atomic_bool verdict_only; /* no more rows are wanted, so there is nothing to study */
    struct {
        Attempt *attempts;
        Insight *insights;
        size_t count, capacity, insight_capacity;
    } chunks[JOB_WINDOW];
    int64_t puzzles, improper, clashes;
    Attempt first;
} Stream;

bool note_clash(Context *context, const Grid *puzzle, int64_t number) {
    int a = 0, b = 0;
    if (!grid_clash(puzzle, &a, &b)) return false;
    context_note(context,
                 "puzzle %s has no solution: the givens " CELL_NAME " and " CELL_NAME
                 " clash, both being %d",
                 with_commas(number).text, CELL_AT(a), CELL_AT(b), puzzle->digit[a]);
    return true;
}

static bool refill(Stream *stream, size_t slot, Error *error) {
    size_t *count = &stream->chunks[slot].count;
    for (*count = 0; *count < CHUNK && !stream->drained; *count += !stream->drained) {
        bool got = false;
        if (!grow(&stream->chunks[slot].attempts, &stream->chunks[slot].capacity, *count + 1,
                  sizeof(Attempt), error) ||
            !source_next(&stream->source, &stream->chunks[slot].attempts[*count].puzzle, &got,
                         error))
            return false;
        stream->drained = !got;
    }
    return !stream->survey->study ||
           grow(&stream->chunks[slot].insights, &stream->chunks[slot].insight_capacity, *count,
                sizeof(Insight), error);
}

static bool solve_chunk(void *state, size_t task, Error *error) {
    Stream *stream = state;
    const Survey *survey = stream->survey;
    Context *context = stream->call->context;
    Attempt *attempts = stream->chunks[task % JOB_WINDOW].attempts;
    const size_t count = stream->chunks[task % JOB_WINDOW].count;
    bool ok = count == 0 || survey->limit == 0 ||
              solve_many(context, vectors_available(), attempts, count, survey->limit, error);
    for (size_t i = 0; ok && survey->study && !stream->verdict_only && i < count; i++) {
        survey->study(&attempts[i], &stream->chunks[task % JOB_WINDOW].insights[i]);
        ok = context_continue(context, error);
    }
    return ok;
}

static void judge(Stream *stream, const Attempt *attempt) {
    Context *context = stream->call->context;
    stream->improper += attempt->solutions != 1;
    context->answer_is_no |= attempt->solutions != 1;
    if (attempt->solutions == 0 && stream->clashes < MOST_NAMED)
        stream->clashes += note_clash(context, &attempt->puzzle, stream->puzzles);
}

static bool give_chunk(void *state, size_t task, Error *error) {
    Stream *stream = state;
    const Survey *survey = stream->survey;
    const size_t slot = task % JOB_WINDOW;
    Sink *rows = stream->call->rows;
    for (size_t i = 0; i < stream->chunks[slot].count; i++) {
        const Attempt *attempt = &stream->chunks[slot].attempts[i];
        const Insight *insight = survey->study ? &stream->chunks[slot].insights[i] : NULL;
        if (stream->puzzles++ == 0) stream->first = *attempt;
        if (survey->limit > 0) judge(stream, attempt);
        if (!rows->full && !survey->give(survey->state, attempt, insight, rows, error))
            return false;
    }
    stream->verdict_only = rows->full;
    return refill(stream, slot, error);
}

bool survey_run(ToolCall *call, const Survey *survey, Error *error) {
    Stream stream = {.call = call, .source = {.call = call}, .survey = survey};
    size_t filled = 0;
    bool ok = true;
    while (ok && filled < JOB_WINDOW && !stream.drained) ok = refill(&stream, filled++, error);
    while (ok && stream.chunks[0].count > 0)
        ok = job_run(call->context,
                     &(Job){.tasks = stream.drained ? filled : TASKS_PER_ROUND,
                            .state = &stream,
                            .work = solve_chunk,
                            .collect = give_chunk,
                            .brief = true},
                     error);
    source_close(&stream.source);
    for (size_t i = 0; i < JOB_WINDOW; i++) {
        free(stream.chunks[i].attempts);
        free(stream.chunks[i].insights);
    }
    if (ok && stream.improper > 0)
        context_note(call->context, "puzzles with no solution or several: %s of %s",
                     with_commas(stream.improper).text, with_commas(stream.puzzles).text);
    if (ok && call->screen && survey->sketch && stream.puzzles == 1 && stream.improper == 0)
        survey->sketch(&stream.first, call->screen);
    return ok;
}
