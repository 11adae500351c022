/* A user's own words for the symbols: one a line, all on one line, or a column of a table. */
#include "ludex/base/number_format.h"
#include "ludex/base/number_parse.h"
#include "ludex/dobble/best.h"
#include "ludex/dobble/make.h"
#include "ludex/read/reader.h"

typedef struct {
    ToolCall *call;
    Reader reader;
    Records records;
    size_t first, column; /* the column is SIZE_MAX for whole lines */
    Lexicon *names, folded;
    Buffer repeated;
} NameFile;

static const char headings[] =
    "name names word words symbol symbols picture pictures image images term terms";

/* Whether a row may be a header: it is first, or only titles and remarks can stand above it. */
static bool is_at_top(const Records *records, size_t row) {
    if (row == 0 || records->at[row].after_gap || records->at[row].filled > records->at[0].filled)
        return true;
    const Span above = records->at[row - 1].fields[0].text;
    return above.length == 0 || above.start[0] == '#';
}

static bool find_column(NameFile *file, Error *error) {
    enum { MOST_TITLES = 5 };
    const Records *records = &file->records;
    const char *wanted = option_text(file->call->arguments, &column_option);
    const Record *last = &records->at[records->count - 1];
    int64_t number = 0;
    const bool by_number = wanted && integer_parse(wanted, strlen(wanted), &number) && number > 0 &&
                           (size_t)number <= last->count;
    file->first = file->reader.header == HEADER_PRESENT;
    file->column = by_number ? (size_t)number - 1 : SIZE_MAX;
    for (size_t row = 0;
         row < MOST_TITLES && row + 1 < records->count && file->reader.header != HEADER_ABSENT;
         row++)
        for (size_t i = 0; i < records->at[row].used; i++) {
            const Span text = records->at[row].fields[i].text;
            if (!is_at_top(records, row) ||
                !(wanted && !by_number ? span_is(text, wanted) : is_one_of(text.start, headings)))
                continue;
            file->first = row + 1;
            if (!by_number && !file->reader.dialect.is_list) file->column = i;
            return true;
        }
    if (wanted && !by_number)
        return FAIL(error, "--column: %s has no column '%.80s'", file->reader.input.name, wanted);
    if (records->count > 1 && records->at[1].after_gap && file->reader.header == HEADER_UNKNOWN)
        file->first = 1; /* a title */
    if (by_number || file->reader.dialect.is_list || records->count == 1) return true;
    file->column = 0; /* the first that is not numbers; then a word above the numbers is a header */
    while (file->column + 1 < last->used &&
           integer_parse(last->fields[file->column].text.start,
                         last->fields[file->column].text.length, &number)) {
        const Span top = record_field(&records->at[file->first], file->column++).text;
        file->first +=
            file->reader.header == HEADER_UNKNOWN && top.length > 0 && !is_digit(top.start[0]);
    }
    return true;
}

static bool add_name(NameFile *file, Span name, Error *error) {
    if (name.length == 0) return true;
    const int number = lexicon_add_folded(&file->folded, name, error);
    if (number < 0 || number == file->names->count)
        return number >= 0 && lexicon_add(file->names, name, error) >= 0;
    buffer_separate(&file->repeated, ", ");
    buffer_printf(&file->repeated, "%.*s", SPAN_SHOWN(name));
    return true;
}

static bool add_row(NameFile *file, const Record *record, Error *error) {
    if (file->column != SIZE_MAX)
        return add_name(file, record_field(record, file->column).text, error);
    Buffer line = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < record->used; i++) {
        if (file->records.count == 1) ok = add_name(file, record->fields[i].text, error);
        else buffer_printf(&line, "%s%s", line.length ? ", " : "", record->fields[i].text.start);
    }
    ok = ok && buffer_check(&line, error) && add_name(file, buffer_span(&line), error);
    buffer_free(&line);
    return ok;
}

bool names_read(ToolCall *call, const char *word, Lexicon *names, Error *error) {
    NameFile file = {.call = call, .names = names};
    bool ok =
        (call->from_sql ? reader_open_text(&file.reader, call->context, "arg_names", span_of(word),
                                           call->arguments, error)
                        : reader_open(&file.reader, call->context, word, call->arguments, error)) &&
        reader_collect(&file.reader, MAX_SYMBOLS + 1, &file.records, error) &&
        (file.records.count > 0 || FAIL(error, "%s has no names in it", file.reader.input.name)) &&
        (file.records.count <= MAX_SYMBOLS ||
         FAIL(error, "%s has more than the limit of %s names", file.reader.input.name,
              with_commas(MAX_SYMBOLS).text)) &&
        find_column(&file, error);
    for (size_t row = file.first; ok && row < file.records.count; row++)
        ok = add_row(&file, &file.records.at[row], error);
    ok = ok && (names->count > 0 || FAIL(error, "%s has no names in it", file.reader.input.name));
    if (ok)
        context_note(
            call->context, "read %s names from %s, starting with \"%.*s\"%s",
            with_commas(names->count).text, file.reader.input.name,
            SPAN_SHOWN(lexicon_word(names, 0)),
            file.column == SIZE_MAX
                ? "; --header or --no-header settles the first line"
                : "; --header passes over the first row, and --column names another column");
    if (ok && file.repeated.length > 0)
        context_note(call->context, "these names are repeated, and count once: %s",
                     buffer_text(&file.repeated));
    buffer_free(&file.repeated);
    lexicon_free(&file.folded);
    records_free(&file.records);
    reader_close(&file.reader);
    return ok;
}
