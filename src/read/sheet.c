#include "ludex/read/sheet.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/rows/spreadsheet.h"

/* Nothing is known of the subject, so titles and the header are told by the shape of the rows. */

static bool is_number(Field field) {
    double value = 0;
    return !field.is_text && (real_parse(field.text.start, field.text.length, '.', &value) ||
                              real_parse(field.text.start, field.text.length, ',', &value));
}

static size_t count_digits(Field field) {
    size_t digits = 0;
    for (size_t i = 0; i < field.text.length; i++) digits += is_digit(field.text.start[i]);
    return digits;
}

/* Labels, dates and codes differ from their like only in their digits. */
static bool is_code_like(Field field, Field other) {
    if (field.is_text || field.text.length != other.text.length || count_digits(field) < 3)
        return false;
    for (size_t i = 0; i < field.text.length; i++)
        if (field.text.start[i] != other.text.start[i] &&
            !(is_digit(field.text.start[i]) && is_digit(other.text.start[i])))
            return false;
    return true;
}

typedef enum { LOOKS_PLAIN, LOOKS_LIKE_NAMES, LOOKS_LIKE_DATA } Look;

/* A word above a column of numbers is a name; with no such word, a number above one is data. */
static Look look_of(const Records *top, size_t index) {
    const Record *record = &top->at[index];
    Look look = LOOKS_PLAIN;
    for (size_t column = 0; column < record->used; column++) {
        size_t numbers = 0, words = 0;
        for (size_t below = index + 1; below < top->count; below++) {
            const Field field = record_field(&top->at[below], column);
            if (!field_is_empty(field)) ++*(is_number(field) ? &numbers : &words);
        }
        const Field own = record->fields[column];
        if (index + 1 < top->count && is_code_like(own, record_field(record + 1, column)))
            look = LOOKS_LIKE_DATA;
        if (field_is_empty(own) || words > numbers) continue;
        if (is_number(own)) look = LOOKS_LIKE_DATA;
        else if (numbers > 0) return LOOKS_LIKE_NAMES;
    }
    return look;
}

/* How many fields most rows fill. */
static size_t usual_width(const DataFile *file) {
    const Records *top = &file->top;
    if (file->reader.dialect.is_list) return 1;
    size_t width = 1, best = 0;
    for (size_t i = 0; i < top->count; i++) {
        size_t same = 0;
        for (size_t other = 0; other < top->count; other++)
            same += top->at[other].used == top->at[i].used;
        if (top->at[i].filled < 2 || same < best) continue;
        best = same;
        width = top->at[i].used;
    }
    return width;
}

static bool has_number(const Record *record) {
    for (size_t i = 0; i < record->used; i++)
        if (is_number(record->fields[i])) return true;
    return false;
}

static Field last_field(const Record *record) { return record->fields[record->used - 1]; }

/* In a list a title is set off from a name, and is a phrase or stands over a list of codes. */
static bool is_title_of_list(const Records *top) {
    const Record *first = top->at, *name = first + 1;
    if (top->count < 3 || first->filled > 1 || !name->after_gap ||
        count_digits(last_field(name)) > 0)
        return false;
    return strchr(last_field(first).text.start, ' ') || count_digits(last_field(name + 1)) > 0;
}

static bool is_title(const Records *top, size_t row, size_t width) {
    if (row + 1 >= top->count) return false;
    if (width == 1) return row == 0 && is_title_of_list(top);
    const Record *record = &top->at[row], *next = record + 1;
    const Look next_look = look_of(top, row + 1);
    const bool names_follow =
        next->filled >= width && !has_number(next) && next_look == LOOKS_LIKE_NAMES;
    if (names_follow && (next->after_gap || record->filled < width)) return true;
    if (record->used >= width) return false;

    /* A spreadsheet pads every row, so there a short row may be a header that lacks some names. */
    const bool padded = record->count >= width, next_is_full = next->used >= width;
    const bool heads_next = padded && next_is_full && !next->after_gap;
    if (record->filled == 1) return !heads_next || next_look != LOOKS_LIKE_DATA;
    if (heads_next) return false;
    if (record_text(record, 0)[0] == '#') return true;

    /* A few fields are a title only if something shows that the table starts later. */
    const bool words_follow = next->after_gap && next->filled >= width && !has_number(next);
    if (next_is_full) return next_look == LOOKS_LIKE_NAMES || words_follow;
    return is_title(top, row + 1, width) && (next->after_gap || !padded || next[1].after_gap);
}

/* One word above rows of words may head a list whose entries have commas in them. */
static bool may_head_a_list(const Records *top, size_t width) {
    const Record *first = top->at;
    const bool one_word = first->filled == 1 && !strpbrk(last_field(first).text.start, " #");
    return one_word && top->count > 2 && !first[1].after_gap && !is_title(top, 1, width) &&
           look_of(top, 1) == LOOKS_PLAIN;
}

/* Whether two lines have as many words, and a number in the same place, as rows of a table with
 * spaces between its fields do. */
static bool share_a_number(Span line, Span other) {
    bool shared = false;
    Field word = {0}, other_word = {0};
    while (span_next(&line, " \t", &word.text)) {
        if (!span_next(&other, " \t", &other_word.text)) return false;
        shared |= is_number(word) && is_number(other_word);
    }
    return shared && other.length == 0;
}

/* A word above values that all have digits, as "date" and "label" are, is surely a name. */
static bool heads_digits(const Records *top, size_t row) {
    for (size_t column = 0; column < top->at[row].used; column++) {
        const Field own = top->at[row].fields[column];
        size_t below = row + 1;
        while (below < top->count && count_digits(record_field(&top->at[below], column)) > 0)
            below++;
        const bool is_word = !field_is_empty(own) && count_digits(own) == 0;
        if (is_word && below > row + 1 && below == top->count) return true;
    }
    return false;
}

/* The first row that is no title. */
static RowKind judge_first(const DataFile *file, size_t row, size_t width) {
    const Records *top = &file->top;
    const Record *record = &top->at[row];
    const bool is_last = row + 1 == top->count;
    const Look look = look_of(top, row);
    if (look == LOOKS_LIKE_DATA || (is_last && file->reader.is_json)) return ROW_DATA_OR_HEADER;
    if (file->reader.dialect.is_list && !is_last && !record->fields[0].is_text &&
        share_a_number(record->fields[0].text, record_field(record + 1, 0).text))
        return ROW_DATA_OR_HEADER;
    if (width == 1 || has_number(record)) return ROW_LIKELY_HEADER;
    return look == LOOKS_LIKE_NAMES || heads_digits(top, row) ? ROW_HEADER : ROW_LIKELY_HEADER;
}

static RowKind judge_row(const DataFile *file, size_t row) {
    const Records *top = &file->top;
    const size_t width = usual_width(file);
    if (top->at[row].filled == 0) return ROW_DATA_OR_HEADER; /* JSON's nulls */
    if (!is_title(top, row, width)) return judge_first(file, row, width);
    return row == 0 && may_head_a_list(top, width) ? ROW_TITLE_OR_HEADER : ROW_TITLE;
}

/* What the rows have shown so far. Each line is that of the first such row, or 0. */
typedef struct {
    Sheet *sheet;
    const Record *first; /* the header, or else the first row */
    size_t width;        /* in fields */
    int64_t short_rows, short_line;
    int64_t comment_line, swallowed_line;
    int64_t total_line; /* of the latest row, if it looks like a sum of the others */
} Survey;

static bool fail_too_long(const Survey *survey, const Record *record, Error *error) {
    const Reader *reader = &survey->sheet->file.reader;
    error_set(error,
              "this row has %zu fields, but line %s has %zu; put quotes round a field that has %s "
              "in it, or use --delimiter%s, or --skip if the header is further down",
              record->used, with_commas(survey->first->line).text, survey->width,
              delimiter_name(reader->dialect.marks.delimiter),
              survey->width == 1 ? " none for a list" : "");
    if (survey->comment_line > 0) error_append(error, ", or --comment '#'");
    return reader_fail_at(reader, record->line, error);
}

/* "# text", or a short row that starts with #. But #1 and #ff0000 may be values. */
static bool looks_like_comment(const Record *record, size_t width) {
    const char *text = record_text(record, 0);
    return text[0] == '#' && !record->fields[0].quoted && (text[1] == ' ' || record->count < width);
}

/* Whether the lines of one record would each be a whole row, were its quotes just text. */
static bool swallows_rows(const Record *record, char delimiter, size_t width) {
    size_t lines = 1, delimiters = record->count - 1;
    for (size_t i = 0; i < record->count; i++)
        for (const char *c = record_text(record, i); record->fields[i].quoted && *c; c++) {
            lines += *c == '\n' || (*c == '\r' && c[1] != '\n');
            delimiters += *c == delimiter;
        }
    return lines > 1 && width > 1 && delimiters == lines * (width - 1);
}

static void watch_row(Survey *survey, const Record *record) {
    const Reader *reader = &survey->sheet->file.reader;
    if (reader->is_json) return;
    if (survey->comment_line == 0 && looks_like_comment(record, survey->width))
        survey->comment_line = record->line;
    if (survey->swallowed_line == 0 &&
        swallows_rows(record, reader->dialect.marks.delimiter, survey->width))
        survey->swallowed_line = record->line;
}

/* Quotes keep "NA" as text, as R means them to, unless the row has them round everything. */
static bool is_null(const Arguments *arguments, const Record *record, Field field) {
    if (field_is_empty(field)) return true;
    bool named = is_named_null(arguments, field.text.start);
    for (size_t i = 0; named && field.quoted && i < record->used; i++)
        named = record->fields[i].quoted;
    return named;
}

static bool take_row(Survey *survey, const Record *record, Cell *cells, Error *error) {
    Sheet *sheet = survey->sheet;
    watch_row(survey, record);
    survey->total_line = record_is_total(record) ? record->line : 0;
    if (record->used > survey->width) return fail_too_long(survey, record, error);
    if (record->count < survey->first->used && survey->short_rows++ == 0)
        survey->short_line = record->line;
    for (size_t i = 0; i < survey->width; i++) {
        const Field field = record_field(record, i);
        const bool null = is_null(sheet->file.reader.arguments, record, field);
        cells[i] = null ? cell_null() : cell_span(field.text);
        if (!null) evidence_weigh(&sheet->evidence[i], &sheet->notation, field, record->line);
    }
    return spool_add(&sheet->spool, cells, survey->width, error);
}

static bool choose_columns(const Survey *survey, Error *error) {
    Sheet *sheet = survey->sheet;
    const Reader *reader = &sheet->file.reader;
    notation_settle(&sheet->notation, sheet->evidence, survey->width,
                    reader->dialect.marks.delimiter);
    for (size_t i = 0; i < survey->width; i++) {
        const char *name = sheet->file.header ? record_text(sheet->file.header, i) : "";
        if (!*name && sheet->evidence[i].values == 0) continue;
        const CellType type = evidence_type(&sheet->evidence[i], &sheet->notation, reader, name);
        sheet->fields[sheet->width] = i;
        sheet->columns[sheet->width++] = (Column){.name = name, .type = type};
    }
    return sheet->width > 0 || FAIL(error, "%s has no columns in it", reader->name);
}

static void tell_of_line(const Reader *reader, int64_t line, const char *sentence) {
    if (line > 0)
        context_note(reader->context, "%s, line %s: %s", reader->name, with_commas(line).text,
                     sentence);
}

static void tell_of_records(const Reader *reader) {
    const char *key = buffer_text(&reader->json.likely_records);
    bool is_plain = true;
    for (const char *c = key; *c; c++) is_plain &= is_name_byte(*c) || *c == '.';
    const char *quote = is_plain ? "" : "'";
    context_note(reader->context,
                 "%s is one JSON object, so it makes one row; for a row for each record inside it, "
                 "add --records %s%.80s%s",
                 reader->name, quote, key, quote);
}

static void tell_doubts(const Survey *survey) {
    const Reader *reader = &survey->sheet->file.reader;
    const Field corner = record_field(survey->first, 0);
    if (is_in_apostrophes(corner.text) && !corner.quoted && !reader->is_json)
        tell_of_line(reader, survey->first->line,
                     "the apostrophes round its fields were kept; --quote \"'\" takes them off");
    tell_of_line(reader, survey->comment_line,
                 "this looks like a comment, but was kept; --comment '#' passes over such lines");
    tell_of_line(reader, survey->swallowed_line,
                 "a field in quotes seems to have swallowed the rows below it; if quotes are just "
                 "text here, add --quote none");
    tell_of_line(reader, survey->total_line,
                 "the last row looks like a total, and is kept like any other");
    if (reader->json.likely_records.length > 0) tell_of_records(reader);
    if (survey->width == 1 && heading_may_be_spaced(&survey->sheet->file, survey->first))
        tell_of_line(reader, survey->first->line,
                     "this was read as one column; if spaces separate its fields, add --delimiter "
                     "space");
    if (survey->short_rows > 0)
        context_note(reader->context,
                     "%s: %s row%s ended early, first on line %s; the missing cells are NULL",
                     reader->name, with_commas(survey->short_rows).text, plural(survey->short_rows),
                     with_commas(survey->short_line).text);
}

static bool find_table(Survey *survey, Error *error) {
    DataFile *file = &survey->sheet->file;
    static const FileKind any_table = {.judge = judge_row, .header_is_usual = true};
    file->reader.keeps_null_rows = true;
    if (!data_start(file, &any_table, error) || !heading_find(file, error)) return false;
    if (file->top.count == 0) return FAIL(error, "%s has no rows in it", file->reader.name);
    const Record *first = survey->first = file->header ? file->header : &file->top.at[file->first];
    const size_t usual = file->header ? 0 : usual_width(file);
    survey->width = first->count > usual ? first->count : usual;
    if (survey->width > MAX_SHEET_COLUMNS) survey->width = MAX_SHEET_COLUMNS; /* padding, perhaps */
    if (first->used <= MAX_SHEET_COLUMNS) return true;
    error_set(error, "%s columns are more than the limit of %s for a table",
              with_commas((int64_t)first->used).text, with_commas(MAX_SHEET_COLUMNS).text);
    return reader_fail_at(&file->reader, first->line, error);
}

bool sheet_read(Sheet *sheet, Error *error) {
    Survey survey = {.sheet = sheet};
    if (!notation_of_flags(sheet->file.reader.arguments, &sheet->notation, error)) return false;
    if (!find_table(&survey, error)) return false;
    AUTO(free_pointer) Cell *cells = allocate(survey.width, sizeof(Cell), error);
    sheet->evidence = allocate(survey.width, sizeof(Evidence), error);
    sheet->columns = allocate(survey.width, sizeof(Column), error);
    sheet->fields = allocate(survey.width, sizeof(size_t), error);
    if (!cells || !sheet->evidence || !sheet->columns || !sheet->fields) return false;

    if (sheet->file.header) watch_row(&survey, survey.first);
    for (const Record *record = NULL;;) {
        if (!data_next(&sheet->file, &record, error)) return false;
        if (!record) break;
        if (!take_row(&survey, record, cells, error)) return false;
    }
    if (!choose_columns(&survey, error)) return false;
    tell_doubts(&survey);
    return true;
}

bool sheet_pour(Sheet *sheet, Sink *sink, Error *error) {
    AUTO(free_pointer) Cell *cells = allocate(sheet->width, sizeof(Cell), error);
    if (!cells) return false;
    for (const Cell *row = NULL; spool_next(&sheet->spool, &row, error);) {
        if (!row) return true;
        for (size_t i = 0; i < sheet->width; i++) {
            const size_t field = sheet->fields[i];
            const CellType type = sheet->columns[i].type;
            cells[i] = row[field];
            if (cells[i].type != CELL_NULL && type != CELL_TEXT)
                cells[i] = evidence_convert(&sheet->evidence[field], &sheet->notation,
                                            cells[i].text, type);
        }
        if (!buffer_check(&sheet->notation.scratch, error)) return false;
        if (!sink_row(sink, cells, sheet->width, error)) return false;
    }
    return false;
}

void sheet_free(Sheet *sheet) {
    data_close(&sheet->file);
    spool_free(&sheet->spool);
    buffer_free(&sheet->notation.scratch);
    free(sheet->columns);
    free(sheet->fields);
    free(sheet->evidence);
}
