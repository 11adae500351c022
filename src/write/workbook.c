/* An Excel workbook, through libxlsxwriter. Each sink_begin starts another sheet. Cells are slow
 * to write, so the rows are set aside until all have come and are known to fit. */
#include "ludex/write/writer.h"

#include "ludex/base/lexicon.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/base/path.h"
#include "ludex/rows/spool.h"
#include "ludex/rows/spreadsheet.h"

#include <ctype.h>
#include <errno.h>
#include <unicase.h>
#include <unistd.h>
#include <xlsxwriter.h>

enum { LONGEST_TEXT = 32767, LONGEST_NAME = 31, WIDEST = 80, FILTER_BUTTON = 3, SHOWN_REAL = 13 };
enum { GENERAL_DIGITS = 11 }; /* past these the general format would show 1.23457E+11 */

typedef struct {
    lxw_worksheet *worksheet;
    const char *title; /* lent until the workbook is ended; may be NULL */
    bool is_index;
    Spool rows;
    lxw_row_t row; /* the one being written; the header is 0 */
    size_t *widths, width;
} Sheet;

typedef struct {
    Writer writer;
    Buffer path; /* libxlsxwriter writes only to a file that it opens itself */
    lxw_workbook *workbook;
    lxw_format *bold, *whole, *fixed;
    Sheet *sheets;
    size_t sheet_count, sheet_room;
    Sheet *sheet;  /* the one in hand */
    Lexicon names; /* of the sheets, without their case */
} Workbook;

static bool succeeded(lxw_error code, Error *error) {
    if (code == LXW_NO_ERROR) return true;
    return FAIL(error, "cannot make the workbook in %s: %s", temporary_folder(),
                lxw_strerror(code));
}

/* Excel counts text in UTF-16, where an emoji is two. */
static int utf16_units(int32_t c) { return c > 0xFFFF ? 2 : 1; }

/* What XML cannot hold, a workbook spells as _x001B_. */
static bool needs_spelling(int32_t c) {
    return (c >= 0 && c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF;
}

/* Whether an underscore before this text would be read as such a spelling. The underscore that ends
 * it may be the start of a real one, and LibreOffice takes fewer than four digits too. */
static bool would_spell(Span rest) {
    if (rest.length == 0 || rest.start[0] != 'x') return false;
    size_t end = 1;
    while (end <= 4 && end < rest.length && isxdigit((unsigned char)rest.start[end])) end++;
    if (end == 1 || end == rest.length) return false;
    rest = span_after(rest, end);
    const int32_t next = utf8_next(&rest);
    return next == '_' || needs_spelling(next);
}

/* Excel counts a cell's length before any spelling. A blob is written as x'00ff'. */
static bool fits_cell(Cell cell) {
    if (cell.type == CELL_BLOB) return 2 * cell.text.length + strlen("x''") <= LONGEST_TEXT;
    if (cell.type != CELL_TEXT || cell.text.length <= LONGEST_TEXT) return true;
    int units = 0;
    while (cell.text.length > 0 && units <= LONGEST_TEXT)
        units += utf16_units(utf8_next(&cell.text));
    return units <= LONGEST_TEXT;
}

static bool check_cell(Cell cell, int64_t row, size_t column, Error *error) {
    if (fits_cell(cell)) return true;
    return FAIL(error,
                "row %s, column %zu has more than the %s characters that a workbook's cell "
                "holds; write CSV instead",
                with_commas(row).text, column + 1, with_commas(LONGEST_TEXT).text);
}

static void spell_out(Span text, Buffer *out) {
    out->length = 0;
    for (Span rest = text; rest.length > 0;) {
        const int32_t c = utf8_next(&rest);
        if (needs_spelling(c) || (c == '_' && would_spell(rest)))
            buffer_printf(out, "_x%04X_", (unsigned)c);
        else utf8_add(out, c == NOT_A_CHARACTER ? 0xFFFD : c);
    }
}

static bool replace_string(lxw_cell *cell, const char *text) {
    char *copy = strdup(text);
    if (!copy) return false;
    free((char *)cell->u.string);
    cell->u.string = copy;
    return true;
}

/* libxlsxwriter counts the text as it is spelt, and so refuses some that fits a cell. */
static lxw_error write_long_string(const Sheet *sheet, lxw_col_t column, const char *spelt,
                                   lxw_format *format) {
    const lxw_error code =
        worksheet_write_string(sheet->worksheet, sheet->row, column, "-", format);
    if (code != LXW_NO_ERROR) return code;
    const bool replaced = replace_string(sheet->worksheet->array[column], spelt);
    return replaced ? LXW_NO_ERROR : LXW_ERROR_MEMORY_MALLOC_FAILED;
}

static lxw_error write_string(const Sheet *sheet, lxw_col_t column, const char *spelt,
                              lxw_format *format) {
    /* libxlsxwriter takes <r>...</r> for its own XML, unless the text comes in two runs. */
    if (starts_with(spelt, "<r>") && ends_with(spelt, "</r>")) {
        lxw_rich_string_tuple first = {.string = (char *)"<"}, rest = {.string = (char *)spelt + 1};
        lxw_rich_string_tuple *runs[] = {&first, &rest, NULL};
        return worksheet_write_rich_string(sheet->worksheet, sheet->row, column, runs, format);
    }
    const lxw_error code =
        worksheet_write_string(sheet->worksheet, sheet->row, column, spelt, format);
    if (code != LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED) return code;
    return write_long_string(sheet, column, spelt, format);
}

static bool write_text(Workbook *self, size_t column, Span text, lxw_format *format, Error *error) {
    Buffer *spelt = &self->writer.scratch;
    spell_out(text, spelt);
    if (!buffer_check(spelt, error)) return false;
    const size_t width = text_width(text) + (format ? FILTER_BUTTON : 0);
    if (width > self->sheet->widths[column]) self->sheet->widths[column] = width;
    return succeeded(write_string(self->sheet, (lxw_col_t)column, buffer_text(spelt), format),
                     error);
}

static bool write_cell(Workbook *self, size_t column, Cell cell, Error *error) {
    static const int64_t too_many_digits = 1000000000000000; /* a spreadsheet keeps fifteen */
    if (cell.type == CELL_NULL) return true;
    if (cell.type == CELL_TEXT) return write_text(self, column, cell.text, NULL, error);
    const int digits = self->writer.style.digits;
    const bool too_long = cell.type == CELL_INTEGER &&
                          (cell.integer >= too_many_digits || cell.integer <= -too_many_digits);
    if (cell.type == CELL_BLOB || too_long || (cell.type == CELL_REAL && !isfinite(cell.real))) {
        AUTO(buffer_free) Buffer text = {0};
        cell_format(cell, digits, &text);
        if (!buffer_check(&text, error)) return false;
        return write_text(self, column, buffer_span(&text), NULL, error);
    }
    const Style *style = &self->writer.style;
    const bool whole = cell.type == CELL_INTEGER;
    self->writer.scratch.length = 0;
    style_format(style, cell, &self->writer.scratch);
    size_t width = self->writer.scratch.length;
    double value = whole ? (double)cell.integer : cell.real;
    if (digits < USUAL_DIGITS || style->fixed)
        real_parse(buffer_text(&self->writer.scratch), width, '.', &value);
    if (!whole && !style->fixed && width > SHOWN_REAL) width = SHOWN_REAL;
    if (width > self->sheet->widths[column]) self->sheet->widths[column] = width;
    lxw_format *format = whole && width > GENERAL_DIGITS ? self->whole : NULL;
    if (!whole && style->fixed) format = self->fixed;
    return succeeded(worksheet_write_number(self->sheet->worksheet, self->sheet->row,
                                            (lxw_col_t)column, value, format),
                     error);
}

/* Makes the row's first cell a link, if there is a sheet with that title. */
static bool link_to_sheet(Workbook *self, Cell title, Error *error) {
    const Sheet *target = self->sheets;
    while (target < self->sheet && !span_is(title.text, target->title)) target++;
    if (target == self->sheet) return true;
    /* libxlsxwriter would cut the address at a # in the sheet's name, so that is put in after. */
    lxw_worksheet *index = self->sheet->worksheet;
    const lxw_error code = worksheet_write_url_opt(index, self->sheet->row, 0, "internal:A1", NULL,
                                                   target->worksheet->name, NULL);
    if (!succeeded(code, error)) return false;
    AUTO(buffer_free) Buffer address = {0};
    buffer_printf(&address, "%s!A1", target->worksheet->quoted_name);
    if (!buffer_check(&address, error)) return false;
    if (!replace_string(RB_ROOT(index->hyperlinks->cached_row->cells), buffer_text(&address)))
        return FAIL(error, "out of memory");
    return write_text(self, 0, title.text, workbook_get_default_url_format(self->workbook), error);
}

static bool keep_row(Sink *sink, const Cell *cells, Error *error) {
    Workbook *self = (Workbook *)sink;
    const int64_t row = self->sheet->rows.rows + 1;
    if (!spreadsheet_check_rows(row, error)) return false;
    for (size_t i = 0; i < sink->width; i++)
        if (!check_cell(cells[i], row, i, error)) return false;
    return spool_add(&self->sheet->rows, cells, sink->width, error) &&
           context_continue(self->writer.output->context, error);
}

static bool write_sheet(Workbook *self, Error *error) {
    Sheet *sheet = self->sheet;
    while (sheet->row < sheet->rows.rows) {
        const Cell *cells = NULL;
        if (!context_continue(self->writer.output->context, error)) return false;
        if (!spool_next(&sheet->rows, &cells, error)) return false;
        if (!cells) return fail_temporary(error);
        sheet->row++;
        for (size_t i = 0; i < sheet->width; i++)
            if (!write_cell(self, i, cells[i], error)) return false;
        if (sheet->is_index && !link_to_sheet(self, cells[0], error)) return false;
    }
    spool_free(&sheet->rows);
    const lxw_col_t columns = (lxw_col_t)sheet->width;
    for (lxw_col_t i = 0; i < columns; i++) {
        const double width = fmin(WIDEST, 1.1 * (double)sheet->widths[i] + 1);
        if (!succeeded(worksheet_set_column(sheet->worksheet, i, i, width, NULL), error))
            return false;
    }
    return succeeded(worksheet_autofilter(sheet->worksheet, 0, 0, sheet->row, columns - 1), error);
}

/* At most 31 characters, none of them one that Excel forbids. From 2 on, the number is added. */
static void spell_name(const char *title, int number, Buffer *name) {
    enum { NUMBER_ROOM = 5 };
    name->length = 0;
    Span rest = span_of(title);
    for (int room = LONGEST_NAME - (number > 1 ? NUMBER_ROOM : 0); rest.length > 0;) {
        const int32_t c = utf8_next(&rest);
        const bool forbidden = is_control(c) || c >= 0xFFFE || (c < 0x80 && strchr("[]:*?/\\'", c));
        if (room-- == 0) break;
        utf8_add(name, forbidden ? '_' : c);
    }
    if (number > 1 || same_name(buffer_text(name), "History")) buffer_printf(name, "_%d", number);
}

/* Excel takes two names for the same if they are so in capitals, in any alphabet. */
static bool choose_name(Workbook *self, Buffer *name, Error *error) {
    const int taken = self->names.count;
    for (int number = 1; self->names.count == taken; number++) {
        spell_name(self->writer.title ? self->writer.title : "ludex", number, name);
        AUTO(buffer_free) Buffer capitals = {0};
        for (Span rest = buffer_span(name); rest.length > 0;)
            utf8_add(&capitals, (int32_t)uc_toupper((ucs4_t)utf8_next(&rest)));
        if (!buffer_check(name, error) || !buffer_check(&capitals, error)) return false;
        if (lexicon_add_folded(&self->names, buffer_span(&capitals), error) < 0) return false;
    }
    return true;
}

/* libxlsxwriter leaves the quotes off a name that looks like a cell, such as q1 or r2d2, and a
 * reference to that sheet is then wrong. Quotes are right on any name. */
static bool quote_name(lxw_worksheet *worksheet, Error *error) {
    const size_t size = strlen(worksheet->name) + sizeof "''";
    char *quoted = allocate(size, 1, error);
    if (!quoted) return false;
    snprintf(quoted, size, "'%s'", worksheet->name);
    free((char *)worksheet->quoted_name);
    worksheet->quoted_name = quoted;
    return true;
}

static bool open_workbook(Workbook *self, Error *error) {
    if (self->writer.output->terminal_width > 0)
        return FAIL(error, "a workbook is not for a terminal; name a file with -o FILE.xlsx");
    const int descriptor = temporary_file(&self->path, error);
    if (descriptor < 0) return false;
    close(descriptor);
    lxw_workbook_options options = {.constant_memory = LXW_TRUE,
                                    .tmpdir = (char *)temporary_folder()};
    self->workbook = workbook_new_opt(self->path.bytes, &options);
    if (!self->workbook) return FAIL(error, "out of memory");
    self->bold = workbook_add_format(self->workbook);
    self->whole = workbook_add_format(self->workbook);
    self->fixed = workbook_add_format(self->workbook);
    if (!self->bold || !self->whole || !self->fixed) return FAIL(error, "out of memory");
    format_set_bold(self->bold);
    format_set_num_format(self->whole, "0");
    char places[2 * NUMBER_SIZE];
    snprintf(places, sizeof places, "%.*f", self->writer.style.decimals, 0.0);
    format_set_num_format(self->fixed, places);
    return true;
}

static bool begin_sheet(Sink *sink, const Column *columns, Error *error) {
    Workbook *self = (Workbook *)sink;
    if (!self->workbook && !open_workbook(self, error)) return false;
    if (!grow(&self->sheets, &self->sheet_room, self->sheet_count + 1, sizeof(Sheet), error))
        return false;
    Sheet *sheet = self->sheet = &self->sheets[self->sheet_count++];
    *sheet = (Sheet){.title = self->writer.title,
                     .is_index = self->writer.is_index,
                     .width = sink->width,
                     .widths = allocate(sink->width, sizeof(size_t), error)};
    AUTO(buffer_free) Buffer name = {0};
    if (!sheet->widths || !choose_name(self, &name, error)) return false;
    sheet->worksheet = workbook_add_worksheet(self->workbook, buffer_text(&name));
    if (!sheet->worksheet) return succeeded(LXW_ERROR_CREATING_TMPFILE, error);
    if (sheet->is_index) worksheet_activate(sheet->worksheet);
    worksheet_freeze_panes(sheet->worksheet, 1, 0);
    for (size_t i = 0; i < sink->width; i++) {
        const Cell heading = cell_text(columns[i].name);
        if (!check_cell(heading, 0, i, error)) return false;
        if (!write_text(self, i, heading.text, self->bold, error)) return false;
    }
    return quote_name(sheet->worksheet, error);
}

static void close_stream(FILE **file) {
    if (*file) fclose(*file);
}

static bool copy_out(const char *path, Output *output, Error *error) {
    char chunk[BUFSIZ];
    AUTO(close_stream) FILE *file = fopen(path, "rb");
    for (size_t length; file && (length = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        buffer_add(&output->pending, chunk, length);
        if (!output_drain(output, error)) return false;
    }
    if (file && !ferror(file)) return true;
    return FAIL(error, "cannot read back %s: %s", path, strerror(errno));
}

static bool close_workbook(Sink *sink, Error *error) {
    Workbook *self = (Workbook *)sink;
    for (self->sheet = self->sheets; self->sheet < self->sheets + self->sheet_count; self->sheet++)
        if (!write_sheet(self, error)) return false;
    /* libxlsxwriter does not look at its own writes of rows, so a full disk would cut a sheet
     * short. */
    lxw_worksheet *sheet = NULL;
    LXW_FOREACH_WORKSHEET(sheet, self->workbook) {
        lxw_worksheet_write_single_row(sheet);
        if (fflush(sheet->optimize_tmpfile) != 0 || ferror(sheet->optimize_tmpfile))
            return FAIL(error,
                        "cannot make the workbook: no room in %s; TMPDIR names another folder",
                        temporary_folder());
    }
    lxw_workbook *workbook = self->workbook;
    self->workbook = NULL;
    if (!succeeded(workbook_close(workbook), error)) return false;
    return copy_out(self->path.bytes, self->writer.output, error);
}

static void free_workbook(Sink *sink) {
    Workbook *self = (Workbook *)sink;
    if (self->workbook) lxw_workbook_free(self->workbook);
    if (self->path.length > 0) temporary_remove(self->path.bytes);
    buffer_free(&self->path);
    for (size_t i = 0; i < self->sheet_count; i++) {
        spool_free(&self->sheets[i].rows);
        free(self->sheets[i].widths);
    }
    free(self->sheets);
    lexicon_free(&self->names);
}

const WriterKind workbook_writer = {
    .size = sizeof(Workbook),
    .methods = {.begin = begin_sheet,
                .row = keep_row,
                .end = close_workbook,
                .free = free_workbook,
                .is_sheet = true},
};
