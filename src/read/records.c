/* libcsv knows neither lines nor which fields were quoted. So it is fed up to each line end and
 * each quote mark, and asked for its state there. */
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
    return span_is(record_field(record, 0).text, "total") ||
           span_is(record_field(record, 0).text, "sum");
}

void splitter_init(Splitter *splitter, Marks marks, int64_t line) {
    *splitter = (Splitter){.marks = marks, .line = line};
    csv_init(&splitter->parser, STRICT);
    csv_set_blk_size(&splitter->parser, 1 << 16);
}

void splitter_free(Splitter *splitter) {
    csv_free(&splitter->parser);
    free(splitter->record.fields);
    buffer_free(&splitter->texts);
    *splitter = (Splitter){0};
}

static void end_field(void *bytes, size_t length, void *state) {
    Splitter *splitter = state;
    Record *record = &splitter->record;
    if (splitter->failed) return;
    splitter->failed = record->count == MAX_FIELDS
                           ? !FAIL(&splitter->error, "a row has more than the limit of %s fields",
                                   with_commas(MAX_FIELDS).text)
                           : !grow(&record->fields, &splitter->capacity, record->count + 1,
                                   sizeof(Field), &splitter->error);
    if (splitter->failed) return;
    Span text = {bytes ? bytes : "", length};
    if (!splitter->in_quotes) text = span_trim(text);
    buffer_add(&splitter->texts, text.start, text.length);
    buffer_add_char(&splitter->texts, '\0');
    record->fields[record->count++] =
        (Field){.text.length = text.length, .quoted = splitter->in_quotes};
    splitter->in_quotes = false;
}

static void end_record(int last_byte, void *state) {
    (void)last_byte;
    ((Splitter *)state)->complete = true;
}

static bool fail_in_record(const Splitter *splitter, Error *error) {
    return FAIL_AT(error, "line %s", with_commas(splitter->record.line).text);
}

static bool feed(Splitter *splitter, Span piece, Error *error) {
    const size_t taken =
        csv_parse(&splitter->parser, piece.start, piece.length, end_field, end_record, splitter);
    splitter->size += piece.length;
    if (splitter->failed) *error = splitter->error;
    else if (taken < piece.length && csv_error(&splitter->parser) != CSV_EPARSE)
        error_set(error, "out of memory");
    else if (taken < piece.length && splitter->line > splitter->record.line)
        error_set(error,
                  "a quote is not closed where its field ends, or is misplaced on line %s; close "
                  "it, and %s",
                  with_commas(splitter->line).text, quote_advice);
    else if (taken < piece.length)
        error_set(error, "text goes on after a closing quote; check the --delimiter, and %s",
                  quote_advice);
    else if (splitter->size > MAX_RECORD_BYTES)
        error_set(error, "a row is longer than the limit of %d MB%s", MAX_RECORD_BYTES >> 20,
                  splitter->parser.quoted ? "; a quote there may not be closed" : "");
    else return true;
    return fail_in_record(splitter, error);
}

/* The quote of 5" nail is part of its field, which strict libcsv would refuse. */
static bool feed_quote(Splitter *splitter, Error *error) {
    struct csv_parser *parser = &splitter->parser;
    const bool stray = !parser->quoted && parser->entry_pos > 0;
    csv_set_opts(parser, stray ? 0 : STRICT);
    const bool ok = feed(splitter, (Span){&splitter->marks.quote, 1}, error);
    csv_set_opts(parser, STRICT);
    splitter->record.stray_quote |= stray;
    splitter->in_quotes = parser->quoted;
    return ok;
}

static void begin_record(Splitter *splitter, char first) {
    const bool comment = first == splitter->marks.comment;
    splitter->record.line = splitter->line;
    splitter->record.is_comment = comment;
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
    const bool second_half = line_end && plain == 0 && splitter->after_cr && rest->start[0] == '\n';
    const Span piece = {rest->start, plain + line_end};
    *rest = (Span){rest->start + plain + stopped, rest->length - plain - stopped};
    splitter->after_cr = line_end && piece.start[plain] == '\r';

    if (!feed(splitter, piece, error) || (quote && !feed_quote(splitter, error))) return false;
    const bool blank_line = line_end && !splitter->complete && !splitter->parser.quoted;
    splitter->record.after_gap |= blank_line && !second_half;
    splitter->begun = !blank_line;
    if (blank_line) splitter->size = 0;
    splitter->line += line_end && !second_half;
    return true;
}

bool splitter_take(Splitter *splitter, Span *rest, bool last, Record **record, Error *error) {
    *record = NULL;
    if (splitter->complete) {
        splitter->record = (Record){.fields = splitter->record.fields};
        splitter->texts.length = splitter->size = 0;
        splitter->complete = splitter->begun = false;
    }
    while (!splitter->complete && rest->length > 0)
        if (!feed_some(splitter, rest, error)) return false;
    if (!splitter->complete && last && splitter->begun) {
        splitter->begun = false;
        if (csv_fini(&splitter->parser, end_field, end_record, splitter) != 0) {
            error_set(error, "a quote is opened and never closed; close it, and %s", quote_advice);
            return fail_in_record(splitter, error);
        }
        if (!feed(splitter, span_of(""), error))
            return false; /* reports a failure in the last field */
    }
    if (!splitter->complete) return true;
    if (!buffer_check(&splitter->texts, error)) return false;
    *record = &splitter->record;
    const char *text = splitter->texts.bytes;
    for (size_t i = 0; i < splitter->record.count;
         text += splitter->record.fields[i++].text.length + 1)
        splitter->record.fields[i].text.start = text;
    record_recount(*record);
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
