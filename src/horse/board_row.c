#include "ludex/horse/board_row.h"

#include "ludex/base/number_parse.h"

#include <stdlib.h>

static const Option *const rule_options[RULE_COLUMNS] = {RULE_OPTIONS};
static const char *const rule_headings[RULE_COLUMNS] = {"scratches", "scratch_by scratched_by",
                                                        "dice"};

static const char number_headings[] = "id n no # number";
static const char name_headings[] = "name board label horse horses lane lanes id total roll";
static const char list_headings[] = "board lanes steps holes";

static bool is_numeral(const char *text) {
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

const char *board_row_label(const Record *row) {
    for (size_t i = 0; i < row->used; i++) {
        const char *text = after_name(record_text(row, i));
        if (starts_with_any_case(text, "board_") && is_digit(text[6]) && strchr(text + 6, '_'))
            return text;
    }
    return NULL;
}

/* NULL if the cell holds no list. */
static const char *list_in(const Record *row, size_t column) {
    const char *text = after_name(record_text(row, column));
    return is_list(text) && !starts_with_any_case(text, "board_") ? text : NULL;
}

static bool has_word(const char *text, const char *word) {
    while (*text && !starts_with_any_case(text, word)) text++;
    return *text != '\0';
}

int horses_named(const char *text, int horses[2]) {
    static const char *const starts[] = {"step", "lane", "horse", "hole"};
    int64_t number = 0;
    if (whole_parse(text, strlen(text), &number)) { /* a spreadsheet may have saved it as 7.0 */
        horses[0] = (int)number;
        return number >= 1 && number <= LAST_HORSE;
    }
    bool is_lane = is_digit(*text);
    for (size_t i = 0; i < COUNT_OF(starts); i++) is_lane |= starts_with_any_case(text, starts[i]);
    int count = 0;
    for (const char *at = text; is_lane && (at = strpbrk(at, "0123456789"));) {
        char *end = NULL;
        const long horse = strtol(at, &end, 10);
        if (count == 2 || horse < 1 || horse > LAST_HORSE) return 0;
        horses[count++] = (int)horse;
        at = end;
    }
    return count;
}

BoardColumns board_columns_of(const Record *header) {
    BoardColumns columns = {.header = header,
                            .horse = heading_column(header, "horse total lane roll sum"),
                            .length = heading_column(header, "steps holes length steps_to_win")};
    for (size_t i = 0; i < RULE_COLUMNS; i++)
        columns.rule[i] = heading_column(header, rule_headings[i]);
    for (int horse = 0; horse <= LAST_HORSE; horse++) columns.lane[horse] = NO_COLUMN;
    for (size_t column = 0; header && column < header->used; column++) {
        int horses[2];
        const int count = horses_named(record_text(header, column), horses);
        const bool fresh = count > 0 && columns.lane[horses[0]] == NO_COLUMN;
        for (int i = 0; fresh && i < count; i++) columns.lane[horses[i]] = column;
        columns.lanes += fresh;
    }
    if (columns.lanes < 2) columns.lanes = 0;
    return columns;
}

bool column_counts_holes(const BoardColumns *columns, size_t column, const Arguments *flags) {
    return option_given(flags, &holes_option) ||
           (columns->header && has_word(record_text(columns->header, column), "hole"));
}

/* The cells from a row's first number to its last. */
typedef struct {
    size_t first, count;
} Run;

static Run numbers_in(const Record *row, size_t first) {
    size_t end = row->used;
    while (first < end && !is_numeral(record_text(row, first))) first++;
    while (end > first && !is_numeral(record_text(row, end - 1))) end--;
    return (Run){first, end > first ? end - first : 0};
}

static long number_at(const Record *row, size_t column) {
    return strtol(record_text(row, column), NULL, 10);
}

static bool has_whole_board(const Record *row) {
    bool found = board_row_label(row) != NULL;
    for (size_t i = 0; i < row->used; i++) found |= list_in(row, i) != NULL;
    return found;
}

/* Whether a row has a name that only a header would have. */
static bool names_columns(const Record *row) {
    if (has_whole_board(row)) return false;
    int lanes_in_words = 0, horses[2];
    for (size_t i = 0; i < row->used; i++)
        lanes_in_words +=
            !is_numeral(record_text(row, i)) && horses_named(record_text(row, i), horses) > 0;
    if (lanes_in_words >= 2) return true;
    const bool named = heading_column(row, name_headings) != NO_COLUMN ||
                       heading_column(row, list_headings) != NO_COLUMN;
    return named && numbers_in(row, 0).count == 0;
}

/* A row of numbers may be the horses, if they count up or down by ones. */
static RowKind judge_numbers(const Record *row, Run run, const Record *next) {
    const long first = number_at(row, run.first), last = number_at(row, run.first + run.count - 1);
    const long step = first < last ? 1 : -1;
    for (size_t i = 0; i < run.count; i++)
        if (number_at(row, run.first + i) != first + step * (long)i) return ROW_DATA;
    if (run.count < 2) return ROW_DATA;
    const bool bare_corner = next && !*record_text(row, 0) && *record_text(next, 0);
    if (next && (bare_corner || heading_is(record_text(row, 0), name_headings))) return ROW_HEADER;

    /* Up to the middle lane they are a likely board too, and read the same either way. */
    const Run below = next ? numbers_in(next, run.first) : (Run){0};
    const bool next_falls = below.count > 1 && number_at(next, below.first) >
                                                   number_at(next, below.first + below.count - 1);
    const bool all_horses = first == 2 && last == 12;
    return all_horses || (next && step < 0) || next_falls ? ROW_DATA_OR_HEADER : ROW_DATA;
}

RowKind board_row_judge(DataFile *file, size_t index) {
    const Record *row = &file->top.at[index], *next = index + 1 < file->top.count ? row + 1 : NULL;
    if (has_whole_board(row)) return ROW_DATA;
    const Run run = numbers_in(row, 0);
    const bool header_follows = next && names_columns(next);
    if (names_columns(row)) return header_follows ? ROW_TITLE : ROW_HEADER;
    if (row->filled == 1 || (header_follows && run.count < 2)) return ROW_TITLE;
    if (run.count > 0) return judge_numbers(row, run, next);
    const bool data_follows =
        next && !header_follows && (has_whole_board(next) || numbers_in(next, 0).count > 0);
    if (!data_follows) return ROW_TITLE;
    return judge_numbers(next, numbers_in(next, 0),
                         next + 1 < file->top.at + file->top.count ? next + 1 : NULL) == ROW_HEADER
               ? ROW_TITLE
               : ROW_HEADER;
}

bool board_row_rules(const BoardColumns *columns, const Record *row, const Arguments *flags,
                     Entry *entry, Error *error) {
    Arguments rules = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < flags->setting_count; i++)
        ok = arguments_set(&rules, flags->settings[i].option, span_of(flags->settings[i].text),
                           error);
    for (size_t i = 0; ok && i < RULE_COLUMNS; i++) {
        const Span value = record_field(row, columns->rule[i]).text;
        if (value.length > 0 && !option_given(flags, rule_options[i]))
            ok = arguments_set(&rules, rule_options[i], value, error);
    }
    const char *label = board_row_label(row);
    ok = ok && (label ? entry_parse(&rules, label, entry, error)
                      : rules_parse(&rules, &entry->rules, error));
    arguments_free(&rules);
    return ok;
}

/* The ways in which one row has given its board so far. */
typedef struct {
    const BoardColumns *columns;
    const Record *row;
    const Arguments *flags;
    Entry *entry;
    bool labelled, found;
} Reading;

static bool read_again(Reading *reading, size_t column, const char *text, Error *error) {
    const Dice *dice = &reading->entry->rules.dice;
    /* Beside a label, a header that says steps is believed over --holes. */
    const Record *header = reading->columns->header;
    const bool says_steps =
        reading->labelled && header && has_word(record_text(header, column), "step");
    const bool holes = !says_steps && column_counts_holes(reading->columns, column, reading->flags);
    Board board;
    if (!board_parse(dice, holes, text, &board, error)) return false;
    if (reading->found &&
        memcmp(board.steps, reading->entry->board.steps, (size_t)dice->horses * sizeof(int)) != 0)
        return reading->labelled
                   ? FAIL(error,
                          "the label %.80s and the lanes %.80s disagree; mend one, or remove it",
                          board_row_label(reading->row), text)
                   : FAIL(error, "this row has 2 boards; give each a row of its own");
    reading->entry->board = board;
    reading->found = true;
    return true;
}

/* The column of each lane in turn. Half a board, from either end, stands for its mirror image too.
 */
static bool order_lanes(const BoardColumns *columns, const Dice *dice, size_t order[LAST_HORSE],
                        int *count, Error *error) {
    const size_t *lane = columns->lane;
    const bool by_place = dice->count > 1 && lane[1] != NO_COLUMN; /* lane 1 is no horse's */
    *count = 0;
    for (int horse = 1; horse <= LAST_HORSE; horse++) {
        if (lane[horse] == NO_COLUMN) continue;
        order[(*count)++] = lane[horse];
        if (!by_place && (horse < dice->count || horse >= dice->count + dice->horses))
            return FAIL(
                error,
                "the header has a lane %d, and %dd%d has no such total; name the dice with --dice",
                horse, dice->count, dice->sides);
    }
    if (by_place) return true;
    const bool half = *count == dice_pairs(dice);
    for (*count = 0; *count < (half ? dice_pairs(dice) : dice->horses); ++*count) {
        const size_t own = lane[dice->count + *count],
                     twin = lane[dice->count + lane_twin(dice, *count)];
        order[*count] = own == NO_COLUMN && half ? twin : own;
        if (order[*count] == NO_COLUMN)
            return FAIL(error, "the header has no lane %d", dice->count + *count);
    }
    return true;
}

static bool read_named_lanes(Reading *reading, Error *error) {
    size_t order[LAST_HORSE];
    int count = 0;
    if (!order_lanes(reading->columns, &reading->entry->rules.dice, order, &count, error))
        return false;
    Buffer text = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "%s%s", i ? "," : "", record_text(reading->row, order[i]));
    const bool blank = strspn(buffer_text(&text), ",") == text.length;
    const bool ok = buffer_check(&text, error) &&
                    (blank || read_again(reading, order[0], buffer_text(&text), error));
    buffer_free(&text);
    return ok;
}

static bool read_numbers(Reading *reading, Error *error) {
    const Record *header = reading->columns->header;
    const Run run =
        numbers_in(reading->row, header && heading_is(record_text(header, 0), number_headings));
    Buffer text = {0};
    for (size_t i = 0; i < run.count; i++)
        buffer_printf(&text, "%s%s", i ? "," : "", record_text(reading->row, run.first + i));
    const Dice *dice = &reading->entry->rules.dice;
    const bool fits = (int)run.count == dice->horses || (int)run.count == dice_pairs(dice);
    const bool wanted =
        reading->found ? fits && !header && reading->labelled && !strchr(buffer_text(&text), '.')
                       : run.count > 0;
    const bool ok = buffer_check(&text, error) &&
                    (!wanted || read_again(reading, run.first, buffer_text(&text), error));
    buffer_free(&text);
    return ok;
}

static bool read_lists(Reading *reading, bool headed_as_lists, Error *error) {
    const Record *header = reading->columns->header;
    for (size_t column = 0; column < reading->row->used; column++) {
        const char *list = list_in(reading->row, column);
        if (!list || (headed_as_lists &&
                      !(header && heading_is(record_text(header, column), list_headings))))
            continue;
        if (!read_again(reading, column, list, error)) return false;
    }
    return true;
}

bool board_row_parse(const BoardColumns *columns, const Record *row, const Arguments *flags,
                     Entry *entry, Error *error) {
    const bool labelled = board_row_label(row) != NULL;
    Reading reading = {columns, row, flags, entry, labelled, .found = labelled};
    if (!board_row_rules(columns, row, flags, entry, error) ||
        (columns->lanes > 0 && !read_named_lanes(&reading, error)) ||
        !read_lists(&reading, true, error))
        return false;
    /* Cells that the header does not name are tried only if those that it names have no board. */
    if (reading.found && columns->header) return true;
    return read_lists(&reading, false, error) && read_numbers(&reading, error) &&
           (reading.found ||
            FAIL(error, "there is no board in this row; start it with # to pass over it"));
}
