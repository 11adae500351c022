#include "ludex/read/typing.h"

#include "ludex/base/number.h"
#include "ludex/read/flags.h"

#include <stdio.h>

const Option decimal_option = {
    .name = "decimal",
    .kind = OPTION_CHOICE,
    .value = "point|comma",
    .help = "the file's decimal mark, where 1,234 or 1.234 could be thousands",
};

const Option thousands_option = {
    .name = "thousands",
    .kind = OPTION_TEXT,
    .value = "CHAR",
    .help = "what sets thousands apart in the file's numbers, as the comma does in 12,480",
};

const Option null_option = {
    .name = "null",
    .kind = OPTION_TEXT,
    .value = "TEXT",
    .repeats = true,
    .help = "what the file writes for no value, such as NA; may be repeated",
};

static const char mark_signs[] = ".,";
static const char *const mark_names[] = {"point", "comma"};

bool is_named_null(const Arguments *arguments, const char *text) {
    const char *null = NULL;
    for (size_t nth = 0; (null = option_nth(arguments, &null_option, nth)); nth++)
        if (same_text(text, null)) return true;
    return false;
}

bool notation_of_flags(const Arguments *arguments, Notation *notation, Error *error) {
    if (!option_mark(arguments, &thousands_option, &notation->thousands, error)) return false;
    if (option_given(arguments, &decimal_option)) {
        notation->decimal = (DecimalMark)option_choice(arguments, &decimal_option);
        notation->decimal_given = true;
    } else if (notation->thousands == '.' || notation->thousands == ',') {
        notation->decimal = notation->thousands == '.' ? MARK_COMMA : MARK_POINT;
        notation->decimal_given = true;
    }
    if (notation->thousands != mark_signs[notation->decimal]) return true;
    return FAIL(error, "--thousands and --decimal name the same mark");
}

static size_t count_digits(const char *text, const char *end) {
    size_t count = 0;
    while (text + count < end && is_digit(text[count])) count++;
    return count;
}

/* A space of any width is a space, and a curly apostrophe is an apostrophe. */
static bool take_separator(Span *rest, char separator) {
    Span after = *rest;
    const int32_t c = after.length > 0 ? utf8_next(&after) : NOT_A_CHARACTER;
    const bool found = c == separator ||
                       (separator == ' ' && (c == 0xA0 || c == 0x202F || c == 0x2009)) ||
                       (separator == '\'' && c == 0x2019);
    if (found) *rest = after;
    return found;
}

/* Whether the text starts with digits in groups of three, as 12,480.5 does but not 0,125 or 1,5.
 * If so, `plain` gets it without the separators. */
static bool ungroup(Span text, char separator, Buffer *plain) {
    const char *end = text.start + text.length;
    const size_t sign = text.start[0] == '-', lead = count_digits(text.start + sign, end);
    if (lead == 0 || lead > 3 || text.start[sign] == '0') return false;
    plain->length = 0;
    buffer_add(plain, text.start, sign + lead);
    Span rest = span_after(text, sign + lead);
    for (; take_separator(&rest, separator); rest = span_after(rest, 3)) {
        if (count_digits(rest.start, end) != 3) return false;
        buffer_add(plain, rest.start, 3);
    }
    buffer_add(plain, rest.start, rest.length);
    return plain->length < text.length;
}

static Span without_thousands(Notation *notation, Span text) {
    const bool grouped =
        notation->thousands != NO_MARK && ungroup(text, notation->thousands, &notation->scratch);
    return grouped ? buffer_span(&notation->scratch) : text;
}

/* 1,234 and 12.500, but not 0,125 or 1234,567. */
static bool could_be_thousands(Span text, const char *mark) {
    const char *digits = text.start + (text.start[0] == '-');
    return mark > digits && mark - digits <= 3 && *digits != '0' &&
           strspn(mark + 1, "0123456789") == 3 && mark[4] == '\0';
}

/* "$80.00", "12,50 €", "12%" */
static bool is_amount(const char *text) {
    static const char *const signs[] = {"$", "\u20AC", "\u00A3", "\u00A5", "%"};
    static const char of_numbers[] = "0123456789.,- ";
    const char *rest = text + strspn(text, of_numbers);
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (!starts_with(rest, signs[i])) continue;
        rest += strlen(signs[i]);
        return rest[strspn(rest, of_numbers)] == '\0' && strpbrk(text, "0123456789");
    }
    return false;
}

static void weigh_word(Evidence *evidence, Field field, int64_t line) {
    if (evidence->word_line == 0) {
        evidence->word_line = line;
        evidence->number_before_word = evidence->values > 1;
        snprintf(evidence->word, sizeof evidence->word, "%.*s", (int)sizeof evidence->word - 1,
                 field.text.start);
    }
    evidence->amounts += is_amount(field.text.start);
    evidence->word_count += same_text(field.text.start, evidence->word);
}

void evidence_weigh(Evidence *evidence, Notation *notation, Field field, int64_t line) {
    evidence->values++;
    evidence->numerals += is_digit(field.text.start[field.text.start[0] == '-']) && !field.is_text;
    if (evidence->word_line > 0 || field.is_text) {
        weigh_word(evidence, field, line);
        return;
    }
    const Span text = without_thousands(notation, field.text);
    const char *mark = strpbrk(text.start, mark_signs);
    int64_t integer = 0;
    double real = 0;
    const NumberKind kind =
        number_recognize(text.start, text.length, *(mark ? mark : "."), &integer, &real);
    if (kind == NUMBER_NONE) weigh_word(evidence, field, line);
    evidence->reals |= kind == NUMBER_REAL;
    evidence->wide_integer |= kind == NUMBER_INTEGER && !integer_fits_real(integer);
    if (kind != NUMBER_REAL || !mark) return;
    const DecimalMark which = *mark == ',' ? MARK_COMMA : MARK_POINT;
    if (evidence->marks[which].line == 0) evidence->marks[which].line = line;
    if (!could_be_thousands(text, mark)) evidence->marks[which].certain = true;
}

void notation_settle(Notation *notation, const Evidence *columns, size_t width, char delimiter) {
    bool certain[DECIMAL_MARKS] = {false};
    for (size_t i = 0; i < width; i++)
        for (DecimalMark mark = 0; mark < DECIMAL_MARKS; mark++)
            certain[mark] |= columns[i].word_line == 0 && columns[i].marks[mark].certain;
    if (notation->decimal_given) return;
    const bool comma =
        certain[MARK_POINT] != certain[MARK_COMMA] ? certain[MARK_COMMA] : delimiter == ';';
    notation->decimal = comma ? MARK_COMMA : MARK_POINT;
}

/* Adds the flag that would make a number of the word, or nothing of it. */
static void add_advice(const char *word, const Arguments *flags, Buffer *out) {
    static const char null_words[] =
        "na n/a n.a. #n/a nan null nil none missing unknown \\n . ? - -- \u2013 \u2014";
    AUTO(buffer_free) Buffer plain = {0};
    double value = 0;
    for (const char *separator = ",. '"; *separator && out->length == 0; separator++) {
        if (!ungroup(span_of(word), *separator, &plain)) continue;
        const Span number = buffer_span(&plain);
        if (real_parse(number.start, number.length, '.', &value) ||
            real_parse(number.start, number.length, ',', &value))
            buffer_printf(out, "; --thousands \"%c\" reads that as a number", *separator);
    }
    if (is_named_null(flags, word)) buffer_add_text(out, ", which is in quotes");
    else if (is_one_of(word, null_words))
        buffer_printf(out, "; if that means no value, add --null '%s'", word);
}

/* Text compares unlike numbers, so it is worth a note when an n/a or a unit spoils a column. */
static void tell_of_word(const Evidence *evidence, const Reader *reader, const char *column) {
    AUTO(buffer_free) Buffer advice = {0};
    add_advice(evidence->word, reader->arguments, &advice);
    const bool mostly_numerals = 2 * evidence->numerals > evidence->values;
    const bool all_codes =
        !evidence->number_before_word && is_digit(evidence->word[0]) && advice.length == 0;
    const bool one_word_only =
        evidence->numerals > 0 && evidence->numerals + evidence->word_count == evidence->values;
    const bool mostly_amounts = 2 * evidence->amounts > evidence->values;
    if (mostly_amounts && advice.length == 0)
        buffer_add_text(&advice, "; to add up or compare such values, save them without the sign");
    if (mostly_amounts || (mostly_numerals && !all_codes) || (one_word_only && advice.length > 0))
        context_note(reader->context,
                     "%s, line %s: the column \"%.80s\" stays text because of \"%s\"%s",
                     reader->name, with_commas(evidence->word_line).text, column, evidence->word,
                     buffer_text(&advice));
}

CellType evidence_type(const Evidence *evidence, const Notation *notation, const Reader *reader,
                       const char *column) {
    if (evidence->values == 0) return CELL_NULL;
    if (evidence->word_line > 0) tell_of_word(evidence, reader, column);
    if (evidence->word_line > 0 || (evidence->reals && evidence->wide_integer)) return CELL_TEXT;

    const DecimalMark usual = notation->decimal,
                      other = usual == MARK_POINT ? MARK_COMMA : MARK_POINT;
    const int64_t usual_line = evidence->marks[usual].line,
                  other_line = evidence->marks[other].line;
    if (other_line == 0) {
        const bool plain_csv = reader->dialect.marks.delimiter == ',' && usual == MARK_POINT;
        if (usual_line > 0 && !evidence->marks[usual].certain && !plain_csv &&
            !notation->decimal_given)
            context_note(reader->context,
                         "%s, line %s: took the %ss in the column \"%.80s\" as decimal; if they "
                         "mark thousands, add --thousands %c",
                         reader->name, with_commas(usual_line).text, mark_names[usual], column,
                         mark_signs[usual]);
        return evidence->reals ? CELL_REAL : CELL_INTEGER;
    }
    const bool certain = evidence->marks[other].certain;
    if (certain && usual_line == 0 && !notation->decimal_given) return CELL_REAL;
    Error reason;
    if (!certain)
        error_set(&reason,
                  "its %ss could mark thousands or decimals; say which with --thousands %c or "
                  "--decimal %s",
                  mark_names[other], mark_signs[other], mark_names[other]);
    else if (usual_line > 0) error_set(&reason, "it has both decimal points and commas");
    else error_set(&reason, "it has decimal %ss", mark_names[other]);
    context_note(reader->context, "%s, line %s: the column \"%.80s\" stays text, since %s",
                 reader->name, with_commas(other_line).text, column, reason.message);
    return CELL_TEXT;
}

Cell evidence_convert(const Evidence *evidence, Notation *notation, Span text, CellType type) {
    Cell number = {.type = type};
    text = without_thousands(notation, text);
    if (type == CELL_INTEGER) integer_parse(text.start, text.length, &number.integer);
    else
        real_parse(text.start, text.length, evidence->marks[MARK_COMMA].line ? ',' : '.',
                   &number.real);
    return number;
}
