#include "ludex/sudoku/source.h"

#include "ludex/base/number.h"
#include "ludex/read/heading.h"

#include <stdio.h>

enum { MOST_NAMED = 5, SHORTEST_HASH = 8, SHORTEST_PUZZLE = 45 };

const Option skip_bad_option = {.name = "skip-bad",
                                .label = "Skip bad puzzles",
                                .help = "pass over puzzles that cannot be read, and count them"};

const Option givens_option = {
    .name = "givens",
    .label = "Original puzzle",
    .kind = OPTION_TEXT,
    .value = "PUZZLE",
    .help = "the puzzle as it was set, so that a wrong entry or pencil mark can be named"};

static bool take_if_header(Titles *titles, Span line) {
    /* A table from the terminal has no delimiter but its runs of spaces. */
    bool is_header = strstr(line.start, "puzzle  ") != NULL;
    AUTO(buffer_free) Buffer field = {0};
    size_t column = 0, fields = 0;
    while (heading_take_field(&line, &field)) {
        fields++;
        is_header |= heading_is(buffer_text(&field), "puzzle puzzles quiz quizzes label");
        if (heading_is(buffer_text(&field), "title name caption")) column = fields;
    }
    is_header |= column > 0 && fields > 1;
    titles->has_header |= is_header;
    if (is_header) titles->column = column;
    return is_header;
}

/* A spreadsheet may have padded it with empty fields, and put it in quotes. */
static void join_fields(Buffer *out, Span line) {
    AUTO(buffer_free) Buffer field = {0};
    out->length = 0;
    while (heading_take_field(&line, &field)) {
        const Span words = span_trim(buffer_span(&field));
        if (words.length > 0) buffer_separate(out, ", ");
        buffer_add(out, words.start, words.length);
    }
}

/* Keeps a line of words for the puzzle below. One that was waiting is noted as passed over. */
static void hold_title_line(Titles *titles, Reader *reader, Span line) {
    if (titles->above.length > 0)
        reader_pass_line(reader, PASSED_WORDS, titles->above_line, buffer_span(&titles->above));
    titles->above.length = 0;
    titles->above_line = reader->input.line - 1;
    if (!take_if_header(titles, line)) join_fields(&titles->above, line);
}

/* Whether a word is meant for people: not the puzzle, its solution, a label, a link or a hash. */
static bool is_readable(Span word) {
    const bool is_hash =
        word.length >= SHORTEST_HASH && strspn(word.start, "0123456789abcdef") >= word.length;
    return word.length < SHORTEST_PUZZLE && !is_hash &&
           !starts_with_any_case(word.start, "sudoku_");
}

/* Adds the first run of readable words in a field, with its own punctuation. */
static void add_readable_part(Buffer *out, Span field) {
    const char *start = NULL, *end = NULL;
    for (Span word; span_next(&field, " :#", &word);) {
        if (!is_readable(word) && start) break;
        if (!is_readable(word)) continue;
        start = start ? start : word.start;
        end = word.start + word.length;
    }
    if (!start) return;
    buffer_separate(out, ", ");
    buffer_add(out, start, (size_t)(end - start));
}

/* Numbers alone are an id or a rating, and what JSON has beside a puzzle is for programs. */
static void find_title_beside(Buffer *out, Span line) {
    const char first = *span_trim(line).start;
    if (first == '{' || first == '[') return;
    AUTO(buffer_free) Buffer field = {0};
    while (heading_take_field(&line, &field)) add_readable_part(out, buffer_span(&field));
    bool has_letters = false;
    for (const char *c = buffer_text(out); *c; c++)
        has_letters |= is_name_byte(*c) && !is_digit(*c);
    if (!has_letters) out->length = 0;
}

/* For the line on which a puzzle ends. `whole` says that all of it is on that line. */
static void choose_title(Titles *titles, Span line, bool whole) {
    titles->title.length = 0;
    if (whole && !titles->has_header) find_title_beside(&titles->title, line);
    for (size_t i = 0; whole && i < titles->column; i++)
        if (!heading_take_field(&line, &titles->title)) titles->title.length = 0;
    if (titles->above.length == 0) return;
    if (titles->title.length > 0)
        buffer_printf(&titles->above, ": %s", buffer_text(&titles->title));
    buffer_free(&titles->title);
    titles->title = titles->above;
    titles->above = (Buffer){0};
}

void titles_free(Titles *titles) {
    buffer_free(&titles->title);
    buffer_free(&titles->above);
    *titles = (Titles){0};
}

/* Takes the next word. A shell or a form splits a puzzle at its spaces, so pieces are joined. */
static const char *next_argument(PuzzleSource *source) {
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
    const char *word = next_argument(source);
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
    AUTO(buffer_free) Buffer puzzle = {0};
    if (!call->look_up(call, label, "puzzle", &puzzle, error)) return false;
    if (grid_from_text(buffer_text(&puzzle), &source->scanner.grid)) return true;
    return FAIL(error, "the catalog's %s is damaged", label);
}

static bool skip_or_fail(PuzzleSource *source, Error *error) {
    const ToolCall *call = source->call;
    const int64_t line = source->reader.input.line - 1;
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
        reader_forget_passed(&source->reader); /* it was no title either */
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
    if (!source->list.is_list || scanned == SCANNED_BAD || scanned == SCANNED_CUT_SHORT)
        return scanned;
    if (scanned != SCANNED_NOTHING && scanned != SCANNED_TITLE) {
        error_set(error, "a puzzle follows a list of cells; give each a file of its own");
        return SCANNED_BAD;
    }
    if (line.start) return scanned;
    source->scanner.play = source->list;
    return SCANNED_PLAY;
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
    if (scanned == SCANNED_TITLE) {
        if (source->titles) hold_title_line(source->titles, &source->reader, line);
        else if (!heading_pass_title(&source->reader, line, error)) return false;
    }
    if (scanned == SCANNED_BAD && !skip_or_fail(source, error)) return false;
    if (scanned == SCANNED_LABEL && !resolve_label(source, error)) return false;
    source->has_play = scanned == SCANNED_PLAY;
    *got = scanned == SCANNED_PUZZLE || scanned == SCANNED_LABEL || source->has_play;
    source->found += *got || scanned == SCANNED_BAD;
    if (*got && source->titles)
        choose_title(source->titles, line, line.length >= CELLS && !source->has_play);
    return line.start || close_word(source, error);
}

static bool read_next(PuzzleSource *source, bool *got, Error *error) {
    for (*got = false; !*got;) {
        if (!source->is_open && source->word == source->call->arguments->word_count) break;
        if (!source->is_open && !open_word(source, error)) return false;
        if (!take_line(source, got, error)) return false;
    }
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
    if (!play->guessed_digits) return true;
    return FAIL(error, "a list of candidates leaves out the filled cells, and here those could be "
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
    AUTO(source_close) PuzzleSource source = {.call = call};
    bool got = false, more = false;
    if (!read_next(&source, &got, error)) return false;
    *play = source.has_play ? source.scanner.play : play_start(&source.scanner.grid);
    if (!read_next(&source, &more, error)) return false;
    if (got && !more) return true;
    return FAIL(error, "this takes exactly one puzzle; solve and grade take many");
}

static bool read_givens(const ToolCall *call, const char *word, Play *set, Error *error) {
    AUTO(arguments_free) Arguments arguments = {0};
    ToolCall inner = *call;
    inner.arguments = &arguments;
    if (!arguments_add_word(&arguments, span_of(word), error)) return false;
    if (!read_single(&inner, set, error)) return false;
    return !set->is_list || FAIL(error, "it takes the puzzle, not its candidates");
}

bool source_play(ToolCall *call, Play *play, Error *error) {
    const char *word = option_text(call->arguments, &givens_option);
    Play set;
    if (!read_single(call, play, error)) return false;
    if (word && !read_givens(call, word, &set, error)) return FAIL_AT(error, "--givens");
    if (play->is_list && !play_complete(call->context, play, word ? &set.givens : NULL, error))
        return false;
    if (word) play->givens = set.givens;
    return true;
}
