#include "ludex/base/text.h"

#include <unicase.h>
#include <unictype.h>
#include <unistr.h>
#include <uniwidth.h>

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end) {
    const size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && same_text(text + length - end_length, end);
}

bool starts_with_any_case(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (lower_case(*text) != lower_case(*start)) return false;
    return true;
}

bool same_name(const char *a, const char *b) { return span_is(span_of(a), b); }

bool ends_with_any_case(const char *text, const char *end) {
    const size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && starts_with_any_case(text + length - end_length, end);
}

static bool spans_match(Span a, Span b) {
    if (a.length != b.length) return false;
    for (size_t i = 0; i < a.length; i++)
        if (lower_case(a.start[i]) != lower_case(b.start[i])) return false;
    return true;
}

bool span_is(Span span, const char *name) { return spans_match(span, span_of(name)); }

static bool is_no_break_space(const char *bytes) {
    return bytes[0] == '\xC2' && bytes[1] == '\xA0';
}

Span span_trim(Span span) {
    const char *start = span.start, *end = start + span.length;
    while (start < end) {
        if (is_space(end[-1])) end--;
        else if (is_space(*start)) start++;
        else if (end - start > 1 && is_no_break_space(end - 2)) end -= 2;
        else if (end - start > 1 && is_no_break_space(start)) start += 2;
        else break;
    }
    return (Span){start, (size_t)(end - start)};
}

bool span_is_one_of(Span text, const char *words) {
    for (Span rest = span_of(words), word; span_next(&rest, " ", &word);)
        if (spans_match(word, text)) return true;
    return false;
}

bool span_next_name(Span *rest, Span *name) {
    while (rest->length > 0 && !is_name_byte(*rest->start)) *rest = span_after(*rest, 1);
    *name = (Span){rest->start, 0};
    while (name->length < rest->length && is_name_byte(name->start[name->length])) name->length++;
    *rest = span_after(*rest, name->length);
    return name->length > 0;
}

size_t span_find(Span text, const char *part) {
    const size_t length = strlen(part);
    for (size_t at = 0; at + length <= text.length; at++)
        if (memcmp(text.start + at, part, length) == 0) return at;
    return text.length;
}

bool span_next(Span *rest, const char *separators, Span *piece) {
    const char *at = rest->start, *end = at + rest->length;
    while (at < end && *at && strchr(separators, *at)) at++;
    piece->start = at;
    while (at < end && !(*at && strchr(separators, *at))) at++;
    piece->length = (size_t)(at - piece->start);
    *rest = (Span){at, (size_t)(end - at)};
    return piece->length > 0;
}

int32_t utf8_next(Span *rest) {
    ucs4_t character = 0;
    const int length = u8_mbtoucr(&character, (const uint8_t *)rest->start, rest->length);
    *rest = span_after(*rest, length > 0 ? (size_t)length : 1);
    return length > 0 ? (int32_t)character : NOT_A_CHARACTER;
}

void utf8_add(Buffer *buffer, int32_t character) {
    uint8_t bytes[LONGEST_CHARACTER];
    const int length = u8_uctomb(bytes, (ucs4_t)character, sizeof bytes);
    if (length > 0) buffer_add(buffer, bytes, (size_t)length);
}

int32_t character_lower(int32_t character) {
    return character < 0 ? character : (int32_t)uc_tolower((ucs4_t)character);
}

static size_t character_width(int32_t character) {
    const int width = character < 0x300 ? 1 : uc_width((ucs4_t)character, "UTF-8");
    return width < 0 ? 1 : (size_t)width;
}

bool is_wide_space(int32_t c) { return c > 0x7F && uc_is_property_white_space((ucs4_t)c); }

/* The joiners are not among these, since words of some scripts need them. */
bool is_zero_width_space(int32_t c) {
    enum { SOFT_HYPHEN = 0xAD };
    if (c == NOT_A_CHARACTER) return false;
    return c == SOFT_HYPHEN || uc_is_property_bidi_control((ucs4_t)c) ||
           (uc_is_property_zero_width((ucs4_t)c) && !uc_is_property_join_control((ucs4_t)c));
}

size_t text_width(Span text) {
    size_t width = 0;
    while (text.length > 0) width += character_width(utf8_next(&text));
    return width;
}

bool is_control(int32_t c) {
    return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

void text_add_printable(Buffer *buffer, Span text) {
    while (text.length > 0) {
        const char *start = text.start;
        const int32_t c = utf8_next(&text);
        if (c == '\n' || c == '\r' || c == '\t')
            buffer_add_text(buffer, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
        else if (c < ' ' || c == 0x7F) buffer_printf(buffer, "\\x%02x", (unsigned char)*start);
        else if (is_control(c)) buffer_printf(buffer, "\\u%04x", (unsigned)c);
        else buffer_add(buffer, start, (size_t)(text.start - start));
    }
}

void text_add_shell_word(Buffer *out, const char *word) {
    const char *end = word;
    while (is_word(*end) || (*end && strchr("-.,/:@+", *end))) end++;
    if (*word && !*end) {
        buffer_add_text(out, word);
    } else if (strchr(word, '\'') && !strpbrk(word, "\"$`\\!")) {
        buffer_printf(out, "\"%s\"", word);
    } else {
        buffer_add_char(out, '\'');
        for (; *word; word++) {
            if (*word == '\'') buffer_add_text(out, "'\\''");
            else buffer_add_char(out, *word);
        }
        buffer_add_char(out, '\'');
    }
}

void text_add_json(Buffer *out, Span text) {
    buffer_add_char(out, '"');
    while (text.length > 0) {
        const char *start = text.start;
        const int32_t c = utf8_next(&text);
        if (c == '"' || c == '\\') buffer_printf(out, "\\%c", *start);
        else if (c == '\n') buffer_add_text(out, "\\n");
        else if (c == NOT_A_CHARACTER) buffer_add_text(out, "\\ufffd");
        else if (is_control(c)) buffer_printf(out, "\\u%04x", (unsigned)c);
        else buffer_add(out, start, (size_t)(text.start - start));
    }
    buffer_add_char(out, '"');
}

void text_add_wrapped(Buffer *buffer, Span text, size_t indent, size_t width) {
    size_t column = indent;
    for (Span word; span_next(&text, " ", &word);) {
        const size_t size = text_width(word);
        if (column > indent && column + 1 + size > width) {
            buffer_add_char(buffer, '\n');
            buffer_repeat(buffer, ' ', indent);
            column = indent;
        } else if (column > indent) {
            buffer_add_char(buffer, ' ');
            column++;
        }
        buffer_add(buffer, word.start, word.length);
        column += size;
    }
}
