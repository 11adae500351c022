#include "ludex/sudoku/source.h"

#include "ludex/base/number.h"
#include "ludex/read/heading.h"

#include <stdio.h>

enum { MOST_NAMED = 5 };

const Option skip_bad_option = {.name = "skip-bad",
                                .help = "pass over puzzles that cannot be read, and count them"};

const Option givens_option = {
    .name = "givens",
    .kind = OPTION_TEXT,
    .value = "PUZZLE",
    .help = "the puzzle as it was set, so that a wrong entry or pencil mark can be named"};

/* Takes the next word. A shell or a form splits a puzzle at its spaces, so pieces are joined. */
static const char *take_word(PuzzleSource *source) {
    const Arguments *arguments = source->call->arguments;
    source->typed.length = 0;
    for (int cells = 0; source->word < arguments->word_count; source->word++) {
        const char *word = arguments->words[source->word];
        const int more = tool_word_is_file(source->call, word) ? NOT_A_PIECE : scan_piece(word);
        if (!*word || more == NOT_A_PIECE || (cells >= CELLS && more > 0)) break;
        buffer_separate(&source->typed, " ");
        buffer_add_text(&source->typed, word);
        cells += more;
    }
    return source->typed.length > 0 ? buffer_text(&source->typed)
                                    : arguments->words[source->word++];
}

static bool open_word(PuzzleSource *source, Error *error) {
    const char *word = take_word(source);
    if (!buffer_check(&source->typed, error)) return false;
    source->is_open = true;
    source->is_file = tool_word_is_file(source->call, word);
    source->found = 0;
    source->list = (Play){0};
    if (source->titles) titles_free(source->titles);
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

/* A list of cells is whole only at the end of its file, so it must have that to itself. */
static Scanned scan_any(PuzzleSource *source, Span line, Error *error) {
    const bool may_list = line.start && (source->found == 0 || source->list.is_list);
    const MarksFound listed =
        may_list ? scan_listed_cells(line, &source->list, error) : MARKS_ABSENT;
    if (listed != MARKS_ABSENT) return listed == MARKS_BAD ? SCANNED_BAD : SCANNED_NOTHING;
    const Scanned scanned = scan_line(&source->scanner, line, error);
    if (!source->list.is_list || scanned > SCANNED_LABEL) return scanned;
    if (scanned >= SCANNED_PUZZLE) {
        error_set(error, "a puzzle follows a list of cells; give each a file of its own");
        return SCANNED_BAD;
    }
    if (line.start) return scanned;
    source->scanner.play = source->list;
    return SCANNED_PLAY;
}

static bool take_words(PuzzleSource *source, Span line, Error *error) {
    if (!source->titles) return heading_pass_title(&source->reader, line, error);
    titles_take_words(source->titles, &source->reader, line);
    return true;
}

static bool take_line(PuzzleSource *source, bool *got, Error *error) {
    Span line;
    if (!heading_next_line(&source->reader, &line, error)) return false;
    Scanned scanned = scan_any(source, line, error);
    if (scanned == SCANNED_CUT_SHORT) {
        source->found++;
        if (!skip_or_fail(source, error)) return false;
        scanned = scan_any(source, line, error);
    }
    if (scanned == SCANNED_TITLE && !take_words(source, line, error)) return false;
    if (scanned == SCANNED_BAD && !skip_or_fail(source, error)) return false;
    if (scanned == SCANNED_LABEL && !resolve_label(source, error)) return false;
    source->has_play = scanned == SCANNED_PLAY;
    *got = scanned == SCANNED_PUZZLE || scanned == SCANNED_LABEL || source->has_play;
    source->found += *got || scanned == SCANNED_BAD;
    if (*got && source->titles)
        titles_take_puzzle(source->titles, line, line.length >= CELLS && !source->has_play);
    return line.start || close_word(source, error);
}

static bool read_next(PuzzleSource *source, bool *got, Error *error) {
    for (*got = false;
         !*got && (source->is_open || source->word < source->call->arguments->word_count);)
        if (!(source->is_open || open_word(source, error)) || !take_line(source, got, error))
            return false;
    return true;
}

bool source_next(PuzzleSource *source, Grid *puzzle, bool *got, Error *error) {
    if (!read_next(source, got, error)) return false;
    *puzzle = source->scanner.grid;
    if (!*got || !source->has_play) return true;
    Play *play = &source->scanner.play;
    if (play->is_list && !play_complete(source->call->context, play, NULL, error)) return false;
    source->plays += play_has_begun(play);
    *puzzle = play->givens;
    return !play->guessed_digits ||
           FAIL(error, "a list of candidates leaves out the filled cells, and here those could be "
                       "filled in two ways; give the grid instead");
}

void source_close(PuzzleSource *source) {
    if (source->skipped > 0)
        context_note(source->call->context, "skipped %s bad puzzle%s",
                     with_commas(source->skipped).text, plural(source->skipped));
    if (source->plays > 0)
        context_note(
            source->call->context,
            "used only the givens of %s puzzle%s in progress; 'sudoku explain' heeds the rest",
            with_commas(source->plays).text, plural(source->plays));
    if (source->is_open) reader_close(&source->reader);
    buffer_free(&source->typed);
}

static bool read_single(ToolCall *call, Play *play, Error *error) {
    PuzzleSource source = {.call = call};
    bool got = false, more = false;
    bool ok = read_next(&source, &got, error);
    *play = source.has_play ? source.scanner.play : play_start(&source.scanner.grid);
    ok =
        ok && read_next(&source, &more, error) &&
        ((got && !more) || FAIL(error, "this takes exactly one puzzle; solve and grade take many"));
    source_close(&source);
    return ok;
}

static bool read_givens(const ToolCall *call, const char *word, Grid *givens, Error *error) {
    Arguments arguments = {0};
    ToolCall inner = *call;
    inner.arguments = &arguments;
    Play play;
    const bool ok = arguments_add_word(&arguments, span_of(word), error) &&
                    read_single(&inner, &play, error) &&
                    (!play.is_list || FAIL(error, "it takes the puzzle, not its candidates"));
    arguments_free(&arguments);
    if (ok) *givens = play.givens;
    return ok || FAIL_AT(error, "--givens");
}

bool source_play(ToolCall *call, Play *play, Error *error) {
    const char *word = option_text(call->arguments, &givens_option);
    Grid givens;
    if (!read_single(call, play, error) || (word && !read_givens(call, word, &givens, error)))
        return false;
    if (play->is_list && !play_complete(call->context, play, word ? &givens : NULL, error))
        return false;
    if (word) play->givens = givens;
    return true;
}
