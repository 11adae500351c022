#include "ludex/sudoku/titles.h"

#include "ludex/read/heading.h"

enum { SHORTEST_ID = 8, SHORTEST_PUZZLE = 45 };

/* Takes a field off a line, and leaves it in `field` without its quotes. */
static bool take_field(Span *rest, Buffer *field) {
    if (rest->length == 0) return false;
    field->length = 0;
    const bool has_quotes = rest->start[0] == '"';
    size_t at = 0;
    for (bool quoted = false; at < rest->length && (quoted || !strchr(",;\t|", rest->start[at]));
         at++) {
        const bool is_quote = has_quotes && rest->start[at] == '"';
        if (!is_quote || (!quoted && at > 0 && rest->start[at - 1] == '"'))
            buffer_add_char(field, rest->start[at]);
        quoted ^= is_quote;
    }
    *rest = span_after(*rest, at + (at < rest->length));
    return true;
}

static bool read_header(Titles *titles, Span line) {
    /* A table from the terminal has no delimiter but its runs of spaces. */
    bool is_header = strstr(line.start, "puzzle  ") != NULL;
    Buffer field = {0};
    size_t column = 0, fields = 0;
    while (take_field(&line, &field)) {
        fields++;
        is_header |= heading_is(buffer_text(&field), "puzzle puzzles quiz quizzes label");
        if (heading_is(buffer_text(&field), "title name caption")) column = fields;
    }
    buffer_free(&field);
    is_header |= column > 0 && fields > 1;
    titles->has_header |= is_header;
    if (is_header) titles->column = column;
    return is_header;
}

/* A spreadsheet may have padded it with empty fields, and put it in quotes. */
static void set_words(Buffer *out, Span line) {
    Buffer field = {0};
    out->length = 0;
    while (take_field(&line, &field)) {
        const Span words = span_trim(buffer_span(&field));
        if (words.length > 0) buffer_separate(out, ", ");
        buffer_add(out, words.start, words.length);
    }
    buffer_free(&field);
}

void titles_take_words(Titles *titles, Reader *reader, Span line) {
    if (titles->above.length > 0)
        passed_add(&reader->passed, PASSED_WORDS, titles->above_line, buffer_span(&titles->above));
    titles->above.length = 0;
    titles->above_line = reader->window.line - 1;
    if (!read_header(titles, line)) set_words(&titles->above, line);
}

/* Not the puzzle, its solution, a label, a link or a hash. */
static bool is_for_people(Span word) {
    const bool is_hash =
        word.length >= SHORTEST_ID && strspn(word.start, "0123456789abcdef") >= word.length;
    return word.length < SHORTEST_PUZZLE && !is_hash &&
           !starts_with_any_case(word.start, "sudoku_");
}

/* Adds what a field has for people, with its own punctuation. */
static void add_words(Buffer *out, Span field) {
    const char *start = NULL, *end = NULL;
    for (Span word; span_next(&field, " :#", &word);) {
        if (!is_for_people(word) && start) break;
        if (!is_for_people(word)) continue;
        start = start ? start : word.start;
        end = word.start + word.length;
    }
    if (start) buffer_separate(out, ", ");
    if (start) buffer_add(out, start, (size_t)(end - start));
}

/* Numbers alone are an id or a rating, and what JSON has beside a puzzle is for programs. */
static void set_words_beside(Buffer *out, Span line) {
    const char first = *span_trim(line).start;
    if (first == '{' || first == '[') return;
    Buffer field = {0};
    while (take_field(&line, &field)) add_words(out, buffer_span(&field));
    buffer_free(&field);
    bool has_letters = false;
    for (const char *c = buffer_text(out); *c; c++)
        has_letters |= is_name_byte(*c) && !is_digit(*c);
    if (!has_letters) out->length = 0;
}

void titles_take_puzzle(Titles *titles, Span line, bool whole) {
    titles->title.length = 0;
    if (whole && !titles->has_header) set_words_beside(&titles->title, line);
    for (size_t i = 0; whole && i < titles->column; i++)
        if (!take_field(&line, &titles->title)) titles->title.length = 0;
    if (titles->above.length > 0) {
        Buffer both = titles->above;
        if (titles->title.length > 0) buffer_printf(&both, ": %s", buffer_text(&titles->title));
        titles->above = titles->title;
        titles->title = both;
    }
    titles->above.length = 0;
}

void titles_free(Titles *titles) {
    buffer_free(&titles->title);
    buffer_free(&titles->above);
    *titles = (Titles){0};
}
