#include "ludex/sudoku/source.h"

#include "ludex/base/number_format.h"

#include <stdio.h>

enum { LONGEST_LINE = 1 << 20, MOST_NAMED = 5 };

const Option skip_bad_option = {.name = "skip-bad",
                                .help = "pass over puzzles that cannot be read, and count them"};

/* Ends the next line with a NUL, in place. It is NULL at the end of the text. */
static bool next_line(PuzzleSource *source, char **line, size_t *length, Error *error) {
    Buffer *text = &source->text;
    for (*line = NULL;;) {
        const size_t left = text->length - source->at;
        *length = left ? strcspn(buffer_text(text) + source->at, "\r\n") : 0;
        if (*length > LONGEST_LINE)
            return FAIL(error, "%s, line %s is longer than the limit of 1 MB", source->input.name,
                        with_commas(source->line + 1).text);
        if (*length + 1 < left || source->input.ended) break;
        if (left > 0) memmove(text->bytes, text->bytes + source->at, left);
        text->length = left;
        source->at = 0;
        if (!input_read(&source->input, text, error)) return false;
    }
    if (source->at >= text->length) return true;
    *line = text->bytes + source->at;
    source->at += *length + ((*line)[*length] != '\0') +
                  ((*line)[*length] == '\r' && (*line)[*length + 1] == '\n');
    (*line)[*length] = '\0';
    source->line++;
    return true;
}

static bool open_word(PuzzleSource *source, Error *error) {
    const ToolCall *call = source->call;
    const char *word = call->arguments->words[source->word++];
    source->is_open = true;
    source->is_file = tool_word_is_file(call, word);
    source->text.length = source->at = 0;
    source->line = source->found = 0;
    if (source->is_file)
        return input_open(&source->input, call->context, word,
                          option_text(call->arguments, &encoding_option), error);
    input_from_text(&source->input, call->context, "the puzzle given", span_of(word));
    return true;
}

static bool resolve_label(PuzzleSource *source, Error *error) {
    ToolCall *call = source->call;
    char label[32];
    snprintf(label, sizeof label, "%.23s", source->parser.label.start);
    if (!call->look_up)
        return FAIL(error, "in SQL, take the puzzle with the label %s from sudoku_puzzles", label);
    Buffer puzzle = {0};
    const bool ok = call->look_up(call, label, "puzzle", &puzzle, error) &&
                    (grid_from_text(buffer_text(&puzzle), &source->parser.grid) ||
                     FAIL(error, "the catalog's %s is damaged", label));
    buffer_free(&puzzle);
    return ok;
}

static bool skip_or_fail(PuzzleSource *source, Error *error) {
    const ToolCall *call = source->call;
    if (source->is_file || source->line > 1)
        error_place(error, "%s, line %s", source->input.name, with_commas(source->line).text);
    else if (call->arguments->word_count > 1) error_place(error, "argument %zu", source->word);
    if (!option_given(call->arguments, &skip_bad_option))
        return source->is_file
                   ? false
                   : tool_word_failed(call, call->arguments->words[source->word - 1], error);
    if (source->skipped++ < MOST_NAMED) context_note(call->context, "skipped %s", error->message);
    return true;
}

bool source_next(PuzzleSource *source, Grid *puzzle, bool *got, Error *error) {
    const Arguments *arguments = source->call->arguments;
    for (*got = false; !*got && (source->is_open || source->word < arguments->word_count);) {
        char *line = NULL;
        size_t length = 0;
        if ((!source->is_open && !open_word(source, error)) ||
            !next_line(source, &line, &length, error))
            return false;
        const bool in_grid = source->parser.rows > 0;
        Parsed parsed = parse_line(&source->parser, line, length, error);
        source->found += parsed != PARSED_NOTHING;
        if (parsed == PARSED_BAD && in_grid && line &&
            starts_with_any_case(error->message, "the grid before")) {
            if (!skip_or_fail(source, error)) return false;
            parsed =
                parse_line(&source->parser, line, length, error); /* the line itself may be good */
        }
        if ((parsed == PARSED_BAD && !skip_or_fail(source, error)) ||
            (parsed == PARSED_LABEL && !resolve_label(source, error)))
            return false;
        *got = parsed == PARSED_PUZZLE || parsed == PARSED_LABEL;
        if (line) continue;
        const char *word = arguments->words[source->word - 1];
        if (source->found == 0) {
            error_set(error,
                      source->is_file ? "%.200s has no puzzle in it"
                                      : "'%.90s' is not a puzzle of 81 cells, a label or a file",
                      source->is_file ? source->input.name : word);
            return source->is_file ? false : tool_word_failed(source->call, word, error);
        }
        input_close(&source->input);
        source->is_open = false;
    }
    *puzzle = source->parser.grid;
    return true;
}

void source_close(PuzzleSource *source) {
    if (source->skipped > 0)
        context_note(source->call->context, "skipped %s bad puzzle%s",
                     with_commas(source->skipped).text, plural(source->skipped));
    if (source->is_open) input_close(&source->input);
    buffer_free(&source->text);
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
