/* The columns of a file of boards, and the board on one of its rows. */
#include "ludex/horse/board_file.h"

#include <stdlib.h>

static const Option *const rule_options[] = {RULE_OPTIONS};

static const FileKind board_files = {
    .headings = {[COLUMN_SCRATCHES] = "scratches #scratches number_of_scratches",
                 [COLUMN_SCRATCH_BY] = "scratch_by scratched_by",
                 [COLUMN_DICE] = "dice",
                 [COLUMN_NAME] = "name board",
                 [COLUMN_ID] = "id n no # number",
                 [COLUMN_HORSE] = "horse total lane roll sum",
                 [COLUMN_LENGTH] = "steps holes length steps_to_win",
                 [COLUMN_STEPS] = "steps",
                 [COLUMN_HOLES] = "holes"},
    .judge = board_row_judge,
    .comments = COMMENTS_ALL,
    .takes_brackets = true,
};

/* With a `stem`, such as the "Track " of "Track 7", the lanes are the columns that start so. */
static void find_lanes(BoardFile *self, const Span *stem) {
    enum { HALF_A_BOARD = 6 };
    const Record *header = self->file.header;
    self->lanes = 0;
    for (int horse = 0; horse <= LAST_HORSE; horse++) self->lane[horse] = NO_COLUMN;
    for (size_t column = 0; column < header->used; column++) {
        const char *text = record_text(header, column);
        if (stem &&
            (strncmp(text, stem->start, stem->length) != 0 || !is_digit(text[stem->length])))
            continue;
        int horses[2];
        const int count = stem ? horses_in(text, horses) : horses_named(text, horses);
        if (count == 0 || self->lane[horses[0]] != NO_COLUMN) continue;
        for (int i = 0; i < count; i++) self->lane[horses[i]] = column;
        self->lanes++;
    }
    if (self->lanes < (stem ? HALF_A_BOARD : 2)) self->lanes = 0;
}

/* "Scratched" may be a count or a list of horses, and would change every chance. */
static void tell_of_unread_rules(const DataFile *file) {
    for (size_t column = 0; column < file->header->used; column++) {
        const char *name = record_text(file->header, column);
        bool unread = has_word(name, "scratch scratches scratched scratching");
        for (size_t i = 0; i < COUNT_OF(rule_options); i++) unread &= file->column[i] != column;
        if (unread)
            context_note(file->reader.context,
                         "%s: the column \"%.40s\" is not read; those that give rules are "
                         "scratches, scratch_by and dice",
                         file->reader.name, name);
    }
}

bool board_file_start(BoardFile *self, Error *error) {
    DataFile *file = &self->file;
    if (!data_start(file, &board_files, error) || !heading_find(file, error)) return false;
    const Record *header = file->header;
    if (!header) return true;
    find_lanes(self, NULL);
    for (size_t i = 0; self->lanes == 0 && i < header->used && i < LAST_HORSE; i++) {
        const char *name = record_text(header, i);
        if (!has_word(name, "win wins p odds chance"))
            find_lanes(self, &(Span){name, strcspn(name, "0123456789")});
    }
    for (const Record *title = file->top.at; title < header; title++)
        self->under_holes |= heading_column(title, "holes") != NO_COLUMN;
    tell_of_unread_rules(file);

    const char *list = row_list(header, header->used - 1);
    if (!list || strtol(list, NULL, 10) <= 2) return true; /* lists run from horse 2 anyway */
    return FAIL_ON_LINE(error, &file->reader.input, header->line,
                        "this row seems to name the horses, all in one cell; add --delimiter "
                        "space, or --no-header if it is a board");
}

static const char *column_name(const BoardFile *self, size_t column) {
    return self->file.header ? record_text(self->file.header, column) : "";
}

bool cell_counts_holes(const BoardFile *self, const Record *row, size_t column) {
    if (option_given(self->file.reader.arguments, &holes_option)) return true;
    if (has_word(column_name(self, column), "step steps")) return false;
    if (self->under_holes || has_word(column_name(self, column), "hole holes")) return true;
    const char *name = record_text(row, 0);
    return span_is((Span){name, strcspn(name, ": ")}, "holes");
}

bool board_row_rules(const BoardFile *self, const Record *row, Entry *entry, Error *error) {
    const Arguments *flags = self->file.reader.arguments;
    AUTO(arguments_free) Arguments rules = {0};
    for (size_t i = 0; i < flags->setting_count; i++)
        if (!arguments_set(&rules, flags->settings[i].option, span_of(flags->settings[i].text),
                           error))
            return false;
    for (int i = 0; i < (int)COUNT_OF(rule_options); i++) {
        const Span value = data_cell(&self->file, row, i);
        if (value.length == 0 || option_given(flags, rule_options[i])) continue;
        if (!arguments_set(&rules, rule_options[i], value, error)) return false;
    }
    const char *label = row_label(row);
    return label ? entry_parse(&rules, label, entry, error)
                 : rules_parse(&rules, &entry->rules, error);
}

/* The ways in which one row has given its board so far. */
typedef struct {
    const BoardFile *boards;
    const Record *row;
    Entry *entry;
    const char *label; /* or NULL */
    bool found;
} Reading;

/* Reads lanes that start in this column, and checks them against any that the row gave before. */
static bool read_lanes(Reading *reading, size_t column, const char *text, Error *error) {
    const Dice *dice = &reading->entry->rules.dice;
    /* Beside a label, a header that says steps is believed over --holes. */
    const bool says_steps =
        reading->label && has_word(column_name(reading->boards, column), "step steps");
    const bool holes = !says_steps && cell_counts_holes(reading->boards, reading->row, column);
    Board board, *known = &reading->entry->board;
    if (!board_parse(dice, holes, text, &board, error)) return false;
    if (reading->found &&
        memcmp(board.steps, known->steps, (size_t)dice->horses * sizeof(int)) != 0) {
        if (!reading->label)
            return FAIL(error, "this row has 2 boards; give each a row of its own");
        return FAIL(error, "the label %.80s and the lanes %.80s disagree; mend one, or remove it",
                    reading->label, text);
    }
    *known = board;
    reading->found = true;
    return true;
}

/* The column of each lane in turn. Half a board, from either end, stands for the other too. */
static bool order_lanes(const size_t *lane, const Dice *dice, size_t order[LAST_HORSE], int *count,
                        Error *error) {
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
    if (row_numbers(reading->row, reading->boards->file.header->used).count > 1)
        return FAIL(error, "this row has more lanes than the header names");
    size_t order[LAST_HORSE];
    int count = 0;
    if (!order_lanes(reading->boards->lane, &reading->entry->rules.dice, order, &count, error))
        return false;
    AUTO(buffer_free) Buffer text = {0};
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "%s%s", i ? "," : "", record_text(reading->row, order[i]));
    if (!buffer_check(&text, error)) return false;
    const bool blank = strspn(buffer_text(&text), ",") == text.length;
    return blank || read_lanes(reading, order[0], buffer_text(&text), error);
}

static bool read_numbers(Reading *reading, Error *error) {
    const bool has_ids = reading->boards->file.column[COLUMN_ID] == 0;
    const CellRun run = row_numbers(reading->row, has_ids ? 1 : 0);
    if (run.count == 0) return true;
    AUTO(buffer_free) Buffer text = {0};
    for (size_t i = 0; i < run.count; i++)
        buffer_printf(&text, "%s%s", i ? "," : "", row_lane(reading->row, run.first + i));
    if (!buffer_check(&text, error)) return false;
    /* Numbers beside a board may be its ratings. They are checked only if they look like lanes. */
    const Dice *dice = &reading->entry->rules.dice;
    const bool fits = (int)run.count == dice->horses || (int)run.count == dice_pairs(dice);
    const bool repeat_label =
        fits && reading->label && !reading->boards->file.header && !strchr(buffer_text(&text), '.');
    if (reading->found && !repeat_label) return true;
    return read_lanes(reading, run.first, buffer_text(&text), error);
}

static bool read_lists(Reading *reading, bool only_headed, Error *error) {
    for (size_t column = 0; column < reading->row->used; column++) {
        if (only_headed && !heading_is(column_name(reading->boards, column), LIST_HEADINGS))
            continue;
        const char *list = row_list(reading->row, column);
        if (list && !read_lanes(reading, column, list, error)) return false;
    }
    return true;
}

/* Under a header, only the first column may be a name without being headed so. */
static Span row_name(const DataFile *file, const Record *row) {
    const size_t headed = file->column[COLUMN_NAME];
    if (headed != NO_COLUMN && !heading_is(record_text(file->header, headed), LIST_HEADINGS))
        return record_field(row, headed).text;
    if (headed != NO_COLUMN) return row_words(row, headed);
    for (size_t i = 0; i < COUNT_OF(rule_options); i++)
        if (file->column[i] == 0) return span_of("");
    Span name = span_of("");
    for (size_t column = 0; name.length == 0 && column < (file->header ? 1 : row->used); column++)
        name = row_words(row, column);
    return name;
}

bool board_row_parse(const BoardFile *self, const Record *row, Entry *entry, Error *error) {
    const char *label = row_label(row);
    Reading reading = {self, row, entry, label, .found = label != NULL};
    if (!board_row_rules(self, row, entry, error)) return false;
    entry->name = row_name(&self->file, row);
    if (self->lanes > 0 && !read_named_lanes(&reading, error)) return false;
    if (self->file.header && !read_lists(&reading, true, error)) return false;
    /* Cells that the header does not name are tried only if those that it names have no board. */
    if (reading.found && self->file.header) return true;
    if (!read_lists(&reading, false, error) || !read_numbers(&reading, error)) return false;
    return reading.found ||
           FAIL(error, "there is no board in this row; start it with # to pass over it");
}
