#include "ludex/sudoku/source.h"

#include "ludex/base/number_format.h"
#include "ludex/read/heading.h"

#include <stdio.h>

enum { MOST_NAMED = 5 };

const Option skip_bad_option = {.name = "skip-bad",
                                .help = "pass over puzzles that cannot be read, and count them"};

static bool open_word(PuzzleSource *source, Error *error) {
    const char *word = source->call->arguments->words[source->word++];
    source->is_open = true;
    source->is_file = tool_word_is_file(source->call, word);
    source->found = 0;
    return tool_open_word(source->call, word, "the puzzle given", &source->reader, error);
}

static bool resolve_label(PuzzleSource *source, Error *error) {
    ToolCall *call = source->call;
    char label[32];
    snprintf(label, sizeof label, "%.23s", source->scanner.label.start);
    if (!call->look_up)
        return FAIL(error, "in SQL, take the puzzle with the label %s from sudoku_puzzles", label);
    Buffer puzzle = {0};
    const bool ok = call->look_up(call, label, "puzzle", &puzzle, error) &&
                    (grid_from_text(buffer_text(&puzzle), &source->scanner.grid) ||
                     FAIL(error, "the catalog's %s is damaged", label));
    buffer_free(&puzzle);
    return ok;
}

static bool skip_or_fail(PuzzleSource *source, Error *error) {
    const ToolCall *call = source->call;
    const int64_t line = source->reader.window.line - 1;
    if (source->is_file || line > 1) reader_fail_at(&source->reader, line, error);
    else if (call->arguments->word_count > 1) error_place(error, "argument %zu", source->word);
    if (!option_given(call->arguments, &skip_bad_option))
        return !source->is_file &&
               tool_word_failed(call, call->arguments->words[source->word - 1], error);
    if (source->skipped++ < MOST_NAMED) context_note(call->context, "skipped %s", error->message);
    return true;
}

static bool close_word(PuzzleSource *source, Error *error) {
    const char *word = source->call->arguments->words[source->word - 1];
    if (source->found == 0 && source->is_file)
        return FAIL(error, "%.200s has no puzzle in it", source->reader.name);
    if (source->found == 0) {
        passed_free(&source->reader.passed); /* it was no title either */
        error_set(error, "'%.90s' is not a puzzle of 81 cells, a label or a file", word);
        return tool_word_failed(source->call, word, error);
    }
    reader_close(&source->reader);
    source->is_open = false;
    return true;
}

static bool take_line(PuzzleSource *source, bool *got, Error *error) {
    Span line;
    if (!heading_next_line(&source->reader, &line, error)) return false;
    Scanned scanned = scan_line(&source->scanner, line, error);
    if (scanned == SCANNED_CUT_SHORT) {
        source->found++;
        if (!skip_or_fail(source, error)) return false;
        scanned = scan_line(&source->scanner, line, error);
    }
    if (scanned == SCANNED_TITLE && !heading_pass_title(&source->reader, line, error)) return false;
    if (scanned == SCANNED_BAD && !skip_or_fail(source, error)) return false;
    if (scanned == SCANNED_LABEL && !resolve_label(source, error)) return false;
    *got = scanned == SCANNED_PUZZLE || scanned == SCANNED_LABEL;
    source->found += *got || scanned == SCANNED_BAD;
    return line.start || close_word(source, error);
}

bool source_next(PuzzleSource *source, Grid *puzzle, bool *got, Error *error) {
    for (*got = false;
         !*got && (source->is_open || source->word < source->call->arguments->word_count);)
        if (!(source->is_open || open_word(source, error)) || !take_line(source, got, error))
            return false;
    *puzzle = source->scanner.grid;
    return true;
}

void source_close(PuzzleSource *source) {
    if (source->skipped > 0)
        context_note(source->call->context, "skipped %s bad puzzle%s",
                     with_commas(source->skipped).text, plural(source->skipped));
    if (source->is_open) reader_close(&source->reader);
}

bool source_single(ToolCall *call, Grid *puzzle, Error *error) {
    PuzzleSource source = {.call = call};
    Grid second;
    bool got = false, more = false;
    const bool ok =
        source_next(&source, puzzle, &got, error) && source_next(&source, &second, &more, error) &&
        ((got && !more) || FAIL(error, "this takes exactly one puzzle; solve and grade take many"));
    source_close(&source);
    return ok;
}
