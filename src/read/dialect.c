/* What separates a file's fields. Each delimiter is tried on the start of the file, and the one
 * that gives most rows the same number of fields wins. A wrong one nearly always fails on the
 * header, or puts quote marks in the middle of fields. */
#include "ludex/read/reader.h"

#include "ludex/base/number.h"
#include "ludex/rows/spreadsheet.h"

enum { SAMPLE_RECORDS = 200 };

typedef struct {
    char delimiter;
    size_t records;
    size_t widths[SAMPLE_RECORDS]; /* 0 for a record that the delimiter garbles */
    size_t width, agreeing;        /* the commonest width above 1, and how many records have it */
    bool only_in_numbers;          /* after the first record, it stands only between digits */
    bool only_decimals;            /* and at most once a record, between whole numbers */
    bool quotes_freely;
    size_t words;      /* how many fields of the latest record are not just nothing */
    bool words_differ; /* from record to record */
} Trial;

const char *delimiter_name(char delimiter) {
    switch (delimiter) {
    case ',': return "commas";
    case ';': return "semicolons";
    case '\t': return "tabs";
    case '|': return "bars";
    case ' ': return "spaces";
    case NO_MARK: return "nothing";
    default: return "the delimiter given";
    }
}

static bool needs_quotes(Span text) {
    return text.length == 0 || span_trim(text).length < text.length ||
           strpbrk(text.start, ",;|\t\"\r\n") || is_in_apostrophes(text);
}

static void observe(Trial *trial, const Record *record) {
    size_t words = 0;
    for (size_t i = 0; i < record->count; i++)
        words += record->fields[i].text.length > 0 || record->fields[i].quoted;
    trial->words_differ |= trial->records > 0 && words != trial->words;
    trial->words = words;
    for (size_t i = 0; i < record->count; i++) {
        const Field *field = &record->fields[i];
        trial->quotes_freely |= field->quoted && !needs_quotes(field->text);
        if (i == 0 || trial->records == 0) continue;
        const Span before = field[-1].text;
        int64_t whole = 0;
        trial->only_in_numbers &= before.length > 0 && is_digit(before.start[before.length - 1]) &&
                                  is_digit(field->text.start[0]);
        trial->only_decimals &= trial->only_in_numbers && record->count == 2 &&
                                integer_parse(before.start, before.length, &whole) &&
                                field->text.length == strspn(field->text.start, "0123456789eE+-");
    }
    bool garbled = false;
    for (size_t i = 0; record->stray_quote && i < record->count; i++) {
        const char *quote =
            record->fields[i].quoted ? NULL : strchr(record->fields[i].text.start, '"');
        garbled |= quote && quote > record->fields[i].text.start && strchr(",;|\t", quote[-1]);
    }
    trial->widths[trial->records++] = garbled ? 0 : record->count;
}

static Trial try_delimiter(const Reader *reader, char delimiter) {
    Trial trial = {.delimiter = delimiter, .only_in_numbers = true, .only_decimals = true};
    Marks marks = reader->dialect.marks;
    marks.delimiter = delimiter;
    AUTO(splitter_free) Splitter splitter;
    splitter_init(&splitter, marks, reader->input.line);
    Span sample = reader->input.rest;
    Error error; /* the right delimiter meets it again when the file is read */
    for (Record *record = NULL; trial.records < SAMPLE_RECORDS;) {
        if (!splitter_take(&splitter, &sample, reader->input.ended, &record, &error))
            trial.records++;
        if (!record) break;
        if (record->filled > 0 && !record->is_comment) observe(&trial, record);
    }
    for (size_t i = 0; i < trial.records; i++) {
        size_t agreeing = 0;
        for (size_t other = i; other < trial.records; other++)
            agreeing += trial.widths[other] == trial.widths[i];
        if (trial.widths[i] < 2 || agreeing <= trial.agreeing) continue;
        trial.width = trial.widths[i];
        trial.agreeing = agreeing;
    }
    return trial;
}

static double fit_of(const Trial *trial) {
    size_t split = 0; /* a row of another width counts for half: it may just be short */
    for (size_t i = 0; i < trial->records; i++) split += trial->widths[i] > 1;
    return trial->records ? (double)(trial->agreeing + split) / (double)(2 * trial->records) : 0;
}

/* A list in which a few entries happen to hold the delimiter, rather than a table under titles. */
static bool is_one_column(const Trial *trial) {
    size_t first = 0;
    while (first < trial->records && trial->widths[first] < 2) first++;
    const bool table_below = trial->agreeing >= 2 && first + trial->agreeing == trial->records;
    return trial->agreeing == 0 || (first > 0 && fit_of(trial) < 0.5 && !table_below);
}

static bool guess_delimiter(const Reader *reader, char *delimiter, Error *error) {
    Trial best = try_delimiter(reader, '\t');
    char rival = NO_MARK;
    for (const char *candidate = ";|,"; *candidate; candidate++) {
        const Trial trial = try_delimiter(reader, *candidate);
        const bool decimal_commas = *candidate == ',' && trial.only_in_numbers && trial.records > 1;
        if (fit_of(&trial) > fit_of(&best)) {
            /* Decimal commas in every row can outnumber the real delimiter, which a title lacks. */
            if (decimal_commas && fit_of(&trial) < 1 && !is_one_column(&best) &&
                fit_of(&best) >= 0.5)
                continue;
            best = trial;
            rival = NO_MARK;
        } else if (fit_of(&trial) == fit_of(&best) && best.delimiter != '\t' && !decimal_commas) {
            rival = *candidate;
        }
    }
    const bool name_over_decimals =
        best.delimiter == ',' && best.widths[0] == 1 && best.only_decimals;
    if (name_over_decimals && reader->header_flag != HEADER_ABSENT) *delimiter = NO_MARK;
    else if (is_one_column(&best)) *delimiter = ',';
    else if (rival == NO_MARK) *delimiter = best.delimiter;
    else
        return FAIL_ON_LINE(
            error, &reader->input, reader->input.line,
            "the fields could be separated by %s or by %s; say which with --delimiter '%c' or '%c'",
            delimiter_name(best.delimiter), delimiter_name(rival), best.delimiter, rival);
    return true;
}

bool dialect_find(Reader *reader, Error *error) {
    Dialect *dialect = &reader->dialect;
    if (!reader->delimiter_known && !guess_delimiter(reader, &dialect->marks.delimiter, error))
        return false;
    const Trial trial = try_delimiter(reader, dialect->marks.delimiter);
    dialect->quotes_freely = trial.quotes_freely;
    dialect->is_list = is_one_column(&trial);
    dialect->is_aligned = trial.delimiter == ' ' && !trial.words_differ;
    return true;
}
