/* What the cells and rows of a file of boards look like. */
#include "ludex/horse/board_file.h"

#include "ludex/base/number.h"

#include <stdio.h>
#include <stdlib.h>

/* Takes the next run of letters off a text; false at its end. */
static bool next_word(const char **text, Span *word) {
    while (**text && !is_letter(**text)) ++*text;
    *word = (Span){*text, 0};
    for (; is_letter(**text); ++*text) word->length++;
    return word->length > 0;
}

bool has_word(const char *text, const char *words) {
    for (Span word; next_word(&text, &word);)
        if (span_is_one_of(word, words)) return true;
    return false;
}

int court_horse(Span word) {
    if (span_is_one_of(word, "j jack jacks")) return 11;
    return span_is_one_of(word, "q queen queens") ? 12 : 0;
}

/* Takes the next number off a text, be it J or Q; false at its end. */
static bool next_number(const char **text, long *number) {
    while (**text && !is_digit(**text)) {
        Span word = {*text, 0};
        while (is_letter(word.start[word.length])) word.length++;
        *text += word.length > 0 ? word.length : 1;
        if ((*number = court_horse(word)) > 0) return true;
    }
    if (!**text) return false;
    *number = strtol(*text, NULL, 10);
    *text += strspn(*text, "0123456789");
    return true;
}

int horses_in(const char *text, int horses[2]) {
    int count = 0;
    for (long horse = 0; next_number(&text, &horse);) {
        if (count == 2 || horse < 1 || horse > LAST_HORSE) return 0;
        horses[count++] = (int)horse;
    }
    return count;
}

int horses_named(const char *text, int horses[2]) {
    int64_t number = 0;
    if (whole_parse(text, strlen(text), &number)) { /* a spreadsheet may have saved it as 7.0 */
        horses[0] = (int)number;
        return number >= 1 && number <= LAST_HORSE;
    }
    static const char allowed[] =
        "lane lanes step steps horse horses hole holes length no and or of for to win";
    const char *rest = text;
    for (Span word; next_word(&rest, &word);)
        if (!court_horse(word) && !span_is_one_of(word, allowed)) return 0;
    return starts_with_any_case(text, "win") ? 0 : horses_in(text, horses);
}

bool take_lane_pair(const char **text, LanePair *pair) {
    static const char between[] = " \t\r\n,;{}'\"";
    const char *start = *text + strspn(*text, between), *sign = strpbrk(start, ":=");
    if (!sign) sign = strstr(start, "- ");
    char name[32];
    if (!sign || sign - start >= (int)sizeof name) return false;
    snprintf(name, sizeof name, "%.*s", (int)(sign - start), start);
    pair->count = strpbrk(name, ",;") ? 0 : horses_named(name, pair->horses);
    const char *length = sign + 1 + strspn(sign + 1, " \t");
    pair->length = (Span){length, strspn(length, "0123456789.")};
    if (pair->count == 0 || !is_digit(*length)) return false;

    const char *rest = length + pair->length.length;
    rest += strspn(rest, " ");
    const Span unit = {rest, strcspn(rest, between)};
    pair->says_holes = span_is_one_of(unit, "hole holes");
    pair->says_steps = span_is_one_of(unit, "step steps");
    if (pair->says_holes || pair->says_steps) rest += unit.length;
    *text = rest + strspn(rest, between);
    return true;
}

bool is_lane_pairs(const char *text) {
    for (LanePair pair; take_lane_pair(&text, &pair);)
        if (!*text) return true;
    return false;
}

bool row_lane_pairs(const Record *row, Buffer *text) {
    for (size_t i = 0; i < row->used; i++) buffer_printf(text, " %s", record_text(row, i));
    return is_lane_pairs(buffer_text(text));
}

static bool is_lane_number(const char *text) {
    text += strspn(text, "[({ +-");
    return is_digit(*text) && text[strspn(text, "0123456789.])} ")] == '\0' && !strchr(text, ' ');
}

/* A board or an attempt at one: three numbers and hardly a letter, or two and nothing else. */
static bool is_list(const char *text) {
    int numbers = 0, letters = 0;
    for (const char *c = text; *c; c++) {
        numbers += is_digit(*c) && !is_digit(c[1]);
        letters += is_letter(*c);
    }
    if (numbers == 2) return text[strspn(text, "0123456789 []")] == '\0';
    const bool date = numbers == 3 && strpbrk(text + 1, "-/.:");
    return numbers >= 3 && !date && (letters < numbers || strchr(text, '_'));
}

/* Passes over a name before a list: "Grandpa 3 6 8 ...", "Board 1: 3 6 8 ...". */
static const char *after_name(const char *text) {
    if (strrchr(text, ':')) text = strrchr(text, ':') + 1;
    while (strcspn(text, " ") < strcspn(text, "0123456789[(_")) text += strcspn(text, " ") + 1;
    return text;
}

const char *row_label(const Record *row) {
    for (size_t i = 0; i < row->used; i++) {
        const char *text = after_name(record_text(row, i));
        if (starts_with_any_case(text, "board_") && is_digit(text[6]) && strchr(text + 6, '_'))
            return text;
    }
    return NULL;
}

const char *row_list(const Record *row, size_t column) {
    const char *text = after_name(record_text(row, column));
    return is_list(text) && !starts_with_any_case(text, "board_") ? text : NULL;
}

const char *row_lane(const Record *row, size_t column) {
    const char *text = record_text(row, column), *colon = strstr(text, ": ");
    return colon && column == 0 ? colon + strspn(colon, ": ") : text;
}

Span row_words(const Record *row, size_t column) {
    const char *text = record_text(row, column), *board = after_name(text);
    const bool has_board =
        row_list(row, column) || board == row_label(row) || is_lane_number(row_lane(row, column));
    Span words = {text, has_board ? (size_t)(board - text) : strlen(text)};
    while (words.length > 0 && strchr(": ", text[words.length - 1])) words.length--;
    return span_is_one_of(words, "holes steps") ? span_of("") : words;
}

CellRun row_numbers(const Record *row, size_t from) {
    size_t end = row->used;
    while (from < end && !is_lane_number(row_lane(row, from))) from++;
    while (end > from && !is_lane_number(row_lane(row, end - 1))) end--;
    return (CellRun){from, end > from ? end - from : 0};
}

static const char name_headings[] =
    "name board board_name label horse horses lane lanes id total roll";

/* The numbers of a row, from its list or else its cells. */
typedef struct {
    int count;
    long first, last;
    bool by_ones; /* they count up or down by ones, as the horses do */
    bool listed;
} Numbers;

static void count_number(Numbers *numbers, long number) {
    if (numbers->count == 0) numbers->first = number;
    else
        numbers->by_ones &=
            labs(number - numbers->last) == 1 && labs(number - numbers->first) == numbers->count;
    numbers->last = number;
    numbers->count++;
}

static Numbers numbers_of(const Record *row) {
    Numbers numbers = {.by_ones = true};
    const char *list = NULL;
    for (size_t column = 0; !list && column < row->used; column++) list = row_list(row, column);
    numbers.listed = list != NULL;
    for (long number = 0; list && next_number(&list, &number);) count_number(&numbers, number);
    const CellRun run = numbers.listed ? (CellRun){0} : row_numbers(row, 0);
    for (size_t i = 0; i < run.count; i++)
        count_number(&numbers, strtol(row_lane(row, run.first + i), NULL, 10));
    return numbers;
}

/* A row of numbers is a board, or else the horses. `next` may be NULL. */
static RowKind judge_numbers(const Record *row, const Record *next) {
    const Numbers own = numbers_of(row), below = next ? numbers_of(next) : (Numbers){0};
    if (own.count < 2 || !own.by_ones) return ROW_DATA;
    const bool bare_corner = next && !*record_text(row, 0) && *record_text(next, 0);
    if (next && !own.listed && (bare_corner || heading_is(record_text(row, 0), name_headings)))
        return ROW_HEADER;

    /* 2 to 7 is a likely board too, and the rows below read the same either way. */
    const bool all_horses = own.first == 2 && own.last == 12 && (next || !own.listed);
    const bool falls = next && own.first > own.last,
               next_falls = below.first > below.last && own.first > 2;
    if (!all_horses && !falls && !next_falls) return ROW_DATA;
    return own.listed ? ROW_HEADER : ROW_DATA_OR_HEADER;
}

/* Whether a row has names that only a header would have. */
static bool is_header(const Records *top, size_t index) {
    if (index >= top->count || row_label(&top->at[index])) return false;
    const Record *row = &top->at[index];
    int lanes_in_words = 0, horses[2];
    for (size_t i = 0; i < row->used; i++)
        lanes_in_words += !is_lane_number(record_text(row, i)) && !row_list(row, i) &&
                          horses_named(record_text(row, i), horses) > 0;
    if (lanes_in_words >= 2) return true;
    if (numbers_of(row).count > 0)
        return judge_numbers(row, index + 1 < top->count ? row + 1 : NULL) == ROW_HEADER;
    return heading_column(row, name_headings) != NO_COLUMN ||
           heading_column(row, LIST_HEADINGS) != NO_COLUMN;
}

/* So many numbers with words among them are a mistyped board, and no title. */
static bool has_many_numbers(const char *text) {
    int count = 0;
    for (Span rest = span_of(text), word; span_next(&rest, " ", &word);)
        count += strspn(word.start, "0123456789") >= word.length;
    return count >= 5;
}

bool has_lane_pairs(const Records *top, size_t row) {
    AUTO(buffer_free) Buffer text = {0};
    return row < top->count && row_lane_pairs(&top->at[row], &text);
}

RowKind board_row_judge(const DataFile *file, size_t row) {
    const Records *top = &file->top;
    const Record *record = &top->at[row];
    const bool last = row + 1 == top->count, header_follows = is_header(top, row + 1);
    const Numbers numbers = numbers_of(record);
    if (row_label(record)) return ROW_DATA;
    /* A lone 12:30 above other rows is a title. */
    if (has_lane_pairs(top, row) &&
        (has_lane_pairs(top, row + 1) || has_lane_pairs(top, top->count - 1)))
        return ROW_DATA;
    const char *corner = record_text(record, 0);
    const bool names_unit = has_word(corner, "holes steps") && !strpbrk(corner, "0123456789");
    if (names_unit && has_lane_pairs(top, row + 1)) return ROW_HEADER;
    if (is_header(top, row)) return header_follows && numbers.count == 0 ? ROW_TITLE : ROW_HEADER;
    if (numbers.listed || has_many_numbers(record_text(record, 0))) return ROW_DATA;
    if (record->filled == 1 || (header_follows && numbers.count < 2)) return ROW_TITLE;
    if (numbers.count > 0) return judge_numbers(record, last ? NULL : record + 1);
    const bool data_follows = !last && (row_label(record + 1) || numbers_of(record + 1).count > 0);
    return data_follows ? ROW_HEADER : ROW_TITLE;
}
