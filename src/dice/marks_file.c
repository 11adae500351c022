#include "ludex/dice/marks_file.h"

#include "ludex/read/heading.h"

enum { MOST_ROWS = 100 };

static const char headings[] = "marks mark label";

static RowKind judge_row(DataFile *file, size_t row) {
    const Record *record = &file->top.at[row];
    if (heading_column(record, headings) != NO_COLUMN) return ROW_HEADER;
    for (size_t i = 0; i < record->count; i++) {
        const char *cell = record_text(record, i);
        const bool is_marks = *cell && cell[strspn(cell, "0123456789 \t,;_[]()")] == '\0';
        if (is_marks || starts_with_any_case(cell, "die_")) return ROW_DATA;
    }
    /* Several words may name the faces, and in another order than ludex's. */
    return record->filled == 1 ? ROW_TITLE : ROW_TITLE_OR_HEADER;
}

static bool add_file(const ToolCall *call, const char *path, Buffer *text, Error *error) {
    DataFile file = {.judge = judge_row, .comments = COMMENTS_SPACED};
    bool ok = reader_open(&file.reader, call->context, path, NULL, call->arguments, error);
    file.reader.takes_brackets = true;
    ok = ok && heading_keep_all(&file, MOST_ROWS, "rows, for one die", error) &&
         heading_find(&file, error);
    const size_t wanted = heading_column(file.header, headings),
                 face = heading_column(file.header, "face");
    for (size_t row = file.first; ok && row < file.top.count; row++) {
        const Record *record = &file.top.at[row];
        const bool in_order = face == NO_COLUMN || row == file.first ||
                              strtol(record_text(record, face), NULL, 10) >
                                  strtol(record_text(record - 1, face), NULL, 10);
        if (!in_order) error_set(error, "list the faces in the order of their numbers");
        ok = in_order || reader_fail_at(&file.reader, record->line, error);
        for (size_t i = 0; i < record->count; i++) {
            if ((wanted != NO_COLUMN && i != wanted) || !*record_text(record, i)) continue;
            buffer_separate(text, " ");
            buffer_add_text(text, record_text(record, i));
        }
    }
    data_close(&file);
    return ok;
}

bool marks_gather(const ToolCall *call, Buffer *text, Error *error) {
    for (size_t i = 0; i < call->arguments->word_count; i++) {
        const char *word = call->arguments->words[i];
        if (tool_word_is_file(call, word)) {
            if (!add_file(call, word, text, error)) return false;
            continue;
        }
        buffer_separate(text, " ");
        buffer_add_text(text, word);
    }
    return buffer_check(text, error);
}
