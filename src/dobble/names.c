#include "ludex/dobble/names.h"

#include "ludex/base/number.h"
#include "ludex/dobble/best.h"
#include "ludex/read/heading.h"

#include <stdlib.h>

const Option column_option = {.name = "column",
                              .label = "Word column",
                              .kind = OPTION_TEXT,
                              .value = "NAME",
                              .help = "the column of --names, by its header or its number"};

const Option with_option = {
    .name = "with",
    .label = "Translation column",
    .kind = OPTION_TEXT,
    .value = "NAME",
    .help = "another column of --names, with a translation of each word; the cards show both"};

static size_t blanks_at(const char *text) {
    static const char no_break_space[] = "\u00A0";
    const char *at = text;
    while (is_space(*at) || starts_with(at, no_break_space))
        at += is_space(*at) ? 1 : strlen(no_break_space);
    return (size_t)(at - text);
}

static size_t bullet_length(const char *text) {
    /* The last four are Word's, from its fonts of symbols. */
    static const char round[] = "\u2022 \u25E6 \u25CF \u25CB \u25AA \u25A0 \u2023 \u2043 \u00B7 "
                                "\u2610 \u27A2 \uF0B7 \uF0A7 \uF0D8 \uF0FC";
    /* These may start a word too, so a blank must follow. */
    static const char plain[] = "- * + o \u00A7 \u2013 \u2014";
    Span rest = span_of(text);
    utf8_next(&rest);
    const Span first = {text, (size_t)(rest.start - text)};
    const bool stands_apart = rest.length == 0 || blanks_at(rest.start) > 0;
    /* "o gato" is Portuguese, where Word puts a tab after its o. */
    if (lower_case(*text) == 'o' && *rest.start == ' ') return 0;
    if (span_is_one_of(first, round) || (stands_apart && span_is_one_of(first, plain)))
        return first.length;
    return 0;
}

/* 1. 1) (1) [1] 1: and 1 -, or a letter or Roman number with a point or parenthesis. */
static size_t counter_length(const char *text) {
    const char *start = text + (*text == '(' || *text == '[');
    size_t size = strspn(start, "0123456789");
    const bool in_digits = size > 0;
    if (!in_digits) size = strspn(start, is_letter(*start) && *start < 'a' ? "IVXL" : "ivxl");
    if (size == 0) size = is_letter(*start);
    if (size == 0) return 0;
    const char *sign = start + size;
    if (in_digits && starts_with(sign, " - ")) sign++;
    else if (!*sign || !strchr(in_digits ? ".)]:" : ".)", *sign)) return 0;
    const char *end = sign + 1 + starts_with(sign, ".)");
    const size_t gap = blanks_at(end);
    /* 1.5, 3:00, 7 - 2 and e.g. are entries. */
    if (gap == 0 && *end && (!in_digits || is_digit(*end))) return 0;
    if (strchr("-:", *sign) && is_digit(end[gap])) return 0;
    return (size_t)(end - text);
}

/* The length of the number or bullet that a word processor put before an entry, such as "1. ",
 * "(b) " or "- "; 0 if there is none. */
static size_t list_mark_length(const char *text) {
    if (!*text) return 0;
    size_t length = counter_length(text);
    if (length == 0) length = bullet_length(text);
    if (length == 0) return 0;
    length += blanks_at(text + length);
    const bool has_box = starts_with(text + length, "[ ] ") || starts_with(text + length, "[x] ");
    return length + (has_box ? strlen("[ ] ") : 0);
}

/* Whether a mark could come after the one before, which is "" for the first. */
static bool follows(const char *text, const char *before) {
    if (counter_length(text) == 0) return true;
    text += strspn(text, "([");
    before += strspn(before, "([");
    if (is_digit(*text)) {
        const long number = strtol(text, NULL, 10);
        return number == 1 || number > strtol(before, NULL, 10);
    }
    const bool is_roman = is_letter(text[1]) || is_letter(before[*before != '\0']);
    return is_roman || *text == *before + 1 || (!*before && strchr("aAiI", *text));
}

static bool is_marked_entry(const Record *row) {
    const size_t mark = list_mark_length(record_text(row, 0));
    return mark > 0 && (mark < row->fields[0].text.length || row->filled > 1);
}

/* Whether most rows have a mark, and those count up; so "J. Smith" keeps his initial. */
static bool is_marked_list(const Records *rows) {
    size_t marked = 0;
    const char *before = "";
    for (size_t row = 0; row < rows->count; row++) {
        const char *text = record_text(&rows->at[row], 0);
        if (!is_marked_entry(&rows->at[row])) continue;
        marked += follows(text, before);
        before = text;
    }
    return marked > 1 && 2 * marked > rows->count;
}

static bool is_lone_mark(const Record *row) {
    return list_mark_length(record_text(row, 0)) > 0 && !is_marked_entry(row);
}

/* Copied from a PDF, each mark may have a line of its own. If so, this drops those lines. */
static bool drop_lone_marks(Records *rows) {
    size_t lone = 0;
    for (size_t row = 0; row + 1 < rows->count; row++)
        lone += is_lone_mark(&rows->at[row]) && !is_lone_mark(&rows->at[row + 1]);
    if (lone < 3 || 2 * lone + 1 < rows->count) return false; /* one line may be a title */
    size_t kept = 0;
    for (size_t row = 0; row < rows->count; row++) {
        if (is_lone_mark(&rows->at[row])) free(rows->at[row].fields);
        else rows->at[kept++] = rows->at[row];
    }
    rows->count = kept;
    return true;
}

typedef struct {
    DataFile file;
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
                      (size_t)number <= records_last(&file->top)->count;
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
        return heading_column(header, file->kind->headings[0]);
    return column_headed(header, wanted);
}

static bool is_capitalised(const Record *record, size_t column) {
    Span text = record_field(record, column).text;
    const int32_t initial = text.length > 0 ? utf8_next(&text) : 0;
    return initial != character_lower(initial);
}

/* As "Animal" is, above "cat" and "dog". */
static bool is_only_capital(const Records *top, size_t row, size_t column) {
    for (size_t i = row; i < top->count; i++)
        if (is_capitalised(&top->at[i], column) != (i == row)) return false;
    return row + 1 < top->count;
}

static bool names_language(const Record *record) {
    static const char languages[] =
        "english french german spanish italian portuguese dutch welsh latin "
        "polish russian arabic chinese japanese anglais français deutsch englisch español inglés "
        "italiano";
    return heading_column(record, languages) != NO_COLUMN;
}

/* Whether a row stands out as a header even if no flag names one of its cells: it alone names a
 * language, or it has capitals all along a table, over a column that has none. */
static bool stands_out(const DataFile *file, size_t row) {
    const Records *top = &file->top;
    const Record *record = &top->at[row];
    size_t languages = 0, capitals = 0;
    for (size_t i = row; names_language(record) && i < top->count; i++)
        languages += names_language(&top->at[i]);
    if (languages == 1 && row + 1 < top->count) return true;
    if (record->filled < 2 || file->reader.dialect.is_list) return false;
    bool over_small_letters = false;
    for (size_t column = 0; column < record->used; column++) {
        capitals += is_capitalised(record, column);
        over_small_letters |= is_only_capital(top, row, column);
    }
    return capitals == record->filled && over_small_letters;
}

/* Further down, "picture" is just a word, unless something sets it apart from the rows above. */
static bool is_header(const NameFile *self, size_t row) {
    const DataFile *file = &self->file;
    if (!file->top.at || row + 1 >= file->top.count) return false;
    const Record *record = &file->top.at[row];
    if (self->is_marked && is_marked_entry(record)) return false;
    const char *with = option_text(file->reader.arguments, &with_option);
    const bool names_with = with && numbered_column(file, &with_option) == NO_COLUMN &&
                            column_headed(record, with) != NO_COLUMN;
    if (!names_with && named_column(file, record) == NO_COLUMN && !stands_out(file, row))
        return false;
    if (row == 0 || record->after_gap || record->filled > file->top.at[0].filled) return true;
    const char above = *record_text(record - 1, 0);
    return above == '\0' || above == '#';
}

static RowKind judge_row(const DataFile *file, size_t row) {
    const NameFile *self = file->owner;
    enum { LAST_HEADER_ROW = 4 };
    const Records *top = &file->top;
    for (size_t header = row; header <= LAST_HEADER_ROW; header++)
        if (is_header(self, header)) return header == row ? ROW_HEADER : ROW_TITLE;
    if (self->is_marked) return is_marked_entry(&top->at[row]) ? ROW_DATA : ROW_TITLE;
    if (row == 0 && heading_is_set_apart(file, row)) return ROW_TITLE;
    if (option_given(file->reader.arguments, &with_option) && is_only_capital(top, row, 0))
        return ROW_DATA_OR_HEADER;
    const Record *last = records_last(top);
    const char corner = *record_text(&top->at[row], 0);
    const bool word_over_numbers =
        last->used > 1 && is_integer(last->fields[0].text) && corner && !is_digit(corner);
    return word_over_numbers && !file->reader.dialect.is_list ? ROW_HEADER : ROW_DATA;
}

static const FileKind name_files = {
    .headings = {"name names word words symbol symbols picture pictures image images term terms"},
    .judge = judge_row,
    .comments = COMMENTS_SPACED,
    .header_is_usual = true, /* tell_of_names says that there is one */
    .most_rows = MAX_SYMBOLS,
    .rows_name = "names",
};

/* Takes off the numbers or bullets, and passes over the lines without one, which head its parts. */
static void strip_marks(DataFile *file) {
    size_t kept = file->first;
    for (size_t row = file->first; row < file->top.count; row++) {
        Record record = file->top.at[row];
        const size_t mark = list_mark_length(record_text(&record, 0));
        if (!is_marked_entry(&record)) {
            reader_pass(&file->reader, mark > 0 ? PASSED_BLANK : PASSED_WORDS, &record);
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
    const Record *first = &file->top.at[file->first], *last = records_last(&file->top);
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

/* The cell that held only a list's mark is empty by now. */
static size_t first_column_of_words(const NameFile *self) {
    const Record *last = records_last(&self->file.top);
    size_t column = 0;
    for (; column + 1 < last->used; column++) {
        const Span text = last->fields[column].text;
        const bool is_outline_number =
            text.length > 0 && strspn(text.start, "0123456789.") == text.length;
        if (!is_integer(text) && !is_outline_number && !(self->is_marked && text.length == 0))
            break;
    }
    return column;
}

/* Where only some entries of a numbered or bulleted list have a comma, it is part of them. */
static bool has_commas_in_entries(const NameFile *self) {
    const DataFile *file = &self->file;
    if (!self->is_marked || file->header || file->reader.dialect.marks.delimiter != ',')
        return false;
    if (option_given(file->reader.arguments, &with_option)) return false;
    for (size_t row = file->first; row < file->top.count; row++)
        if (file->top.at[row].filled == 1) return true;
    return false;
}

static bool choose_column(NameFile *self, Error *error) {
    const DataFile *file = &self->file;
    const char *wanted = option_text(file->reader.arguments, &column_option);
    self->column = numbered_column(file, &column_option);
    if (self->column != NO_COLUMN) return true;
    self->column = named_column(file, file->header);
    if (wanted && self->column == NO_COLUMN)
        return FAIL(error, "--column: %s has no column '%.80s'", file->reader.name, wanted);
    if (file->reader.dialect.is_list || self->is_running || has_commas_in_entries(self))
        self->column = NO_COLUMN;
    else if (self->column == NO_COLUMN) self->column = first_column_of_words(self);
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
    if (self->with != self->column) return true;
    return FAIL(error, "--with names the column of the words themselves; name the other");
}

/* A word may be its own translation, but no word may stand for two symbols. */
static bool add_pair(NameFile *self, const Record *record, Error *error) {
    const Span name = record_field(record, self->column).text,
               translation = record_field(record, self->with).text;
    const Input *input = &self->file.reader.input;
    if (name.length == 0 || translation.length == 0)
        return FAIL_ON_LINE(error, input, record->line,
                            "this row has '%.*s' and nothing to pair it with",
                            SPAN_SHOWN(name.length ? name : translation));
    const int known = self->folded.count;
    const int first = lexicon_add_folded(&self->folded, name, error),
              second = lexicon_add_folded(&self->folded, translation, error);
    if (first < 0 || second < 0) return false;
    if (first >= known && second >= known)
        return lexicon_add(self->names, name, error) >= 0 &&
               lexicon_add(self->translations, translation, error) >= 0;
    return FAIL_ON_LINE(
        error, input, record->line,
        "'%.*s' is on an earlier row too, so two cards could match twice; change one",
        SPAN_SHOWN(first < known ? name : translation));
}

static bool add_name(NameFile *self, Span name, Error *error) {
    if (name.length == 0) return true;
    const int number = lexicon_add_folded(&self->folded, name, error);
    if (number < 0) return false;
    if (number == self->names->count) return lexicon_add(self->names, name, error) >= 0;
    buffer_separate(&self->repeated, ", ");
    buffer_printf(&self->repeated, "%.*s", SPAN_SHOWN(name));
    return true;
}

static bool add_row(NameFile *self, const Record *record, Error *error) {
    if (self->with != NO_COLUMN) return add_pair(self, record, error);
    if (self->column != NO_COLUMN) {
        const Span name = record_field(record, self->column).text;
        if (name.length == 0) reader_pass(&self->file.reader, PASSED_BLANK, record);
        return add_name(self, name, error);
    }
    AUTO(buffer_free) Buffer line = {0};
    for (size_t i = 0; i < record->used; i++) {
        if (!self->is_running)
            buffer_printf(&line, "%s%s", line.length ? ", " : "", record_text(record, i));
        else if (!add_name(self, record->fields[i].text, error)) return false;
    }
    return buffer_check(&line, error) && add_name(self, buffer_span(&line), error);
}

static bool find_names(NameFile *self, Error *error) {
    DataFile *file = &self->file;
    const Reader *reader = &file->reader;
    if (!data_start(file, &name_files, error)) return false;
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

static void name_file_free(NameFile *self) {
    buffer_free(&self->repeated);
    lexicon_free(&self->folded);
    data_close(&self->file);
}

static void tell_of_names(const NameFile *self) {
    const DataFile *file = &self->file;
    const Reader *reader = &file->reader;
    const bool guessed = reader->header_flag == HEADER_UNKNOWN;
    AUTO(buffer_free) Buffer advice = {0};
    if (guessed && file->header) {
        buffer_add_text(&advice, "; line ");
        record_add_excerpt(file->header, &advice);
        buffer_add_text(&advice, " is the header, unless you add --no-header");
    } else if (guessed) {
        buffer_add_text(&advice, "; if that is a heading, add --header");
    }
    if (self->column != NO_COLUMN &&
        !first_given(reader->arguments, OPTIONS(&column_option, &with_option)))
        buffer_add_text(&advice, "; they are from one column alone, and --column names another");
    context_note(reader->context, "read %s names from %s, starting with \"%.*s\"%s",
                 with_commas(self->names->count).text, reader->name,
                 SPAN_SHOWN(lexicon_word(self->names, 0)), buffer_text(&advice));
}

bool names_read(ToolCall *call, const char *word, Lexicon *names, Lexicon *translations,
                Error *error) {
    AUTO(name_file_free)
    NameFile self = {
        .file.owner = &self, .with = NO_COLUMN, .names = names, .translations = translations};
    DataFile *file = &self.file;
    const Span text = span_of(word);
    if (!reader_open(&file->reader, call->context, call->from_sql ? "arg_names" : word,
                     call->from_sql ? &text : NULL, call->arguments, error))
        return false;
    if (!find_names(&self, error)) return false;
    for (size_t row = file->first; row < file->top.count; row++)
        if (!add_row(&self, &file->top.at[row], error)) return false;
    if (names->count == 0) return FAIL(error, "%s has no names in it", file->reader.name);
    tell_of_names(&self);
    if (self.repeated.length > 0)
        context_note(call->context, "these names are repeated, and count once: %s",
                     buffer_text(&self.repeated));
    return true;
}
