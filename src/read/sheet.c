#include "ludex/read/sheet.h"

#include "ludex/base/memory.h"
#include "ludex/base/number_format.h"
#include "ludex/base/number_parse.h"
#include "ludex/read/layout.h"

enum { TOP_RECORDS = 200 };

const Option decimal_option = {
    .name = "decimal",
    .kind = OPTION_CHOICE,
    .value = "point|comma",
    .help = "the file's decimal mark, where 1,234 or 1.234 could be thousands",
};

enum { POINT, COMMA, MARKS };

/* What the values of one column have shown. */
typedef struct {
    int64_t values, numerals; /* how many are not empty; how many start like a number */
    bool words, reals;
    int64_t first_line;
    int64_t last_weighed; /* the line of the first word, if there is one */
    char word[48];
    bool wide_integer; /* one that a real cannot hold */
    struct {
        int64_t line; /* of the first number with this decimal mark */
        bool certain; /* one of them could not be thousands */
    } marks[MARKS];
} Evidence;

typedef struct {
    Sheet *sheet;
    Reader *reader;
    Layout layout;
    Evidence *evidence;
    Cell *cells;
    int64_t short_rows, first_short;
    int64_t total_line; /* if the latest row looks like a sum of the others */
} Survey;

/* 1,234 and 12.500, but not 0,125 or 1234,567. */
static bool could_be_thousands(Span text, const char *mark) {
    const char *digits = text.start + (text.start[0] == '-');
    return mark > digits && mark - digits <= 3 && *digits != '0' &&
           strspn(mark + 1, "0123456789") == 3 && mark[4] == '\0';
}

static void weigh(Evidence *evidence, Field field, int64_t line) {
    if (evidence->values++ == 0) evidence->first_line = line;
    evidence->numerals += is_digit(field.text.start[field.text.start[0] == '-']) && !field.is_text;
    if (evidence->words) return;
    evidence->last_weighed = line;
    const char *mark = strpbrk(field.text.start, ".,");
    int64_t integer = 0;
    double real = 0;
    const NumberKind kind = field.is_text ? NUMBER_NONE
                                          : number_recognize(field.text.start, field.text.length,
                                                             *(mark ? mark : "."), &integer, &real);
    evidence->words = kind == NUMBER_NONE;
    if (evidence->words)
        snprintf(evidence->word, sizeof evidence->word, "%.*s", (int)sizeof evidence->word - 1,
                 field.text.start);
    evidence->reals |= kind == NUMBER_REAL;
    evidence->wide_integer |= kind == NUMBER_INTEGER && !integer_fits_real(integer);
    if (kind != NUMBER_REAL || !mark) return;
    const int which = *mark == ',' ? COMMA : POINT;
    if (evidence->marks[which].line == 0) evidence->marks[which].line = line;
    evidence->marks[which].certain =
        evidence->marks[which].certain || !could_be_thousands(field.text, mark);
}

static bool too_long(const Survey *survey, const Record *record, Error *error) {
    const Record *first = &survey->sheet->top.at[survey->layout.first];
    const size_t width = survey->layout.width;
    error_set(error,
              "this row has %zu fields, but line %s has %zu; put quotes round a field that has %s "
              "in it, or use %s",
              record->used, with_commas(first->line).text, width,
              delimiter_name(survey->reader->dialect.delimiter),
              width == 1 ? "--delimiter none for a list, or --skip if the header is further down"
                         : "--delimiter, or --skip if the header is further down");
    return reader_fail_at(survey->reader, record->line, error);
}

static bool take_row(Survey *survey, const Record *record, Error *error) {
    const size_t width = survey->layout.width;
    survey->total_line = record_is_total(record) ? record->line : 0;
    if (record->used > width) return too_long(survey, record, error);
    if (record->count < survey->sheet->top.at[survey->layout.first].used &&
        survey->short_rows++ == 0)
        survey->first_short = record->line;
    for (size_t i = 0; i < width; i++) {
        const Field field = record_field(record, i);
        survey->cells[i] = field_is_empty(field) ? cell_null() : cell_span(field.text);
        if (!field_is_empty(field)) weigh(&survey->evidence[i], field, record->line);
    }
    return spool_add(&survey->sheet->spool, survey->cells, width, error);
}

static bool take_rows(Survey *survey, Error *error) {
    const Records *top = &survey->sheet->top;
    for (size_t i = survey->layout.first + survey->layout.has_header; i < top->count; i++)
        if (!take_row(survey, &top->at[i], error)) return false;
    for (Record *record = NULL;;) {
        if (!reader_next(survey->reader, &record, error)) return false;
        if (!record) return true;
        if (!take_row(survey, record, error)) return false;
    }
}

/* The mark by which the file's doubtful numbers go: the one given, else the one that the file uses
 * beyond doubt, else the one that goes with its delimiter. */
static int usual_mark(const Survey *survey, const Arguments *arguments) {
    bool certain[MARKS] = {false};
    for (size_t i = 0; i < survey->layout.width; i++)
        for (int mark = 0; mark < MARKS; mark++)
            certain[mark] |= !survey->evidence[i].words && survey->evidence[i].marks[mark].certain;
    const char delimiter = survey->reader->dialect.delimiter;
    if (option_given(arguments, &decimal_option)) return option_choice(arguments, &decimal_option);
    if (certain[POINT] != certain[COMMA]) return certain[COMMA] ? COMMA : POINT;
    return delimiter == ';' ? COMMA : POINT;
}

static CellType type_of(const Survey *survey, const Evidence *evidence, const char *name, int usual,
                        bool forced) {
    /* Text compares unlike numbers, so it is worth a word when an n/a or a unit spoils a column. */
    const bool some_are_numbers =
        evidence->last_weighed > evidence->first_line || !is_digit(evidence->word[0]);
    if (evidence->words && some_are_numbers && 2 * evidence->numerals > evidence->values)
        context_note(survey->reader->input.context,
                     "%s, line %s: the column \"%.80s\" stays text because of \"%s\"",
                     survey->reader->input.name, with_commas(evidence->last_weighed).text, name,
                     evidence->word);
    if (evidence->values == 0) return CELL_NULL; /* it may take anything later */
    if (evidence->words || (evidence->reals && evidence->wide_integer)) return CELL_TEXT;
    const int other = usual == POINT ? COMMA : POINT;
    const bool plain_csv = survey->reader->dialect.delimiter == ',' && usual == POINT;
    if (evidence->marks[other].line == 0 && evidence->marks[usual].line != 0 &&
        !evidence->marks[usual].certain && !plain_csv && !forced)
        context_note(survey->reader->input.context,
                     "%s, line %s: took the %s in the column \"%.80s\" as decimal; if they mark "
                     "thousands, --decimal %s keeps it text",
                     survey->reader->input.name, with_commas(evidence->marks[usual].line).text,
                     usual == COMMA ? "commas" : "points", name,
                     usual == COMMA ? "point" : "comma");
    if (evidence->marks[other].line == 0) return evidence->reals ? CELL_REAL : CELL_INTEGER;
    if (forced) return CELL_TEXT;
    const bool mixed = evidence->marks[usual].line != 0;
    if (!mixed && evidence->marks[other].certain) return CELL_REAL;
    context_note(survey->reader->input.context,
                 "%s, line %s: the column \"%.80s\" stays text, since %s",
                 survey->reader->input.name, with_commas(evidence->marks[other].line).text, name,
                 mixed ? "it has both decimal points and commas"
                 : other == COMMA
                     ? "its commas could mark thousands; --decimal comma reads them as decimals"
                     : "its points could mark thousands; --decimal point reads them as decimals");
    return CELL_TEXT;
}

static bool choose_columns(const Survey *survey, const Arguments *arguments, Error *error) {
    Sheet *sheet = survey->sheet;
    const Record *first = &sheet->top.at[survey->layout.first];
    const int usual = usual_mark(survey, arguments);
    for (size_t i = 0; i < survey->layout.width; i++) {
        const Evidence *evidence = &survey->evidence[i];
        const char *name = survey->layout.has_header ? record_field(first, i).text.start : "";
        if (!*name && evidence->values == 0) continue;
        sheet->sources[sheet->width] =
            (Source){i, evidence->marks[COMMA].line ? ',' : '.', evidence->last_weighed};
        sheet->columns[sheet->width++] =
            (Column){.name = name,
                     .type = type_of(survey, evidence, name, usual,
                                     option_given(arguments, &decimal_option))};
    }
    if (survey->total_line > 0)
        context_note(survey->reader->input.context,
                     "%s, line %s: the last row looks like a total, and is kept like any other",
                     survey->reader->input.name, with_commas(survey->total_line).text);
    if (survey->short_rows > 0)
        context_note(survey->reader->input.context,
                     "%s: %s row%s ended early, first on line %s; the missing cells are NULL",
                     survey->reader->input.name, with_commas(survey->short_rows).text,
                     plural(survey->short_rows), with_commas(survey->first_short).text);
    return sheet->width > 0 || FAIL(error, "%s has no columns in it", survey->reader->input.name);
}

bool sheet_read(Sheet *sheet, Reader *reader, const Arguments *arguments, Error *error) {
    Survey survey = {.sheet = sheet, .reader = reader};
    if (!reader_sample(reader, TOP_RECORDS, &sheet->top, error) ||
        !layout_find(reader, &sheet->top, &survey.layout, error))
        return false;
    const Record *first = &sheet->top.at[survey.layout.first];
    if (survey.layout.width > MAX_SHEET_COLUMNS)
        survey.layout.width = MAX_SHEET_COLUMNS; /* padding, perhaps */
    if (first->used > MAX_SHEET_COLUMNS) {
        error_set(error, "%s columns are more than the limit of %s for a table",
                  with_commas((int64_t)first->used).text, with_commas(MAX_SHEET_COLUMNS).text);
        return reader_fail_at(reader, first->line, error);
    }
    const size_t width = survey.layout.width;
    const bool ok = (survey.evidence = allocate(width, sizeof(Evidence), error)) &&
                    (survey.cells = allocate(width, sizeof(Cell), error)) &&
                    (sheet->columns = allocate(width, sizeof(Column), error)) &&
                    (sheet->sources = allocate(width, sizeof(Source), error)) &&
                    take_rows(&survey, error) && choose_columns(&survey, arguments, error);
    free(survey.evidence);
    free(survey.cells);
    return ok;
}

static Cell converted(Cell cell, CellType type, char point) {
    if (cell.type == CELL_NULL || type == CELL_TEXT) return cell;
    Cell number = {.type = type};
    if (type == CELL_INTEGER) integer_parse(cell.text.start, cell.text.length, &number.integer);
    else real_parse(cell.text.start, cell.text.length, point, &number.real);
    return number;
}

bool sheet_pour(Sheet *sheet, Sink *sink, Error *error) {
    Cell *cells = allocate(sheet->width, sizeof(Cell), error);
    const Cell *row = NULL;
    bool ok = cells != NULL;
    while (ok && (ok = spool_next(&sheet->spool, &row, error)) && row) {
        for (size_t i = 0; i < sheet->width; i++)
            cells[i] = converted(row[sheet->sources[i].field], sheet->columns[i].type,
                                 sheet->sources[i].point);
        ok = sink_row(sink, cells, sheet->width, error);
    }
    free(cells);
    return ok;
}

void sheet_free(Sheet *sheet) {
    spool_free(&sheet->spool);
    records_free(&sheet->top);
    free(sheet->columns);
    free(sheet->sources);
    *sheet = (Sheet){0};
}
