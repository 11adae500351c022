/* libcsv tells neither lines nor which fields were quoted. So it is fed up to each line end and
 * each quote mark, and those are followed here. */
#include "ludex/read/records.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"

/* Without both, an unclosed quote swallows the rest of the file without a word. */
enum { STRICT = CSV_STRICT | CSV_STRICT_FINI };

static const char quote_advice[] = "double any quote inside quotes, where a backslash will not do; "
                                   "if quotes are just text here, add --quote none";

void record_recount(Record *record) {
    record->filled = record->used = 0;
    for (size_t i = 0; i < record->count; i++) {
        if (field_is_empty(record->fields[i])) continue;
        record->filled++;
        record->used = i + 1;
    }
}

bool record_is_total(const Record *record) {
    const Span first = record_field(record, 0).text;
    return span_is(first, "total") || span_is(first, "sum");
}

bool check_column_limit(size_t column, Error *error) {
    if (column < MAX_FIELDS) return true;
    return FAIL(error, "a row has more than the limit of %s fields", with_commas(MAX_FIELDS).text);
}

/* `texts` may move as it grows, so until the end a field's length holds its place there. */
bool draft_set(Draft *draft, size_t column, Field field, Error *error) {
    Record *record = &draft->record;
    if (!grow(&record->fields, &draft->capacity, column + 1, sizeof(Field), error)) return false;
    if (record->count <= column) record->count = column + 1;
    record->fields[column] = field;
    record->fields[column].text.length = draft->texts.length;
    buffer_add(&draft->texts, field.text.start, field.text.length);
    buffer_add_char(&draft->texts, '\0');
    return buffer_check(&draft->texts, error);
}

Record *draft_finish(Draft *draft) {
    Record *record = &draft->record;
    for (size_t i = 0; i < record->count; i++)
        record->fields[i].text = span_of(draft->texts.bytes + record->fields[i].text.length);
    record_recount(record);
    return record;
}

void draft_clear(Draft *draft) {
    draft->record = (Record){.fields = draft->record.fields};
    draft->texts.length = 0;
}

void draft_free(Draft *draft) {
    free(draft->record.fields);
    buffer_free(&draft->texts);
}

void splitter_init(Splitter *splitter, Marks marks, int64_t line) {
    *splitter = (Splitter){.marks = marks, .line = line};
    csv_init(&splitter->parser, STRICT);
    csv_set_blk_size(&splitter->parser, 1 << 16);
}

void splitter_free(Splitter *splitter) {
    csv_free(&splitter->parser);
    draft_free(&splitter->draft);
    *splitter = (Splitter){0};
}

static void end_field(void *bytes, size_t length, void *state) {
    Splitter *splitter = state;
    if (splitter->failed) return;
    const size_t column = splitter->draft.record.count;
    Field field = {.text = {bytes ? bytes : "", length}, .quoted = splitter->in_quotes};
    if (!field.quoted) field.text = span_trim(field.text);
    splitter->failed = !check_column_limit(column, splitter->error) ||
                       !draft_set(&splitter->draft, column, field, splitter->error);
    splitter->in_quotes = splitter->has_text = false;
}

static void end_record(int last_byte, void *state) {
    (void)last_byte;
    ((Splitter *)state)->complete = true;
}

static bool feed(Splitter *splitter, Span piece, Error *error) {
    const size_t taken =
        csv_parse(&splitter->parser, piece.start, piece.length, end_field, end_record, splitter);
    splitter->size += piece.length;
    if (splitter->failed) return false;
    if (taken == piece.length && splitter->size <= MAX_RECORD_BYTES) return true;
    if (taken == piece.length)
        return FAIL(error, "a row is longer than the limit of %d MB%s", MAX_RECORD_BYTES >> 20,
                    splitter->in_quotes ? "; a quote there may not be closed" : "");
    if (csv_error(&splitter->parser) != CSV_EPARSE) return FAIL(error, "out of memory");
    if (splitter->line == splitter->draft.record.line)
        return FAIL(error, "text goes on after a closing quote; check the --delimiter, and %s",
                    quote_advice);
    return FAIL(
        error,
        "a quote is not closed where its field ends, or is misplaced on line %s; close it, and %s",
        with_commas(splitter->line).text, quote_advice);
}

/* Sets `has_text` after a piece was fed. Blanks before a field are not part of it. */
static void follow_text(Splitter *splitter, Span piece) {
    for (size_t i = piece.length; i-- > 0;) {
        const char c = piece.start[i];
        const bool ends_field = c == splitter->marks.delimiter || c == '\r' || c == '\n';
        if (!ends_field && (c == ' ' || c == '\t')) continue;
        splitter->has_text = !ends_field;
        return;
    }
}

/* The quote of 5" nail is part of its field, which strict libcsv would refuse. */
static bool feed_quote(Splitter *splitter, Error *error) {
    const bool stray = !splitter->in_quotes && splitter->has_text;
    splitter->draft.record.stray_quote |= stray;
    /* libcsv takes it for the delimiter or a blank, if it is one, before it looks for a quote. */
    const char mark = splitter->marks.quote;
    splitter->in_quotes = !stray && mark != splitter->marks.delimiter && !is_space(mark);
    csv_set_opts(&splitter->parser, stray ? 0 : STRICT);
    if (!feed(splitter, (Span){&mark, 1}, error)) return false;
    csv_set_opts(&splitter->parser, STRICT);
    return true;
}

static void begin_record(Splitter *splitter, char first) {
    const bool comment = first == splitter->marks.comment;
    splitter->draft.record.line = splitter->line;
    splitter->draft.record.is_comment = comment;
    csv_set_delim(&splitter->parser, comment ? NO_MARK : (unsigned char)splitter->marks.delimiter);
    csv_set_quote(&splitter->parser, comment ? NO_MARK : (unsigned char)splitter->marks.quote);
}

/* Feeds the text up to the next line end or quote mark, and that too. */
static bool feed_some(Splitter *splitter, Span *rest, Error *error) {
    if (!splitter->begun) begin_record(splitter, rest->start[0]);
    const char mark = (char)csv_get_quote(&splitter->parser);
    size_t plain = 0;
    while (plain < rest->length && rest->start[plain] != '\n' && rest->start[plain] != '\r' &&
           rest->start[plain] != mark)
        plain++;
    const bool stopped = plain < rest->length, quote = stopped && rest->start[plain] == mark;
    const bool line_end = stopped && !quote;
    const bool ends_crlf = line_end && plain == 0 && splitter->after_cr && rest->start[0] == '\n';
    const Span piece = {rest->start, plain + line_end};
    *rest = (Span){rest->start + plain + stopped, rest->length - plain - stopped};
    splitter->after_cr = line_end && piece.start[plain] == '\r';

    if (!feed(splitter, piece, error)) return false;
    follow_text(splitter, piece);
    if (quote && !feed_quote(splitter, error)) return false;
    const bool blank_line = line_end && !splitter->complete && !splitter->in_quotes;
    splitter->draft.record.after_gap |= blank_line && !ends_crlf;
    splitter->begun = !blank_line;
    if (blank_line) splitter->size = 0;
    splitter->line += line_end && !ends_crlf;
    return true;
}

bool splitter_take(Splitter *splitter, Span *rest, bool last, Record **record, Error *error) {
    *record = NULL;
    splitter->error = error;
    if (splitter->complete) {
        draft_clear(&splitter->draft);
        splitter->size = 0;
        splitter->complete = splitter->begun = false;
    }
    while (!splitter->complete && rest->length > 0)
        if (!feed_some(splitter, rest, error)) return false;
    if (!splitter->complete && last && splitter->begun) {
        splitter->begun = false;
        if (csv_fini(&splitter->parser, end_field, end_record, splitter) != 0)
            return FAIL(error, "a quote is opened and never closed; close it, and %s",
                        quote_advice);
        if (splitter->failed) return false;
    }
    if (splitter->complete) *record = draft_finish(&splitter->draft);
    return true;
}

bool records_add(Records *records, const Record *record, Error *error) {
    size_t size = record->count * sizeof(Field);
    for (size_t i = 0; i < record->count; i++) size += record->fields[i].text.length + 1;
    if (!grow(&records->at, &records->capacity, records->count + 1, sizeof(Record), error))
        return false;
    Field *fields = allocate(size, 1, error);
    if (!fields) return false;
    char *text = (char *)(fields + record->count);
    for (size_t i = 0; i < record->count; text += fields[i++].text.length + 1) {
        fields[i] = record->fields[i];
        fields[i].text.start = memcpy(text, fields[i].text.start, fields[i].text.length);
    }
    records->at[records->count] = *record;
    records->at[records->count++].fields = fields;
    records->bytes += size;
    return true;
}

void records_free(Records *records) {
    for (size_t i = 0; i < records->count; i++) free(records->at[i].fields);
    free(records->at);
    *records = (Records){0};
}
