#include "ludex/base/text.h"

#include <unicase.h>
#include <uniwidth.h>

bool starts_with(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (lower_case(*text) != lower_case(*start)) return false;
    return true;
}

bool same_name(const char *a, const char *b) { return span_is(span_of(a), b); }

bool ends_with(const char *text, const char *end) {
    const size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && starts_with(text + length - end_length, end);
}

bool span_is(Span span, const char *name) {
    return span.length == strlen(name) && starts_with(span.start, name);
}

static bool is_no_break_space(const char *bytes) {
    return bytes[0] == '\xC2' && bytes[1] == '\xA0';
}

Span span_trim(Span span) {
    while (span.length > 0) {
        const char *last = span.start + span.length - 1;
        const size_t behind = is_space(*last)                                  ? 1
                              : span.length > 1 && is_no_break_space(last - 1) ? 2
                                                                               : 0;
        const size_t ahead = behind                                             ? 0
                             : is_space(*span.start)                            ? 1
                             : span.length > 1 && is_no_break_space(span.start) ? 2
                                                                                : 0;
        if (ahead + behind == 0) break;
        span = (Span){span.start + ahead, span.length - ahead - behind};
    }
    return span;
}

bool is_one_of(const char *text, const char *words) {
    for (Span rest = span_of(words), word; span_next(&rest, " ", &word);)
        if (span_is(word, text)) return true;
    return false;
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
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char first = (unsigned char)*rest->start++;
    rest->length--;
    if (first < 0x80) return first;
    const size_t more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    if (first < 0xC2 || first > 0xF4 || rest->length < more) return NOT_A_CHARACTER;
    int32_t character = first & (0x3F >> more);
    for (size_t i = 0; i < more; i++) {
        if ((rest->start[i] & 0xC0) != 0x80) return NOT_A_CHARACTER;
        character = character << 6 | (rest->start[i] & 0x3F);
    }
    if (character < least[more] || character > 0x10FFFF || (character >> 11) == (0xD800 >> 11))
        return NOT_A_CHARACTER;
    *rest = (Span){rest->start + more, rest->length - more};
    return character;
}

void utf8_add(Buffer *buffer, int32_t character) {
    static const int32_t marks[] = {0, 0xC0, 0xE0, 0xF0};
    const int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    buffer_add_char(buffer, (char)(marks[more] | character >> (6 * more)));
    for (int i = more - 1; i >= 0; i--)
        buffer_add_char(buffer, (char)(0x80 | (character >> (6 * i) & 0x3F)));
}

int32_t character_lower(int32_t character) {
    return character < 0 ? character : (int32_t)uc_tolower((ucs4_t)character);
}

static size_t character_width(int32_t character) {
    const int width = character < 0x300 ? 1 : uc_width((ucs4_t)character, "UTF-8");
    return width < 0 ? 1 : (size_t)width;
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
