/* Surveys of any number of puzzles, and the rows and notes that several tools give. */
#include "ludex/sudoku/tools.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/sudoku/solve.h"
#include "ludex/sudoku/source.h"

enum { CHUNK = 512, TASKS_PER_ROUND = 16 * JOB_WINDOW, MOST_NAMED = 5, LEVEL_COLUMN = 6 };

typedef struct {
    Attempt *attempts;
    Insight *insights;
    size_t count, capacity, insight_capacity;
} Chunk;

/* Puzzles stream through a ring of chunks: each is refilled as soon as its rows are given. */
typedef struct {
    ToolCall *call;
    PuzzleSource source;
    const Survey *survey;
    bool drained;
    atomic_bool verdict_only; /* no more rows are wanted, so there is nothing to study */
    Chunk chunks[JOB_WINDOW];
    int64_t puzzles, improper, clashes;
    Attempt first;
} Stream;

const Column puzzle_columns[] = {
    {"label", CELL_TEXT, "sudoku_ and the FNV-1a hash of the puzzle"},
    {"puzzle", CELL_TEXT, "Its 81 cells, with dots for blanks"},
    {"solution", CELL_TEXT, "The solution; NULL unless there is just one"},
    {"clues", CELL_INTEGER, "How many cells are given"},
    {"grade", CELL_TEXT, "The hardest technique that it needs; or search, no_solution or multiple"},
    {"grade_rank", CELL_INTEGER,
     "That technique's number, 1 to 15; NULL with no solution or several"},
    [LEVEL_COLUMN] = {"level", CELL_TEXT,
                      "easy, medium, hard, expert or extreme, as 'sudoku rate' gives it"},
};

bool attempt_row(const Attempt *attempt, Sink *rows, Error *error) {
    const bool proper = attempt->solutions == 1;
    const GridText label = grid_label(&attempt->puzzle), puzzle = grid_format(&attempt->puzzle),
                   solution = proper ? grid_format(&attempt->solution) : puzzle;
    const bool rated = proper && sink_wants(rows, LEVEL_COLUMN); /* rating is slow */
    return SINK_ROW(rows, error, cell_text(label.text), cell_text(puzzle.text),
                    cell_text(proper ? solution.text : NULL),
                    cell_integer(grid_clues(&attempt->puzzle)), cell_text(grade_name(attempt)),
                    proper ? cell_integer(attempt->grade) : cell_null(),
                    cell_text(rated ? level_name(level_of(attempt_rate(attempt).hardest)) : NULL));
}

bool note_clash(Context *context, const Grid *puzzle, int64_t number) {
    for (int a = 0; a < CELLS; a++)
        for (int b = a + 1; puzzle->digit[a] && b < CELLS; b++) {
            if (puzzle->digit[a] != puzzle->digit[b] || !cells_see_each_other(a, b)) continue;
            context_note(context,
                         "puzzle %s has no solution: the givens " CELL_NAME " and " CELL_NAME
                         " clash, both being %d",
                         with_commas(number).text, CELL_AT(a), CELL_AT(b), puzzle->digit[a]);
            return true;
        }
    return false;
}

static bool refill(Stream *stream, Chunk *chunk, Error *error) {
    for (chunk->count = 0; chunk->count < CHUNK && !stream->drained;) {
        if (!grow(&chunk->attempts, &chunk->capacity, chunk->count + 1, sizeof(Attempt), error))
            return false;
        bool got = false;
        if (!source_next(&stream->source, &chunk->attempts[chunk->count].puzzle, &got, error))
            return false;
        chunk->count += got;
        stream->drained = !got;
    }
    if (!stream->survey->study) return true;
    return grow(&chunk->insights, &chunk->insight_capacity, chunk->count, sizeof(Insight), error);
}

static bool solve_chunk(void *state, size_t task, Error *error) {
    Stream *stream = state;
    const Survey *survey = stream->survey;
    Context *context = stream->call->context;
    const Chunk *chunk = &stream->chunks[task % JOB_WINDOW];
    if (chunk->count > 0 && survey->limit > 0 &&
        !solve_many(context, vectors_available(), chunk->attempts, chunk->count, survey->limit,
                    error))
        return false;
    for (size_t i = 0; survey->study && !stream->verdict_only && i < chunk->count; i++) {
        survey->study(&chunk->attempts[i], &chunk->insights[i]);
        if (!context_continue(context, error)) return false;
    }
    return true;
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
    Chunk *chunk = &stream->chunks[task % JOB_WINDOW];
    Sink *rows = stream->call->rows;
    for (size_t i = 0; i < chunk->count; i++) {
        const Attempt *attempt = &chunk->attempts[i];
        const Insight *insight = survey->study ? &chunk->insights[i] : NULL;
        if (stream->puzzles++ == 0) stream->first = *attempt;
        if (survey->limit > 0) judge(stream, attempt);
        if (!rows->full && !survey->give(survey->state, attempt, insight, rows, error))
            return false;
    }
    stream->verdict_only = rows->full;
    return refill(stream, chunk, error);
}

static void stream_close(Stream *stream) {
    source_close(&stream->source);
    for (size_t i = 0; i < JOB_WINDOW; i++) {
        free(stream->chunks[i].attempts);
        free(stream->chunks[i].insights);
    }
}

static bool answer_all(Stream *stream, Error *error) {
    size_t filled = 0;
    while (filled < JOB_WINDOW && !stream->drained)
        if (!refill(stream, &stream->chunks[filled++], error)) return false;
    Job job = {.state = stream, .work = solve_chunk, .collect = give_chunk, .brief = true};
    while (stream->chunks[0].count > 0) {
        job.tasks = stream->drained ? filled : TASKS_PER_ROUND;
        if (!job_run(stream->call->context, &job, error)) return false;
    }
    return true;
}

bool survey_run(ToolCall *call, const Survey *survey, Error *error) {
    Stream stream = {.call = call, .source = {.call = call}, .survey = survey};
    const bool answered = answer_all(&stream, error);
    stream_close(&stream); /* now, so that its notes come before the one below */
    if (!answered) return false;
    if (stream.improper > 0)
        context_note(call->context, "puzzles with no solution or several: %s of %s",
                     with_commas(stream.improper).text, with_commas(stream.puzzles).text);
    else if (call->screen && survey->sketch && stream.puzzles == 1)
        survey->sketch(&stream.first, call->screen);
    return true;
}
