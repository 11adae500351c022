/* Small facts about text. All of it is UTF-8, and none of this depends on the locale. */
#ifndef LUDEX_BASE_TEXT_H
#define LUDEX_BASE_TEXT_H

#include "ludex/base/buffer.h"

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool is_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
/* Of a name in SQL that needs no quotes: every character past ASCII counts. */
static inline bool is_name_byte(char c) { return is_word(c) || (c & 0x80); }
static inline char lower_case(char c) { return (char)(is_letter(c) ? c | 0x20 : c); }
static inline char upper_case(char c) { return (char)(is_letter(c) ? c & ~0x20 : c); }
static inline bool same_text(const char *a, const char *b) { return strcmp(a, b) == 0; }
static inline const char *plural(int64_t count) { return count == 1 ? "" : "s"; }

bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);

/* These three ignore the case of A to Z, as SQL does in names. */
bool same_name(const char *a, const char *b);
bool starts_with_any_case(const char *text, const char *start);
bool ends_with_any_case(const char *text, const char *end);

/* A stretch of somebody else's text, for printing with "%.*s". */
typedef struct {
    const char *start;
    size_t length;
} Span;

#define SPAN_SHOWN(span) (int)((span).length < 80 ? (span).length : 80), (span).start

static inline Span span_of(const char *text) { return (Span){text, strlen(text)}; }
static inline Span span_after(Span span, size_t count) {
    return (Span){span.start + count, span.length - count};
}
static inline Span buffer_span(const Buffer *buffer) {
    return (Span){buffer_text(buffer), buffer->length};
}
Span span_trim(Span span);                 /* no-break spaces too */
bool span_is(Span span, const char *name); /* ignoring case */

/* Whether the text is one of these words, which have spaces between them; ignoring case. */
bool span_is_one_of(Span text, const char *words);
static inline bool is_one_of(const char *text, const char *words) {
    return span_is_one_of(span_of(text), words);
}

/* Where the text first has `part`; its length if nowhere. */
size_t span_find(Span text, const char *part);

/* Takes the next piece off `rest`, passing over any separators before it; false at the end. */
bool span_next(Span *rest, const char *separators, Span *piece);

/* Likewise the next run of the bytes that a name may have. */
bool span_next_name(Span *rest, Span *name);

enum { NOT_A_CHARACTER = -1, LONGEST_CHARACTER = 4 /* bytes */ };

/* Takes one character off a span that is not empty; a byte that starts none is NOT_A_CHARACTER. */
int32_t utf8_next(Span *rest);
void utf8_add(Buffer *buffer, int32_t character);

/* The lower-case form of a letter of any script. */
int32_t character_lower(int32_t character);

/* Whether a terminal would obey it: a control, or a mark that turns the direction of a line. */
bool is_control(int32_t c);

/* Spaces that are not ASCII, as web pages and word processors have them: one that looks like a
 * plain space, such as the no-break space; and one that cannot be seen at all. */
bool is_wide_space(int32_t c);
bool is_zero_width_space(int32_t c);

/* How many terminal columns the text takes. */
size_t text_width(Span text);

/* Adds text with everything that a terminal would obey spelt out instead: \n, \x1b, \u202e. */
void text_add_printable(Buffer *buffer, Span text);

/* Adds it in the plainest quotes that keep it one word, with nothing that a shell would act on. */
void text_add_shell_word(Buffer *out, const char *word);

/* Adds text as a JSON string. */
void text_add_json(Buffer *out, Span text);

/* Adds text broken at spaces into lines of `width` columns. The first line goes on from column
 * `indent`, and the others are indented to it. */
void text_add_wrapped(Buffer *buffer, Span text, size_t indent, size_t width);

#endif
