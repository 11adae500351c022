#include "ludex/horse/board_header.h"

#include "ludex/horse/board_cells.h"
#include "ludex/horse/entry.h"

#include <stdlib.h>

static const char *const rule_headings[RULE_COLUMNS] = {"scratches #scratches number_of_scratches",
                                                        "scratch_by scratched_by", "dice"};
static const char name_headings[] =
    "name board board_name label horse horses lane lanes id total roll";
static const char list_headings[] = "board lanes steps holes";

/* With a `stem`, such as the "Track " of "Track 7", the lanes are the columns that start so. */
static void find_lanes(BoardColumns *columns, const Span *stem) {
    columns->lanes = 0;
    for (int horse = 0; horse <= LAST_HORSE; horse++) columns->lane[horse] = NO_COLUMN;
    for (size_t column = 0; columns->header && column < columns->header->used; column++) {
        const char *text = record_text(columns->header, column);
        int horses[2];
        const bool has_stem =
            stem && strncmp(text, stem->start, stem->length) == 0 && is_digit(text[stem->length]);
        const int count = has_stem ? horses_in(text, horses)
                          : stem   ? 0
                                   : horses_named(text, horses);
        if (count == 0 || columns->lane[horses[0]] != NO_COLUMN) continue;
        for (int i = 0; i < count; i++) columns->lane[horses[i]] = column;
        columns->lanes++;
    }
    enum { HALF_A_BOARD = 6 };
    if (columns->lanes < (stem ? HALF_A_BOARD : 2)) columns->lanes = 0;
}

/* "Scratched" may be a count or a list of horses, and would change every chance. */
static void tell_of_unread_rules(const Reader *reader, const BoardColumns *columns) {
    for (size_t column = 0; column < columns->header->used; column++) {
        const char *name = record_text(columns->header, column);
        bool unread = has_word(name, "scratch scratches scratched scratching");
        for (size_t i = 0; i < RULE_COLUMNS; i++) unread &= columns->rule[i] != column;
        if (unread)
            context_note(reader->context,
                         "%s: the column \"%.40s\" is not read; those that give rules are "
                         "scratches, scratch_by and dice",
                         reader->name, name);
    }
}

bool board_columns_of(const DataFile *file, BoardColumns *columns, Error *error) {
    const Record *header = file->header;
    *columns = (BoardColumns){.header = header,
                              .horse = heading_column(header, "horse total lane roll sum"),
                              .length = heading_column(header, "steps holes length steps_to_win"),
                              .has_ids = heading_column(header, "id n no # number") == 0};
    for (size_t i = 0; i < RULE_COLUMNS; i++)
        columns->rule[i] = heading_column(header, rule_headings[i]);
    find_lanes(columns, NULL);
    if (!header) return true;
    for (size_t column = 0; columns->lanes == 0 && column < header->used && column < LAST_HORSE;
         column++) {
        const char *name = record_text(header, column);
        if (!has_word(name, "win wins p odds chance"))
            find_lanes(columns, &(Span){name, strcspn(name, "0123456789")});
    }
    for (const Record *title = file->top.at; title < header; title++)
        columns->under_holes |= heading_column(title, "holes") != NO_COLUMN;
    tell_of_unread_rules(&file->reader, columns);

    const char *list = row_list(header, header->used - 1);
    if (!list || strtol(list, NULL, 10) <= 2) return true; /* lists run from horse 2 anyway */
    error_set(error, "this row seems to name the horses, all in one cell; add --delimiter space, "
                     "or --no-header if it is a board");
    return reader_fail_at(&file->reader, header->line, error);
}

bool column_is_of_lists(const BoardColumns *columns, size_t column) {
    return columns->header && heading_is(record_text(columns->header, column), list_headings);
}

bool column_says_steps(const BoardColumns *columns, size_t column) {
    return columns->header && has_word(record_text(columns->header, column), "step steps");
}

bool cell_counts_holes(const BoardColumns *columns, const Record *row, size_t column,
                       const Arguments *flags) {
    if (option_given(flags, &holes_option)) return true;
    if (column_says_steps(columns, column)) return false;
    const char *name = record_text(row, 0);
    return columns->under_holes || span_is((Span){name, strcspn(name, ": ")}, "holes") ||
           (columns->header && has_word(record_text(columns->header, column), "hole holes"));
}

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
           heading_column(row, list_headings) != NO_COLUMN;
}

/* So many numbers with words among them are a mistyped board, and no title. */
static bool has_many_numbers(const char *text) {
    int count = 0;
    for (Span rest = span_of(text), word; span_next(&rest, " ", &word);)
        count += strspn(word.start, "0123456789") >= word.length;
    return count >= 5;
}

static bool has_lane_pairs(const Records *top, size_t row) {
    AUTO(buffer_free) Buffer text = {0};
    return row < top->count && row_lane_pairs(&top->at[row], &text);
}

RowKind board_row_judge(DataFile *file, size_t row) {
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
