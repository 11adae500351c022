#include "ludex/read/heading.h"

#include "ludex/base/number.h"

#include <stdlib.h>

enum { TOP_RECORDS = 200, MOST_TITLES = 30, LONGEST_LINE = 1 << 20 };

static size_t count_words(const Record *record) {
    size_t words = 0;
    for (Span rest = record->fields[0].text, word; span_next(&rest, " \t", &word);) words++;
    return words;
}

static bool is_comment(const DataFile *file, const Record *record, bool may_be_header) {
    const char *text = record_text(record, 0);
    if (file->kind->comments == COMMENTS_NONE || text[0] != '#' || is_digit(text[1])) return false;
    if (!text[1] && record->filled > 1)
        return file->kind->comments == COMMENTS_ALL && !may_be_header;
    if (file->kind->comments == COMMENTS_ALL) return true;
    /* Among rows of words with spaces between, # may be one of the words. */
    const Record *usual = records_last(&file->top);
    const bool like_the_rest =
        record_text(usual, 0)[0] != '#' && count_words(record) == count_words(usual);
    return text[1] == ' ' && !like_the_rest;
}

static void drop_comments(DataFile *file) {
    Records *top = &file->top;
    size_t kept = 0;
    for (size_t row = 0; row < top->count; row++) {
        const Record record = top->at[row];
        const bool may_be_header = kept == 0 || top->at[kept - 1].filled == 1;
        if (is_comment(file, &record, may_be_header)) {
            reader_pass(&file->reader, PASSED_COMMENT, &record);
            free(record.fields);
        } else {
            top->at[kept++] = record;
        }
    }
    top->count = kept;
}

static bool read_records(DataFile *file, size_t count, Error *error) {
    Records *top = &file->top;
    while (top->count < count && top->bytes <= MAX_HELD_BYTES) {
        Record *record = NULL;
        if (!reader_next(&file->reader, &record, error)) return false;
        if (!record) break;
        if (!records_add(top, record, error)) return false;
        if (top->count == count) drop_comments(file);
    }
    drop_comments(file);
    return true;
}

bool data_start(DataFile *file, const FileKind *kind, Error *error) {
    Reader *reader = &file->reader;
    file->kind = kind;
    reader->takes_brackets = kind->takes_brackets;
    reader->json.bounded |= kind->most_rows > 0;
    if (!reader_start(reader, error)) return false;
    if (kind->most_rows == 0) return read_records(file, TOP_RECORDS, error);
    if (!read_records(file, kind->most_rows + 1, error)) return false;
    if (file->top.count > kind->most_rows)
        return FAIL(error, "%s has more than the limit of %s %s", reader->name,
                    with_commas((int64_t)kind->most_rows).text, kind->rows_name);
    if (file->top.bytes <= MAX_HELD_BYTES) return true;
    return FAIL(error, "%s takes more than the limit of %d MB for this command", reader->name,
                MAX_HELD_BYTES >> 20);
}

bool heading_is_set_apart(const DataFile *file, size_t row) {
    const Records *top = &file->top;
    return row + 1 < top->count && top->at[row + 1].after_gap &&
           (row + 2 == top->count || !top->at[top->count - 1].after_gap);
}

bool heading_may_be_spaced(const DataFile *file, const Record *record) {
    const Reader *reader = &file->reader;
    if (reader->delimiter_known || !reader->dialect.is_list || record->fields[0].quoted)
        return false;
    /* A header of one word may be a title, so the rows below count too. */
    const Record *last = records_last(&file->top);
    const size_t words = count_words(last);
    return count_words(record) > 1 ||
           (words > 1 && last > record + 1 && count_words(last - 1) == words);
}

static bool fail_in_doubt(const DataFile *file, RowKind kind, Error *error) {
    const Record *record = &file->top.at[file->first];
    if (kind == ROW_TITLE_OR_HEADER) {
        error_set(
            error,
            "\"%.80s\" could be a title or the header; say which with --skip %lld or --header, "
            "and for a list add --delimiter none",
            record_text(record, record->used - 1), (long long)record->line);
    } else if (kind == ROW_DATA_OR_HEADER) {
        error_set(error, "this row could be data or the names of the columns; say which with "
                         "--no-header or --header");
        if (file->first > 0)
            error_append(error, ", after --skip %lld", (long long)record->line - 1);
        if (heading_may_be_spaced(file, record))
            error_append(error, "; and if spaces separate its fields, add --delimiter space");
    } else {
        error_set(error, "the first %d rows all look like titles; --skip passes over more",
                  MOST_TITLES);
    }
    return reader_fail_at(&file->reader, record->line, error);
}

static bool is_own(const Reader *reader, int64_t number, Span line) {
    return number == 1 && reader->context->is_own_header && reader->context->is_own_header(line);
}

static void tell_of_header(const DataFile *file, RowKind kind) {
    const bool set_apart = file->first < file->top.count && file->top.at[file->first].after_gap;
    if (kind == ROW_HEADER && file->kind->header_is_usual && file->first == 1 && !set_apart) return;
    AUTO(buffer_free) Buffer names = {0}, excerpt = {0};
    for (size_t i = 0; i < file->header->used; i++)
        buffer_printf(&names, "%s,", record_text(file->header, i));
    if (kind == ROW_HEADER && is_own(&file->reader, file->header->line, buffer_span(&names)))
        return;
    record_add_excerpt(file->header, &excerpt);
    context_note(file->reader.context,
                 "%s: took line %s as the header; --skip, --header or --no-header overrides that",
                 file->reader.name, buffer_text(&excerpt));
}

bool heading_find(DataFile *file, Error *error) {
    Reader *reader = &file->reader;
    RowKind kind = ROW_DATA;
    if (reader->header_flag == HEADER_PRESENT) kind = ROW_HEADER;
    for (; reader->header_flag == HEADER_UNKNOWN && file->first < file->top.count; file->first++) {
        kind = file->kind->judge(file, file->first);
        if (kind == ROW_DATA || kind == ROW_HEADER || kind == ROW_LIKELY_HEADER) break;
        if (kind != ROW_TITLE || file->first == MOST_TITLES)
            return fail_in_doubt(file, kind, error);
        reader_pass(reader, PASSED_TITLE, &file->top.at[file->first]);
    }
    const bool has_header = kind == ROW_HEADER || kind == ROW_LIKELY_HEADER;
    if (has_header && file->top.count > 0) file->header = &file->top.at[file->first++];
    file->next = file->first;
    for (size_t i = 0; i < MOST_HEADINGS && file->kind->headings[i]; i++)
        file->column[i] = heading_column(file->header, file->kind->headings[i]);
    reader_tell_passed(reader);
    if (file->header && reader->header_flag == HEADER_UNKNOWN) tell_of_header(file, kind);
    return true;
}

static bool next_row(DataFile *file, const Record **record, Error *error) {
    Reader *reader = &file->reader;
    if (file->next < file->top.count) {
        *record = &file->top.at[file->next++];
        return true;
    }
    for (Record *row = NULL; reader_next(reader, &row, error);) {
        *record = row;
        if (!row) reader_tell_passed(reader);
        if (!row || file->top.count == 0 || !is_comment(file, row, false)) return true;
        reader_pass(reader, PASSED_COMMENT, row);
    }
    return false;
}

static bool is_header_again(const DataFile *file, const Record *record) {
    if (!file->header || file->kind->header_is_usual || record->used != file->header->used)
        return false;
    for (size_t i = 0; i < record->used; i++)
        if (!same_text(record_text(record, i), record_text(file->header, i))) return false;
    return true;
}

/* Files that were joined end to end have a header each. */
bool data_next(DataFile *file, const Record **record, Error *error) {
    while (next_row(file, record, error)) {
        if (!*record || !is_header_again(file, *record)) return true;
        reader_pass(&file->reader, PASSED_WORDS, *record);
    }
    return false;
}

void data_close(DataFile *file) {
    records_free(&file->top);
    reader_close(&file->reader);
}

static void use_usual_marks(Marks marks, Span line) {
    for (char *c = (char *)line.start; *c; c++) {
        if (*c == marks.delimiter && !is_space(*c)) *c = ',';
        else if (*c == marks.quote) *c = '"';
    }
}

bool heading_next_line(Reader *reader, Span *line, Error *error) {
    const Marks marks = reader->dialect.marks;
    while (input_take_line(&reader->input, LONGEST_LINE, line, error)) {
        if (!line->start || line->length == 0) return true;
        const char first = line->start[0];
        if (first == marks.comment || (first == '#' && !is_digit(line->start[1]))) {
            reader_pass_line(reader, PASSED_COMMENT, reader->input.line - 1, *line);
        } else if (++reader->lines_given > 1 || reader->header_flag != HEADER_PRESENT) {
            if (marks.delimiter != ',' || marks.quote != '"') use_usual_marks(marks, *line);
            return true;
        }
    }
    return false;
}

bool heading_take_field(Span *rest, Buffer *field) {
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

bool heading_pass_title(Reader *reader, Span line, Error *error) {
    const int64_t number = reader->input.line - 1;
    if (reader->header_flag == HEADER_ABSENT && reader->lines_given == 1)
        return FAIL_ON_LINE(error, &reader->input, number,
                            "--no-header says that this is data, but it has only words");
    if (!is_own(reader, number, line)) reader_pass_line(reader, PASSED_WORDS, number, line);
    return true;
}

static bool is_punctuation(char c) { return c != '\0' && strchr(" _-.:", c); }

static bool is_same_name(Span cell, Span name) {
    for (;;) {
        while (cell.length > 0 && is_punctuation(*cell.start)) cell = span_after(cell, 1);
        while (name.length > 0 && is_punctuation(*name.start)) name = span_after(name, 1);
        if (cell.length == 0 || name.length == 0) return cell.length == name.length;
        if (lower_case(*cell.start) != *name.start) return false;
        cell = span_after(cell, 1);
        name = span_after(name, 1);
    }
}

bool heading_is(const char *cell, const char *names) {
    for (Span rest = span_of(names), name; span_next(&rest, " ", &name);)
        if (is_same_name((Span){cell, strcspn(cell, "(")}, name)) return true;
    return false;
}

size_t heading_column(const Record *header, const char *names) {
    for (size_t column = 0; header && column < header->used; column++)
        if (heading_is(record_text(header, column), names)) return column;
    return NO_COLUMN;
}
