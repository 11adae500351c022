#include "ludex/horse/board_row.h"

#include "ludex/horse/board_cells.h"

#include <stdlib.h>

static const Option *const rule_options[RULE_COLUMNS] = {RULE_OPTIONS};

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
    const char *label = row_label(row);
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
    const bool says_steps = reading->labelled && column_says_steps(reading->columns, column);
    const bool holes =
        !says_steps && cell_counts_holes(reading->columns, reading->row, column, reading->flags);
    Board board;
    if (!board_parse(dice, holes, text, &board, error)) return false;
    if (reading->found &&
        memcmp(board.steps, reading->entry->board.steps, (size_t)dice->horses * sizeof(int)) != 0)
        return reading->labelled
                   ? FAIL(error,
                          "the label %.80s and the lanes %.80s disagree; mend one, or remove it",
                          row_label(reading->row), text)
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
    if (row_numbers(reading->row, reading->columns->header->used).count > 1)
        return FAIL(error, "this row has more lanes than the header names");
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
    const CellRun run = row_numbers(reading->row, reading->columns->has_ids);
    Buffer text = {0};
    for (size_t i = 0; i < run.count; i++)
        buffer_printf(&text, "%s%s", i ? "," : "", row_lane(reading->row, run.first + i));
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
    for (size_t column = 0; column < reading->row->used; column++) {
        const char *list = row_list(reading->row, column);
        if (!list || (headed_as_lists && !column_is_of_lists(reading->columns, column))) continue;
        if (!read_again(reading, column, list, error)) return false;
    }
    return true;
}

bool board_row_parse(const BoardColumns *columns, const Record *row, const Arguments *flags,
                     Entry *entry, Error *error) {
    const bool labelled = row_label(row) != NULL;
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
