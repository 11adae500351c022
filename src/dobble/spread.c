/* Fills a spread, with single words or with lists in brackets. */
#include "ludex/dobble/layout.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"

static bool fail_too_many_cells(Error *error) {
    return FAIL(error, "its rows and columns make more than the limit of %s cells",
                with_commas(MAX_CELLS).text);
}

bool spread_add(Spread *spread, Span word, Error *error) {
    if (spread->count == MAX_CELLS) return fail_too_many_cells(error);
    if (spread->words.text.length > MAX_HELD_BYTES)
        return FAIL(error, "its symbols' names take more than the limit of %d MB",
                    MAX_HELD_BYTES >> 20);
    int number = BLANK;
    if (word.length > 0 && (number = lexicon_add(&spread->words, word, error)) < 0) return false;
    if (!grow(&spread->cells, &spread->capacity, spread->count + 1, sizeof(int), error))
        return false;
    spread->cells[spread->count++] = number;
    return true;
}

static size_t row_start(const Spread *spread, size_t row) {
    return row > 0 ? spread->row_ends[row - 1] : 0;
}

bool spread_end_row(Spread *spread, Error *error) {
    const size_t length = spread->count - row_start(spread, (size_t)spread->rows);
    if (length == 0) return true;
    if (spread->rows > MAX_CARDS)
        return FAIL(error, "there are more than the limit of %s cards",
                    with_commas(MAX_CARDS).text);
    if (!grow(&spread->row_ends, &spread->row_capacity, (size_t)spread->rows + 1, sizeof(size_t),
              error))
        return false;
    if (length > (size_t)spread->width) spread->width = (int)length;
    spread->row_ends[spread->rows++] = spread->count;
    return true;
}

/* Rows move up to their places from the last, so that none is overwritten before it has moved. */
bool spread_square_up(Spread *spread, Error *error) {
    const size_t width = (size_t)spread->width, cells = (size_t)spread->rows * width;
    if (cells > MAX_CELLS) return fail_too_many_cells(error);
    if (!grow(&spread->cells, &spread->capacity, cells, sizeof(int), error)) return false;
    for (size_t row = (size_t)spread->rows; row-- > 0;) {
        const size_t start = row_start(spread, row), length = spread->row_ends[row] - start;
        memmove(spread->cells + row * width, spread->cells + start, length * sizeof(int));
        for (size_t column = length; column < width; column++)
            spread->cells[row * width + column] = BLANK;
    }
    spread->counts = allocate((size_t)spread->words.count, sizeof(int), error);
    return spread->counts != NULL;
}

void spread_free(Spread *spread) {
    free(spread->cells);
    free(spread->row_ends);
    free(spread->counts);
    lexicon_free(&spread->words);
    *spread = (Spread){0};
}

static const char openers[] = "[{(", closers[] = "]})", digits[] = "0123456789", blanks[] = " \t";

/* The text after the first of these starts that it has, or NULL. Spaces part the starts. */
static const char *after_any(const char *text, const char *starts) {
    for (Span rest = span_of(starts), start; span_next(&rest, " ", &start);)
        if (strncmp(text, start.start, start.length) == 0) return text + start.length;
    return NULL;
}

CardLabel card_label_of(const char *text) {
    const char *bullet = after_any(text, "- * \u2022");
    if (bullet && *bullet == ' ') return (CardLabel){{text, 0}, {text, 0}, bullet};
    const char *at = text + strcspn(text, "0123456789:[{(,# \t\r\n");
    CardLabel label = {.word = {text, (size_t)(at - text)}};
    const bool card = span_is(label.word, "card"), bare = label.word.length == 0;
    const bool bracketed = bare && *at == '[';
    at += strspn(at, bracketed ? "[" : " #");
    const bool lettered = card && is_letter(at[0]) && at[1] == ':';
    label.number = (Span){at, lettered ? 1 : strspn(at, digits)};
    if (label.number.length == 0) return label;

    const char *end = at + label.number.length, *mark = end + strspn(end, blanks);
    const char *marks = card || bare ? ": - . ) = \u2013 \u2014" : ":";
    const char *after = after_any(mark, bracketed ? "]" : marks);
    /* A digit straight after the mark makes a time or a decimal. */
    if (after && (card || !is_digit(*after)) && (!bracketed || is_space(*after)))
        label.rest = after;
    else if (card && mark > end) label.rest = mark;
    return label;
}

/* Past a string in double quotes, or else the one character. */
static const char *step_over(const char *at) {
    if (*at != '"') return at + 1;
    const char *end = at + 1;
    while (*end && *end != '"' && *end != '\n') end += *end == '\\' && end[1] ? 2 : 1;
    return *end == '"' ? end + 1 : at + 1;
}

/* The bracket that closes this one, or else the end of the line. */
static const char *closer_of(const char *opener) {
    const char closer = closers[strchr(openers, *opener) - openers], *at = opener;
    for (int depth = 0; *at && *at != '\n' && *at != '\r'; at = step_over(at)) {
        depth += (*at == *opener) - (*at == closer);
        if (depth == 0) break;
    }
    return at;
}

const char *lists_on(const char *line) {
    const CardLabel label = card_label_of(line);
    const char *start = line + strcspn(line, "[{(=\"\r\n");
    if (label.rest) start = label.rest;
    else if (*start == '=') start++;
    else start = line + strspn(line, "0123456789, \t");
    start += strspn(start, blanks);
    if (!*start || !strchr(openers, *start)) return NULL;

    const char *closer = closer_of(start);
    if (!*closer || is_space(*closer)) return *start == '(' ? NULL : start;
    const char *next = closer + 1 + strspn(closer + 1, ",; \t"), *inside = start + 1;
    const bool several = inside + strcspn(inside, ",; \t") < closer;
    /* In (1,2);(3,4) the parentheses are part of the symbols. */
    const bool only_lists =
        !*next || is_space(*next) || strchr(closers, *next) || (*next == *start && *start != '(');
    return several && only_lists ? start : NULL;
}

/* One list, as far as its line goes. */
typedef struct {
    const char *end;
    bool spaced; /* it has no commas, so spaces end a symbol */
} List;

static List list_at(const char *opener) {
    const char *end = closer_of(opener);
    return (List){end, opener + strcspn(opener, ",;") >= end};
}

static bool take_symbol(Spread *spread, List list, Span *rest, Error *error) {
    AUTO(buffer_free) Buffer decoded = {0};
    if (json_take_string(rest, &decoded))
        return buffer_check(&decoded, error) &&
               spread_add(spread, span_trim(buffer_span(&decoded)), error);
    const char *start = rest->start, *quote = *start == '\'' ? strchr(start + 1, '\'') : NULL;
    if (quote) {
        *rest = span_after(*rest, (size_t)(quote + 1 - start));
        return spread_add(spread, (Span){start + 1, (size_t)(quote - start - 1)}, error);
    }
    size_t length = strcspn(start, list.spaced ? " \t]}" : ",;]}");
    if (list.end > start && list.end < start + length) length = (size_t)(list.end - start);
    *rest = span_after(*rest, length);
    return spread_add(spread, span_trim((Span){start, length}), error);
}

bool lists_add(Spread *spread, const char *text, int *depth, Error *error) {
    List list = {text, false};
    for (Span rest = span_of(text); rest.length > 0;) {
        const char c = *rest.start;
        if (strchr(openers, c)) {
            ++*depth;
            list = list_at(rest.start);
        } else if (strchr(closers, c)) {
            *depth -= *depth > 0;
            if (!spread_end_row(spread, error)) return false;
        } else if (!strchr(",; \t\r\n", c)) {
            if (*depth == 0)
                return FAIL(error, "'%.*s' stands outside the brackets of a card",
                            SPAN_SHOWN(rest));
            if (!take_symbol(spread, list, &rest, error)) return false;
            continue;
        }
        rest = span_after(rest, 1);
    }
    return true;
}
