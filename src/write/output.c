#include "ludex/write/output.h"

enum { DRAIN_SIZE = 1 << 16 };

static bool send_pending(Output *output, Error *error) {
    if (!buffer_check(&output->pending, error)) return false;
    /* On a terminal the progress line must make way first. */
    const bool going_on = output->terminal_width > 0
                              ? context_progress(output->context, NULL, 0, error)
                              : context_continue(output->context, error);
    if (!going_on || !output->send) return going_on;
    const Span bytes = {output->pending.bytes, output->pending.length};
    output->pending.length = 0;
    return output->send(output, bytes, error);
}

bool output_drain(Output *output, Error *error) {
    return output->pending.length < DRAIN_SIZE || send_pending(output, error);
}

bool output_finish(Output *output, Error *error) {
    return send_pending(output, error) && (!output->finish || output->finish(output, error));
}

void output_close(Output *output) {
    if (!output) return;
    buffer_free(&output->pending);
    if (output->close) output->close(output);
}

void output_add_lines(Output *output, const char *text) {
    if (output->terminal_width == 0) {
        buffer_add_text(&output->pending, text);
        return;
    }
    for (const char *line = text; *line;) {
        const size_t length = strcspn(line, "\n");
        const bool has_return = length > 0 && line[length - 1] == '\r';
        text_add_printable(&output->pending, (Span){line, length - has_return});
        line += length;
        if (*line) buffer_add_char(&output->pending, *line++);
    }
}
