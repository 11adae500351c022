#include "ludex/read/reader.h"

#include "ludex/read/flags.h"
#include "ludex/rows/spreadsheet.h"

enum { SAMPLE_BYTES = 1 << 20 };

bool reader_fail_at(const Reader *reader, int64_t line, Error *error) {
    return input_fail_at(&reader->input, line, error);
}

/* Excel's way of naming the delimiter: a first line such as sep=; */
static bool has_sep_line(const char *text, char *delimiter) {
    text += *text == '"';
    if (!starts_with_any_case(text, "sep=")) return false;
    const char *mark = text + strlen("sep=");
    if (!*mark || is_name_byte(*mark) || strchr("\"\r\n", *mark)) return false;
    const char after = mark[1 + strspn(mark + 1, "\",;|\t ")];
    if (after != '\0' && after != '\r' && after != '\n') return false;
    *delimiter = *mark;
    return true;
}

static bool read_flags(Reader *reader, Error *error) {
    const Arguments *arguments = reader->arguments;
    const bool header = option_given(arguments, &header_option),
               no_header = option_given(arguments, &no_header_option);
    if (header && no_header) return FAIL(error, "give --header or --no-header, not both");
    if (header) reader->header_flag = HEADER_PRESENT;
    if (no_header) reader->header_flag = HEADER_ABSENT;

    Marks *marks = &reader->dialect.marks;
    reader->delimiter_known |= option_given(arguments, &delimiter_option);
    if (!option_mark(arguments, &delimiter_option, &marks->delimiter, error) ||
        !option_mark(arguments, &quote_option, &marks->quote, error) ||
        !option_mark(arguments, &comment_option, &marks->comment, error))
        return false;
    if (marks->delimiter == NO_MARK || marks->delimiter != marks->quote) return true;
    return FAIL(error, "%c cannot be both the --delimiter and the --quote", marks->quote);
}

static bool skip_to_sample(Reader *reader, Error *error) {
    Input *input = &reader->input;
    if (!input_fill(input, 1, error)) return false;
    reader->delimiter_known = has_sep_line(input->rest.start, &reader->dialect.marks.delimiter);
    reader->fenced = starts_with(input->rest.start, "```");
    int64_t skip = option_integer(reader->arguments, &skip_option);
    if (skip == 0 && (reader->delimiter_known || reader->fenced)) skip = 1;
    for (Span line = {"", 0}; line.start && input->line <= skip;)
        if (!input_take_line(input, MAX_RECORD_BYTES, &line, error)) return false;
    return read_flags(reader, error) && input_fill(input, SAMPLE_BYTES, error);
}

bool reader_open(Reader *reader, Context *context, const char *name, const Span *text,
                 const Arguments *arguments, Error *error) {
    *reader = (Reader){.context = context,
                       .arguments = arguments,
                       .dialect.marks = {.delimiter = ',', .quote = '"'}};
    Input *input = &reader->input;
    if (text) input_from_text(input, context, name, *text);
    const bool opened =
        text || input_open(input, context, name, option_text(arguments, &encoding_option), error);
    reader->name = input->name;
    return opened && skip_to_sample(reader, error);
}

void reader_close(Reader *reader) {
    reader_tell_passed(reader);
    splitter_free(&reader->splitter);
    json_rows_free(&reader->json);
    input_close(&reader->input);
}

static bool start_json(Reader *reader, Error *error) {
    if (!json_rows_read(&reader->json, &reader->input, error)) return false;
    if (!reader->json.header_due) return true;
    if (reader->header_flag == HEADER_ABSENT)
        return FAIL(error, "%s has JSON objects, which name their columns; leave out --no-header",
                    reader->name);
    reader->header_flag = HEADER_PRESENT;
    return true;
}

bool reader_start(Reader *reader, Error *error) {
    const Input *input = &reader->input;
    reader->is_json =
        !reader->delimiter_known && is_json(input->rest, input->ended, reader->takes_brackets);
    reader->json.records = option_text(reader->arguments, &records_option);
    if (reader->is_json) return start_json(reader, error);
    if (reader->json.records)
        context_note(reader->context, "--records does nothing for %s, which is not read as JSON",
                     reader->name);
    if (!reader->keeps_lines && !dialect_find(reader, error)) return false;
    const Marks whole_lines = {.comment = reader->dialect.marks.comment};
    splitter_init(&reader->splitter, reader->keeps_lines ? whole_lines : reader->dialect.marks,
                  input->line);
    return true;
}

/* Narrows a field to part of itself. Its bytes are the splitter's, and may be written. */
static void narrow(Field *field, Span part) {
    ((char *)part.start)[part.length] = '\0';
    field->text = part;
}

static void tidy_field(const Reader *reader, Field *field) {
    if (field->quoted && reader->dialect.quotes_freely) narrow(field, span_trim(field->text));
    else if (field->quoted) field->is_text = field->text.length == 0;
    const Span text = field->text;
    if (text.start[0] != '\'' || !spreadsheet_needs_guard(span_after(text, 1))) return;
    const bool quoted_by_ludex = field->quoted && !reader->dialect.quotes_freely;
    if (is_in_apostrophes(text) && !quoted_by_ludex) return;
    narrow(field, span_after(text, 1));
    field->is_text = true;
}

/* The dashes under the header of a table in Markdown or on a terminal. */
static bool is_rule(const Record *record) {
    for (const Field *field = record->fields; field < record->fields + record->count; field++)
        if (!field_is_empty(*field) &&
            (field->quoted || field->is_text || !strstr(field->text.start, "--") ||
             strspn(field->text.start, "-: ") < field->text.length))
            return false;
    return true;
}

/* Runs of dashes with spaces between: its columns are set apart by their width alone. */
static bool is_aligned_rule(const Reader *reader, const Record *rule) {
    if (reader->dialect.marks.delimiter == ' ') return rule->filled > 1;
    return strstr(record_text(rule, 0), "-  -") != NULL;
}

static void drop_empty_fields(Record *record) {
    size_t kept = 0;
    for (size_t i = 0; i < record->count; i++)
        if (record->fields[i].text.length > 0 || record->fields[i].quoted)
            record->fields[kept++] = record->fields[i];
    record->count = kept;
}

static bool next_split(Reader *reader, Record **record, Error *error) {
    Input *input = &reader->input;
    do {
        if (!input_fill(input, 1, error)) return false;
        if (!splitter_take(&reader->splitter, &input->rest, input->ended, record, error))
            return reader_fail_at(reader, reader->splitter.draft.record.line, error);
    } while (!*record && !input->ended);
    if (!*record) return true;
    if (reader->dialect.is_aligned) drop_empty_fields(*record);
    for (size_t i = 0; i < (*record)->count; i++) tidy_field(reader, &(*record)->fields[i]);
    record_recount(*record);
    return true;
}

static bool next_of_json(Reader *reader, Record **record, Error *error) {
    while (json_rows_next(&reader->json, record, error)) {
        if (!*record || (*record)->filled > 0 || reader->keeps_null_rows) return true;
        reader_pass(reader, PASSED_BLANK, *record);
    }
    return false;
}

bool reader_next(Reader *reader, Record **record, Error *error) {
    if (reader->is_json) return next_of_json(reader, record, error);
    for (bool gap = false; next_split(reader, record, error);) {
        Record *row = *record;
        if (!row) return true;
        row->after_gap |= gap;
        const bool fence =
            reader->fenced && row->used == 1 && same_text(record_text(row, 0), "```");
        if (row->is_comment) {
            reader_pass(reader, PASSED_COMMENT, row);
            continue;
        }
        if (row->filled == 0 || fence) {
            gap = true;
            continue;
        }
        if (reader->ruled || !is_rule(row)) return true;
        if (is_aligned_rule(reader, row))
            return FAIL_ON_LINE(error, &reader->input, row->line,
                                "this is a table laid out for reading; give it as CSV");
        /* The line under a Markdown table's header is no row. */
        reader->ruled = row->count > 1 && reader->dialect.marks.delimiter == '|';
        if (!reader->ruled) return true;
    }
    return false;
}
