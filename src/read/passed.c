/* The note on the lines of a file that were not data. */
#include "ludex/read/reader.h"

#include "ludex/base/number.h"

enum { MOST_NAMED = 8, EXCERPT_CHARACTERS = 40 };

static void add_excerpt(Buffer *out, int64_t line, Span text) {
    Span rest = text;
    for (int i = 0; i < EXCERPT_CHARACTERS && rest.length > 0; i++) utf8_next(&rest);
    buffer_printf(out, "%s (\"%.*s%s\")", with_commas(line).text, (int)(text.length - rest.length),
                  text.start, rest.length > 0 ? "..." : "");
}

void record_add_excerpt(const Record *record, Buffer *out) {
    AUTO(buffer_free) Buffer text = {0};
    for (size_t i = 0; i < record->used && i < EXCERPT_CHARACTERS; i++) {
        if (field_is_empty(record->fields[i])) continue;
        buffer_separate(&text, ", ");
        buffer_add_text(&text, record_text(record, i));
    }
    add_excerpt(out, record->line, buffer_span(&text));
}

/* Counts one more line, and gives the buffer to name it in; NULL once enough are named. */
static Buffer *count_line(Passed *passed, PassedKind kind) {
    if (passed->count[kind]++ >= MOST_NAMED) return NULL;
    buffer_separate(&passed->named[kind], ", ");
    return &passed->named[kind];
}

void reader_pass_line(Reader *reader, PassedKind kind, int64_t line, Span text) {
    Buffer *named = count_line(&reader->passed, kind);
    if (named) add_excerpt(named, line, text);
}

void reader_pass(Reader *reader, PassedKind kind, const Record *record) {
    Buffer *named = count_line(&reader->passed, kind);
    if (named) record_add_excerpt(record, named);
}

void reader_tell_passed(Reader *reader) {
    static const struct {
        const char *one, *many;
    } reasons[] = {
        [PASSED_TITLE] = {"as a title", "as titles"},
        [PASSED_WORDS] = {"as a title or header", "as titles or headers"},
        [PASSED_COMMENT] = {"as a comment", "as comments"},
        [PASSED_TOTAL] = {"as a row of totals", "as rows of totals"},
        [PASSED_BLANK] = {"as it has nothing to read", "as they have nothing to read"},
    };
    for (PassedKind kind = 0; kind < PASSED_KINDS; kind++) {
        Buffer *named = &reader->passed.named[kind];
        const int64_t count = reader->passed.count[kind];
        if (count > MOST_NAMED)
            buffer_printf(named, " and %s more", with_commas(count - MOST_NAMED).text);
        if (count > 0)
            context_note(reader->context, "%s: passed over line%s %s %s", reader->name,
                         plural(count), buffer_text(named),
                         count == 1 ? reasons[kind].one : reasons[kind].many);
    }
    reader_forget_passed(reader);
}

void reader_forget_passed(Reader *reader) {
    for (PassedKind kind = 0; kind < PASSED_KINDS; kind++) buffer_free(&reader->passed.named[kind]);
    reader->passed = (Passed){0};
}
