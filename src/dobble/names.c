#include "ludex/dobble/names.h"

#include "ludex/base/number.h"
#include "ludex/dobble/best.h"
#include "ludex/read/heading.h"
#include "ludex/read/list_marks.h"

const Option column_option = {.name = "column",
                              .kind = OPTION_TEXT,
                              .value = "NAME",
                              .help = "the column of --names, by its header or its number"};

const Option with_option = {
    .name = "with",
    .kind = OPTION_TEXT,
    .value = "NAME",
    .help = "another column of --names, with a translation of each word; the cards show both"};

typedef struct {
    DataFile file;   /* first, so that the judge can find the rest */
    size_t column;   /* NO_COLUMN for whole lines */
    size_t with;     /* NO_COLUMN for none */
    bool is_marked;  /* its entries have numbers or bullets */
    bool is_running; /* every field is a word, as in a sentence */
    Lexicon *names, *translations, folded;
    Buffer repeated;
} NameFile;

static bool is_integer(Span text) {
    int64_t number = 0;
    return integer_parse(text.start, text.length, &number);
}

/* From 0, if the option is the number of one; else NO_COLUMN. */
static size_t numbered_column(const DataFile *file, const Option *option) {
    const char *wanted = option_text(file->reader.arguments, option);
    int64_t number = 0;
    const bool fits = wanted && integer_parse(wanted, strlen(wanted), &number) && number > 0 &&
                      (size_t)number <= file->top.at[file->top.count - 1].count;
    return fits ? (size_t)number - 1 : NO_COLUMN;
}

static size_t column_headed(const Record *header, const char *name) {
    for (size_t i = 0; header && i < header->used; i++)
        if (same_name(record_text(header, i), name)) return i;
    return NO_COLUMN;
}

/* The column that --column names, or else one with a likely name. */
static size_t named_column(const DataFile *file, const Record *header) {
    const char *wanted = option_text(file->reader.arguments, &column_option);
    if (!wanted || numbered_column(file, &column_option) != NO_COLUMN)
        return heading_column(
            header,
            "name names word words symbol symbols picture pictures image images term terms");
    return column_headed(header, wanted);
}

/* Further down, "picture" is just a word, unless something sets it apart from the rows above. */
static bool is_header(const DataFile *file, size_t row) {
    if (row + 1 >= file->top.count) return false;
    const Record *record = &file->top.at[row];
    if (((const NameFile *)file)->is_marked && is_marked_entry(record)) return false;
    const char *with = option_text(file->reader.arguments, &with_option);
    const bool names_with = with && numbered_column(file, &with_option) == NO_COLUMN &&
                            column_headed(record, with) != NO_COLUMN;
    if (!names_with && named_column(file, record) == NO_COLUMN) return false;
    if (row == 0 || record->after_gap || record->filled > file->top.at[0].filled) return true;
    const char above = *record_text(record - 1, 0);
    return above == '\0' || above == '#';
}

/* As "English" is, above "cat" and "dog". */
static bool is_only_capital(const Records *top, size_t row) {
    for (size_t i = row; i < top->count; i++) {
        const char initial = *record_text(&top->at[i], 0);
        if ((initial != lower_case(initial)) != (i == row)) return false;
    }
    return row + 1 < top->count;
}

static RowKind judge_row(DataFile *file, size_t row) {
    enum { LAST_HEADER_ROW = 4 };
    const Records *top = &file->top;
    for (size_t header = row; header <= LAST_HEADER_ROW; header++)
        if (is_header(file, header)) return header == row ? ROW_HEADER : ROW_TITLE;
    if (((NameFile *)file)->is_marked) return is_marked_entry(&top->at[row]) ? ROW_DATA : ROW_TITLE;
    if (row == 0 && heading_is_set_apart(file, row)) return ROW_TITLE;
    if (option_given(file->reader.arguments, &with_option) && is_only_capital(top, row))
        return ROW_DATA_OR_HEADER;
    const Record *last = &top->at[top->count - 1];
    const char corner = *record_text(&top->at[row], 0);
    const bool word_over_numbers =
        last->used > 1 && is_integer(last->fields[0].text) && corner && !is_digit(corner);
    return word_over_numbers && !file->reader.dialect.is_list ? ROW_HEADER : ROW_DATA;
}

/* Takes off the numbers or bullets, and passes over the lines without one, which head its parts. */
static void strip_marks(DataFile *file) {
    size_t kept = file->first;
    for (size_t row = file->first; row < file->top.count; row++) {
        Record record = file->top.at[row];
        const size_t mark = list_mark_length(record_text(&record, 0));
        if (!is_marked_entry(&record)) {
            passed_add_record(&file->reader.passed, mark > 0 ? PASSED_BLANK : PASSED_WORDS,
                              &record);
            free(record.fields);
            continue;
        }
        record.fields[0].text = span_after(record.fields[0].text, mark);
        record_recount(&record);
        file->top.at[kept++] = record;
    }
    file->top.count = kept;
}

/* Words with commas between may run over several lines. A table's rows would be of one length. */
static bool find_running_words(NameFile *self, Error *error) {
    const DataFile *file = &self->file;
    const Arguments *flags = file->reader.arguments;
    self->is_running = file->top.count == 1;
    if (self->is_running || file->header || self->is_marked || file->reader.is_json ||
        option_given(flags, &column_option) || option_given(flags, &with_option))
        return true;
    const Record *first = &file->top.at[file->first], *last = &file->top.at[file->top.count - 1];
    bool all_run_on = last->count == last->used, is_ragged = false;
    size_t longest = last->filled;
    for (const Record *row = first; row < last; row++) {
        all_run_on &= row->count == row->used + 1;
        is_ragged |= row->count != last->count;
        if (row->filled > longest) longest = row->filled;
    }
    self->is_running = all_run_on && is_ragged;
    if (self->is_running || !is_ragged || longest < 3 || file->reader.dialect.is_list) return true;
    error_set(error, "the lines have different numbers of words; give one word a line, or name "
                     "their --column, or add --delimiter none if each line is one entry");
    return reader_fail_at(&file->reader, first->line, error);
}

static bool is_numbering(Span text) { return text.length == 0 || is_integer(text); }

static bool choose_column(NameFile *self, Error *error) {
    const DataFile *file = &self->file;
    const char *wanted = option_text(file->reader.arguments, &column_option);
    if ((self->column = numbered_column(file, &column_option)) != NO_COLUMN) return true;
    self->column = named_column(file, file->header);
    if (wanted && self->column == NO_COLUMN)
        return FAIL(error, "--column: %s has no column '%.80s'", file->reader.name, wanted);
    if (file->reader.dialect.is_list || self->is_running) {
        self->column = NO_COLUMN;
    } else if (self->column == NO_COLUMN) { /* the first that is not numbers */
        const Record *last = &file->top.at[file->top.count - 1];
        self->column = 0;
        while (self->column + 1 < last->used &&
               (self->is_marked ? is_numbering : is_integer)(last->fields[self->column].text))
            self->column++;
    }
    return true;
}

static bool choose_translations(NameFile *self, Error *error) {
    const DataFile *file = &self->file;
    const char *wanted = option_text(file->reader.arguments, &with_option);
    if (!wanted) return true;
    self->with = numbered_column(file, &with_option);
    if (self->with == NO_COLUMN) self->with = column_headed(file->header, wanted);
    if (self->with == NO_COLUMN)
        return FAIL(error, "--with: %s has no column '%.80s'", file->reader.name, wanted);
    return self->with != self->column ||
           FAIL(error, "--with names the column of the words themselves; name the other");
}

/* A word may be its own translation, but no word may stand for two symbols. */
static bool add_pair(NameFile *self, const Record *record, Error *error) {
    const Span name = record_field(record, self->column).text,
               translation = record_field(record, self->with).text;
    if (name.length == 0 || translation.length == 0) {
        error_set(error, "this row has '%.*s' and nothing to pair it with",
                  SPAN_SHOWN(name.length ? name : translation));
        return reader_fail_at(&self->file.reader, record->line, error);
    }
    const int known = self->folded.count;
    const int first = lexicon_add_folded(&self->folded, name, error),
              second = lexicon_add_folded(&self->folded, translation, error);
    if (first < 0 || second < 0) return false;
    if (first >= known && second >= known)
        return lexicon_add(self->names, name, error) >= 0 &&
               lexicon_add(self->translations, translation, error) >= 0;
    error_set(error, "'%.*s' is on an earlier row too, so two cards could match twice; change one",
              SPAN_SHOWN(first < known ? name : translation));
    return reader_fail_at(&self->file.reader, record->line, error);
}

static bool add_name(NameFile *self, Span name, Error *error) {
    if (name.length == 0) return true;
    const int number = lexicon_add_folded(&self->folded, name, error);
    if (number < 0 || number == self->names->count)
        return number >= 0 && lexicon_add(self->names, name, error) >= 0;
    buffer_separate(&self->repeated, ", ");
    buffer_printf(&self->repeated, "%.*s", SPAN_SHOWN(name));
    return true;
}

static bool add_row(NameFile *self, const Record *record, Error *error) {
    if (self->with != NO_COLUMN) return add_pair(self, record, error);
    if (self->column != NO_COLUMN) {
        const Span name = record_field(record, self->column).text;
        if (name.length == 0) passed_add_record(&self->file.reader.passed, PASSED_BLANK, record);
        return add_name(self, name, error);
    }
    Buffer line = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < record->used; i++) {
        if (self->is_running) ok = add_name(self, record->fields[i].text, error);
        else buffer_printf(&line, "%s%s", line.length ? ", " : "", record_text(record, i));
    }
    ok = ok && buffer_check(&line, error) && add_name(self, buffer_span(&line), error);
    buffer_free(&line);
    return ok;
}

static bool find_names(NameFile *self, Error *error) {
    DataFile *file = &self->file;
    const Reader *reader = &file->reader;
    if (!heading_keep_all(file, MAX_SYMBOLS, "names", error)) return false;
    const bool as_typed = reader->delimiter_known && reader->dialect.marks.delimiter == NO_MARK;
    const bool may_have_marks = !as_typed && !reader->is_json;
    self->is_marked = may_have_marks && is_marked_list(&file->top);
    if (self->is_marked || (may_have_marks && drop_lone_marks(&file->top)))
        context_note(reader->context,
                     "%s: left out the numbers or bullets of the list; --delimiter none keeps them",
                     reader->name);
    if (!heading_find(file, error)) return false;
    if (self->is_marked) strip_marks(file);
    if (file->top.count == 0) return true;
    return find_running_words(self, error) && choose_column(self, error) &&
           choose_translations(self, error);
}

bool names_read(ToolCall *call, const char *word, Lexicon *names, Lexicon *translations,
                Error *error) {
    NameFile self = {.file = {.judge = judge_row, .comments = COMMENTS_SPACED},
                     .with = NO_COLUMN,
                     .names = names,
                     .translations = translations};
    DataFile *file = &self.file;
    const Span text = span_of(word);
    bool ok = reader_open(&file->reader, call->context, call->from_sql ? "arg_names" : word,
                          call->from_sql ? &text : NULL, call->arguments, error) &&
              find_names(&self, error);
    for (size_t row = file->first; ok && row < file->top.count; row++)
        ok = add_row(&self, &file->top.at[row], error);
    ok = ok && (names->count > 0 || FAIL(error, "%s has no names in it", file->reader.name));
    if (ok)
        context_note(call->context, "read %s names from %s, starting with \"%.*s\"%s",
                     with_commas(names->count).text, file->reader.name,
                     SPAN_SHOWN(lexicon_word(names, 0)),
                     self.column == NO_COLUMN || self.with != NO_COLUMN
                         ? "; if that is a heading, add --header"
                         : ", in one column alone; --column names another, "
                           "and --header passes over the first row");
    if (ok && self.repeated.length > 0)
        context_note(call->context, "these names are repeated, and count once: %s",
                     buffer_text(&self.repeated));
    buffer_free(&self.repeated);
    lexicon_free(&self.folded);
    data_close(file);
    return ok;
}
