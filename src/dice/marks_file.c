#include "ludex/dice/marks_file.h"

#include "ludex/read/heading.h"

#include <stdlib.h>

enum { COLUMN_MARKS, COLUMN_FACE };

static RowKind judge_row(const DataFile *file, size_t row) {
    const Record *record = &file->top.at[row];
    if (heading_column(record, file->kind->headings[COLUMN_MARKS]) != NO_COLUMN) return ROW_HEADER;
    for (size_t i = 0; i < record->count; i++) {
        const char *cell = record_text(record, i);
        const bool is_marks = *cell && cell[strspn(cell, "0123456789 \t,;_[]()")] == '\0';
        if (is_marks || starts_with_any_case(cell, "die_")) return ROW_DATA;
    }
    /* Several words may name the faces, and in another order than ludex's. */
    return record->filled == 1 ? ROW_TITLE : ROW_TITLE_OR_HEADER;
}

static const FileKind die_files = {
    .headings = {[COLUMN_MARKS] = "marks mark label", [COLUMN_FACE] = "face"},
    .judge = judge_row,
    .comments = COMMENTS_SPACED,
    .takes_brackets = true,
    .most_rows = 100,
    .rows_name = "rows, for one die",
};

static bool add_file(const ToolCall *call, const char *path, Buffer *text, Error *error) {
    AUTO(data_close) DataFile file = {0};
    if (!reader_open(&file.reader, call->context, path, NULL, call->arguments, error)) return false;
    if (!data_start(&file, &die_files, error) || !heading_find(&file, error)) return false;
    const size_t marks = file.column[COLUMN_MARKS];
    long last_face = 0;
    for (size_t row = file.first; row < file.top.count; row++) {
        const Record *record = &file.top.at[row];
        const long face = strtol(data_cell(&file, record, COLUMN_FACE).start, NULL, 10);
        if (file.column[COLUMN_FACE] != NO_COLUMN && row > file.first && face <= last_face)
            return FAIL_ON_LINE(error, &file.reader.input, record->line,
                                "list the faces in the order of their numbers");
        last_face = face;
        if (row > file.first && starts_with_any_case(record_text(record, marks), "die_"))
            return FAIL_ON_LINE(error, &file.reader.input, record->line,
                                "this is a second die; give one at a time");
        for (size_t i = 0; i < record->count; i++) {
            if ((marks != NO_COLUMN && i != marks) || !*record_text(record, i)) continue;
            buffer_separate(text, " ");
            buffer_add_text(text, record_text(record, i));
        }
    }
    return true;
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
