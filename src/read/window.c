#include "ludex/read/window.h"

#include "ludex/base/number.h"

bool window_fill(Window *window, size_t wanted, Error *error) {
    if (window->rest.length >= wanted || window->input.ended) return true;
    if (window->rest.length > 0)
        memmove(window->text.bytes, window->rest.start, window->rest.length);
    window->text.length = window->rest.length;
    bool ok = true;
    while (ok && !window->input.ended && window->text.length < wanted)
        ok = input_read(&window->input, &window->text, error);
    window->rest = buffer_span(&window->text);
    return ok;
}

void window_advance(Window *window, size_t bytes) {
    for (const char *at = window->rest.start; at < window->rest.start + bytes; at++)
        window->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    window->rest = span_after(window->rest, bytes);
}

bool window_take_line(Window *window, size_t longest, Span *line, Error *error) {
    size_t length = strcspn(window->rest.start, "\r\n");
    /* One byte more than the line end is needed, to tell CR from CRLF. */
    while (length + 1 >= window->rest.length && !window->input.ended && length <= longest) {
        if (!window_fill(window, 2 * window->rest.length + 1, error)) return false;
        length = strcspn(window->rest.start, "\r\n");
    }
    if (length > longest)
        return FAIL(error, "%s, line %s is longer than the limit of %zu MB", window->input.name,
                    with_commas(window->line).text, longest >> 20);
    *line = (Span){0};
    if (window->rest.length == 0) return true;
    char *end = (char *)window->rest.start + length;
    const size_t end_length = starts_with(end, "\r\n") ? 2 : *end != '\0';
    *line = (Span){window->rest.start, length};
    *end = '\0';
    window->rest = span_after(window->rest, length + end_length);
    window->line++;
    return true;
}

bool window_fail_at(const Window *window, int64_t line, Error *error) {
    return FAIL_AT(error, "%s, line %s", window->input.name, with_commas(line).text);
}

void window_close(Window *window) {
    buffer_free(&window->text);
    input_close(&window->input);
}
