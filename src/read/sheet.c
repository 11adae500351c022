#include "ludex/read/sheet.h"

#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/read/shape.h"
#include "ludex/rows/spreadsheet.h"

/* What the rows have shown so far. Each line is that of the first such row, or 0. */
typedef struct {
    Sheet *sheet;
    const Record *first; /* the header, or else the first row */
    size_t width;        /* in fields */
    Cell *cells;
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

static bool take_row(Survey *survey, const Record *record, Error *error) {
    Sheet *sheet = survey->sheet;
    watch_row(survey, record);
    survey->total_line = record_is_total(record) ? record->line : 0;
    if (record->used > survey->width) return fail_too_long(survey, record, error);
    if (record->count < survey->first->used && survey->short_rows++ == 0)
        survey->short_line = record->line;
    for (size_t i = 0; i < survey->width; i++) {
        const Field field = record_field(record, i);
        const bool null = is_null(sheet->file.reader.arguments, record, field);
        survey->cells[i] = null ? cell_null() : cell_span(field.text);
        if (!null) evidence_weigh(&sheet->evidence[i], &sheet->notation, field, record->line);
    }
    return spool_add(&sheet->spool, survey->cells, survey->width, error);
}

static bool take_rows(Survey *survey, Error *error) {
    if (survey->sheet->file.header) watch_row(survey, survey->first);
    for (const Record *record = NULL; data_next(&survey->sheet->file, &record, error);) {
        if (!record) return true;
        if (!take_row(survey, record, error)) return false;
    }
    return false;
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
    file->judge = shape_judge;
    file->header_is_usual = true;
    file->reader.keeps_null_rows = true;
    if (!reader_find_dialect(&file->reader, error) || !heading_find(file, error)) return false;
    if (file->top.count == 0) return FAIL(error, "%s has no rows in it", file->reader.name);
    const Record *first = survey->first = file->header ? file->header : &file->top.at[file->first];
    const size_t usual = file->header ? 0 : shape_width(file);
    survey->width = first->count > usual ? first->count : usual;
    if (survey->width > MAX_SHEET_COLUMNS) survey->width = MAX_SHEET_COLUMNS; /* padding, perhaps */
    if (first->used <= MAX_SHEET_COLUMNS) return true;
    error_set(error, "%s columns are more than the limit of %s for a table",
              with_commas((int64_t)first->used).text, with_commas(MAX_SHEET_COLUMNS).text);
    return reader_fail_at(&file->reader, first->line, error);
}

bool sheet_read(Sheet *sheet, Error *error) {
    Survey survey = {.sheet = sheet};
    const bool ok = notation_of_flags(sheet->file.reader.arguments, &sheet->notation, error) &&
                    find_table(&survey, error) &&
                    (survey.cells = allocate(survey.width, sizeof(Cell), error)) &&
                    (sheet->evidence = allocate(survey.width, sizeof(Evidence), error)) &&
                    (sheet->columns = allocate(survey.width, sizeof(Column), error)) &&
                    (sheet->fields = allocate(survey.width, sizeof(size_t), error)) &&
                    take_rows(&survey, error) && choose_columns(&survey, error);
    if (ok) tell_doubts(&survey);
    free(survey.cells);
    return ok;
}

bool sheet_pour(Sheet *sheet, Sink *sink, Error *error) {
    Cell *cells = allocate(sheet->width, sizeof(Cell), error);
    const Cell *row = NULL;
    bool ok = cells != NULL;
    while (ok && (ok = spool_next(&sheet->spool, &row, error)) && row) {
        for (size_t i = 0; i < sheet->width; i++) {
            const size_t field = sheet->fields[i];
            const CellType type = sheet->columns[i].type;
            cells[i] = row[field];
            if (cells[i].type != CELL_NULL && type != CELL_TEXT)
                cells[i] = evidence_convert(&sheet->evidence[field], &sheet->notation,
                                            cells[i].text, type);
        }
        ok = buffer_check(&sheet->notation.scratch, error) &&
             sink_row(sink, cells, sheet->width, error);
    }
    free(cells);
    return ok;
}

void sheet_free(Sheet *sheet) {
    data_close(&sheet->file);
    spool_free(&sheet->spool);
    buffer_free(&sheet->notation.scratch);
    free(sheet->columns);
    free(sheet->fields);
    free(sheet->evidence);
}
