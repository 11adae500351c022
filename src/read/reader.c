#include "ludex/read/reader.h"

#include "ludex/base/number_format.h"
#include "ludex/rows/spreadsheet.h"

enum { SAMPLE_BYTES = 1 << 20 };

const Option delimiter_option = {
    .name = "delimiter",
    .kind = OPTION_TEXT,
    .value = "CHAR",
    .help = "what separates the file's fields: a character, or comma, semicolon, tab, pipe, space "
            "or none",
};

const Option skip_option = {
    .name = "skip",
    .kind = OPTION_INTEGER,
    .value = "N",
    .most = INT64_MAX,
    .help = "pass over the file's first N lines",
};

const Option header_option = {.name = "header", .help = "the file's first row names its columns"};
const Option no_header_option = {.name = "no-header", .help = "the file's first row is data"};

bool reader_fail_at(const Reader *reader, int64_t line, Error *error) {
    return FAIL_AT(error, "%s, line %s", reader->input.name, with_commas(line).text);
}

/* For an error that starts with its line. */
static bool fail_in_file(const Reader *reader, Error *error) {
    const Error cause = *error;
    return FAIL(error, "%s, %s", reader->input.name, cause.message);
}

static bool parse_delimiter(const char *text, char *delimiter, Error *error) {
    static const struct {
        const char *name;
        char delimiter;
    } names[] = {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'},         {"\\t", '\t'},
                 {"pipe", '|'},  {"space", ' '},     {"none", NO_DELIMITER}};
    *delimiter = text[0];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_name(text, names[i].name)) {
            *delimiter = names[i].delimiter;
            return true;
        }
    return (strlen(text) == 1 && !is_word(text[0]) && !strchr("\"\r\n", text[0])) ||
           FAIL(error,
                "--delimiter takes one punctuation mark, or comma, semicolon, tab, pipe, space or "
                "none, not '%.20s'",
                text);
}

/* Keeps what is left of the text, and adds more until there are `wanted` bytes or the file ends. */
static bool refill(Reader *reader, size_t wanted, Error *error) {
    if (reader->rest.length > 0)
        memmove(reader->text.bytes, reader->rest.start, reader->rest.length);
    reader->text.length = reader->rest.length;
    bool ok = true;
    while (ok && !reader->input.ended && reader->text.length < wanted)
        ok = input_read(&reader->input, &reader->text, error);
    reader->rest = buffer_span(&reader->text);
    return ok;
}

static void advance(Reader *reader, size_t bytes) {
    reader->rest = (Span){reader->rest.start + bytes, reader->rest.length - bytes};
}

/* `done` is false if the file ended first. */
static bool skip_line(Reader *reader, bool *done, Error *error) {
    for (*done = false; !*done;) {
        if (reader->rest.length < 2 && !refill(reader, 2, error)) return false;
        if (reader->rest.length == 0) break;
        const char *at = reader->rest.start;
        *done = at[0] == '\n' || at[0] == '\r';
        advance(reader, at[0] == '\r' && at[1] == '\n' ? 2 : 1);
    }
    return true;
}

/* Excel's way of naming the delimiter: a first line such as sep=; */
static bool has_sep_line(Span text, char *delimiter) {
    const char *at = text.start + (text.start[0] == '"');
    if (!starts_with_any_case(at, "sep=") || !at[4] || is_word(at[4]) || strchr("\"\r\n", at[4]) ||
        (at[4] & 0x80))
        return false;
    const char after = at[5 + strspn(at + 5, "\",;|\t ")];
    if (after != '\0' && after != '\r' && after != '\n') return false;
    *delimiter = at[4];
    return true;
}

/* Split at its commas, JSON would pass for rows of odd words. */
static bool is_json_object(const char *text) {
    text += strspn(text, "[ \t\r\n");
    return *text == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"';
}

static bool start_reading(Reader *reader, const Arguments *arguments, Error *error) {
    const bool header = option_given(arguments, &header_option),
               no_header = option_given(arguments, &no_header_option);
    if (header && no_header) return FAIL(error, "give --header or --no-header, not both");
    reader->header = header ? HEADER_PRESENT : no_header ? HEADER_ABSENT : HEADER_UNKNOWN;
    if (!refill(reader, SAMPLE_BYTES, error)) return false;

    char delimiter = ',';
    const char *given = option_text(arguments, &delimiter_option);
    const bool named = has_sep_line(reader->rest, &delimiter);
    reader->fenced = starts_with(reader->rest.start, "```");
    const int64_t skip = option_integer(arguments, &skip_option);
    int64_t line = 1;
    for (bool done = true; done && line <= (skip > 0 ? skip : named || reader->fenced);
         line += done)
        if (!skip_line(reader, &done, error)) return false;
    if ((given && !parse_delimiter(given, &delimiter, error)) ||
        !refill(reader, SAMPLE_BYTES, error))
        return false;

    if (!given && is_json_object(reader->rest.start))
        return FAIL(error, "%s has JSON objects, which ludex does not read; give it CSV",
                    reader->input.name);
    const Sample sample = {reader->rest, line, reader->input.ended};
    if (!given && !named && !dialect_guess(sample, !no_header, &delimiter, error))
        return fail_in_file(reader, error);
    reader->dialect = dialect_of(sample, delimiter);
    splitter_init(&reader->splitter, delimiter, line);
    return true;
}

bool reader_open(Reader *reader, Context *context, const char *path, const Arguments *arguments,
                 Error *error) {
    *reader = (Reader){0};
    return input_open(&reader->input, context, path, option_text(arguments, &encoding_option),
                      error) &&
           start_reading(reader, arguments, error);
}

bool reader_open_text(Reader *reader, Context *context, const char *name, Span text,
                      const Arguments *arguments, Error *error) {
    *reader = (Reader){0};
    input_from_text(&reader->input, context, name, text);
    return start_reading(reader, arguments, error);
}

void reader_close(Reader *reader) {
    splitter_free(&reader->splitter);
    buffer_free(&reader->text);
    input_close(&reader->input);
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
    if (text.start[0] == '\'' && spreadsheet_needs_guard((Span){text.start + 1, text.length - 1})) {
        narrow(field, (Span){text.start + 1, text.length - 1});
        field->is_text = true;
    }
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

bool reader_next(Reader *reader, Record **record, Error *error) {
    for (bool gap = false;;) {
        if (reader->rest.length == 0 && !refill(reader, 1, error)) return false;
        if (!splitter_take(&reader->splitter, &reader->rest, reader->input.ended, record, error))
            return fail_in_file(reader, error);
        if (!*record && reader->input.ended) return true;
        if (!*record) continue;
        for (size_t i = 0; i < (*record)->count; i++) tidy_field(reader, &(*record)->fields[i]);
        record_recount(*record);
        (*record)->after_gap |= gap;
        const bool fence =
            reader->fenced && (*record)->used == 1 && span_is((*record)->fields[0].text, "```");
        if ((*record)->filled == 0 || fence) {
            gap = true;
            continue;
        }
        if (reader->ruled || !is_rule(*record)) return true;
        if (reader->dialect.delimiter == ' '
                ? (*record)->filled > 1
                : strstr((*record)->fields[0].text.start, "-  -") != NULL) {
            error_set(error, "this is a table laid out for reading; give it as CSV");
            return reader_fail_at(reader, (*record)->line, error);
        }
        reader->ruled = (*record)->count > 1 && reader->dialect.delimiter == '|';
        if (!reader->ruled) return true;
    }
}

bool reader_sample(Reader *reader, size_t most, Records *records, Error *error) {
    for (Record *record = NULL; records->count < most && records->bytes <= MAX_HELD_BYTES;) {
        if (!reader_next(reader, &record, error)) return false;
        if (!record) break;
        if (!records_add(records, record, error)) return false;
    }
    return true;
}

bool reader_collect(Reader *reader, size_t most, Records *records, Error *error) {
    return reader_sample(reader, most, records, error) &&
           (records->bytes <= MAX_HELD_BYTES ||
            FAIL(error, "%s takes more than the limit of %d MB for this command",
                 reader->input.name, MAX_HELD_BYTES >> 20));
}
