/* The boards that a command's words give. Those that come a lane at a time are gathered here. */
#include "ludex/base/memory.h"
#include "ludex/horse/board_file.h"

/* In a file of two columns, this takes the one beside the horses for their lengths. */
static bool has_a_lane_a_row(BoardFile *self) {
    DataFile *file = &self->file;
    const size_t horse = file->column[COLUMN_HORSE];
    size_t *length = &file->column[COLUMN_LENGTH];
    if (horse == NO_COLUMN || self->lanes > 0 || file->first == file->top.count) return false;
    if (*length == NO_COLUMN && file->header->used == 2) *length = 1 - horse;
    const Record *first = &file->top.at[file->first];
    int horses[2];
    const bool names_horse = horses_named(record_text(first, horse), horses) > 0;
    if (*length == NO_COLUMN) return names_horse && horse == 0 && !row_label(first);
    if (strpbrk(record_text(first, *length), " [_")) return false; /* a list */
    /* The last row counts too, in case the first has a slip. */
    return names_horse || horses_named(record_text(records_last(&file->top), horse), horses) > 0;
}

static Gathered *board_of_row(BoardFile *self, const Record *row, Error *error) {
    const char *label = row_label(row);
    AUTO(buffer_free) Buffer key = {0};
    buffer_add_text(&key, label ? label : "");
    for (int i = COLUMN_SCRATCHES; i < COLUMN_NAME; i++)
        buffer_printf(&key, "\n%s\n", data_cell(&self->file, row, i).start);
    const size_t name_at = key.length;
    const Span name = data_cell(&self->file, row, COLUMN_NAME);
    if (name.start != label) buffer_add(&key, name.start, name.length);
    if (!buffer_check(&key, error)) return NULL;
    const int known = self->keys.count;
    const int number = lexicon_add(&self->keys, buffer_span(&key), error);
    if (number < 0) return NULL;
    if (!grow(&self->boards, &self->capacity, (size_t)number + 1, sizeof(Gathered), error))
        return NULL;
    Gathered *board = &self->boards[number];
    if (number < known) return board;
    *board = (Gathered){.labelled = label != NULL, .line = row->line, .name_at = name_at};
    return board_row_rules(self, row, &board->entry, error) ? board : NULL;
}

static bool set_lane(Gathered *board, int horse, int steps, Error *error) {
    const Dice *dice = &board->entry.rules.dice;
    const int lane = horse - dice->count;
    if (lane < 0 || lane >= dice->horses)
        return FAIL(error, "%dd%d has no horse %d; name the dice with --dice", dice->count,
                    dice->sides, horse);
    int *known = &board->entry.board.steps[lane];
    if (board->labelled && *known != steps)
        return FAIL(error,
                    "the label and the lanes disagree: horse %d has %d steps, not %d; mend one, or "
                    "remove it",
                    horse, steps, *known);
    if (!board->labelled && board->lanes >> lane & 1)
        return FAIL(
            error,
            "horse %d has a lane already; to tell several boards apart, add a column headed board",
            horse);
    *known = steps;
    board->lanes |= UINT32_C(1) << lane;
    return true;
}

static bool read_length(const BoardFile *self, const Record *row, size_t column, int horse,
                        int *steps, Error *error) {
    const bool holes = cell_counts_holes(self, row, column);
    return lane_parse(horse, holes, record_field(row, column).text, steps, error);
}

static bool gather_lane(BoardFile *self, const Record *row, Error *error) {
    const size_t *column = self->file.column, length = column[COLUMN_LENGTH];
    if (length == NO_COLUMN)
        return FAIL(
            error,
            "the file has a lane on each row; head the column of their lengths steps or holes");
    const char *name = record_text(row, column[COLUMN_HORSE]);
    int horses[2], steps = 0;
    const int count = horses_named(name, horses);
    if (count == 0) return FAIL(error, "'%.80s' is not a horse's number", name);
    Gathered *board = board_of_row(self, row, error);
    if (!board || !read_length(self, row, length, horses[0], &steps, error)) return false;

    const size_t also = column[length == column[COLUMN_HOLES] ? COLUMN_STEPS : COLUMN_HOLES];
    int again = steps;
    if (*record_text(row, also) && !read_length(self, row, also, horses[0], &again, error))
        return false;
    if (again != steps)
        return FAIL(error,
                    "the steps and the holes disagree; a lane has one step more than it has holes");
    for (int i = 0; i < count; i++)
        if (!set_lane(board, horses[i], steps, error)) return false;
    return true;
}

/* Half a board, from either end, stands for its mirror image too. */
static bool finish_board(Gathered *board, Error *error) {
    const Dice *dice = &board->entry.rules.dice;
    const bool half = __builtin_popcount(board->lanes) == dice_pairs(dice);
    int *steps = board->entry.board.steps;
    for (int lane = 0; lane < dice->horses; lane++) {
        if (steps[lane] == 0 && half) steps[lane] = steps[lane_twin(dice, lane)];
        if (steps[lane] == 0)
            return FAIL(error, "this board has no lane for horse %d", dice->count + lane);
    }
    return true;
}

static bool gather_pairs(Gathered *board, bool holes, const char *text, Error *error) {
    for (LanePair pair; take_lane_pair(&text, &pair);) {
        const bool in_holes = pair.says_holes || (holes && !pair.says_steps);
        int steps = 0;
        if (!lane_parse(pair.horses[0], in_holes, pair.length, &steps, error)) return false;
        for (int i = 0; i < pair.count; i++)
            if (!set_lane(board, pair.horses[i], steps, error)) return false;
    }
    return true;
}

static bool gather_row_of_pairs(BoardFile *self, const Record *row, Error *error) {
    AUTO(buffer_free) Buffer text = {0};
    if (!row_lane_pairs(row, &text))
        return FAIL(error, "this row is not a horse and its steps, such as 2: 3, as the first is");
    Gathered *board = self->boards ? self->boards : board_of_row(self, row, error);
    return board && gather_pairs(board, cell_counts_holes(self, row, 0), buffer_text(&text), error);
}

static void board_file_close(BoardFile *self) {
    lexicon_free(&self->keys);
    free(self->boards);
    data_close(&self->file);
}

static bool visit_file(ToolCall *call, const char *path, EntryVisitor *visit, void *state,
                       Error *error) {
    AUTO(board_file_close) BoardFile self = {0};
    Reader *reader = &self.file.reader;
    if (!reader_open(reader, call->context, path, NULL, call->arguments, error)) return false;
    if (!board_file_start(&self, error)) return false;
    const bool by_pairs = has_lane_pairs(&self.file.top, self.file.first);
    const bool by_lanes = by_pairs || has_a_lane_a_row(&self);
    for (bool first = true;; first = false) {
        const Record *row = NULL;
        if (!data_next(&self.file, &row, error)) return false;
        if (!row && first)
            return FAIL(error, "%s has no board in it; a board is a row such as 3,6,8,11,14,17",
                        reader->name);
        if (!row) break;
        if (!first && record_is_total(row) && !row_label(row)) {
            reader_pass(reader, PASSED_TOTAL, row);
            continue;
        }
        Entry entry;
        bool read = false;
        if (by_pairs) read = gather_row_of_pairs(&self, row, error);
        else if (by_lanes) read = gather_lane(&self, row, error);
        else read = board_row_parse(&self, row, &entry, error);
        if (!read) return reader_fail_at(reader, row->line, error);
        if (!by_lanes && !visit(call, &entry, state, error)) return false;
    }
    for (int i = 0; i < self.keys.count; i++) {
        Gathered *board = &self.boards[i];
        if (!finish_board(board, error)) return reader_fail_at(reader, board->line, error);
        board->entry.name = span_after(lexicon_word(&self.keys, i), board->name_at);
        if (!visit(call, &board->entry, state, error)) return false;
    }
    return true;
}

/* A board may also be typed as its horses and their lanes: "2: 3, 3: 6, ...". */
static bool read_typed(const Arguments *arguments, const char *text, Gathered *board,
                       Error *error) {
    if (!is_lane_pairs(text)) return entry_parse(arguments, text, &board->entry, error);
    return rules_parse(arguments, &board->entry.rules, error) &&
           gather_pairs(board, option_given(arguments, &holes_option), text, error) &&
           finish_board(board, error);
}

static bool is_one_lane(const ToolCall *call, const char *word) {
    Span rest = span_of(word), piece;
    int pieces = 0;
    while (span_next(&rest, "[](){} \t\r\n,;", &piece)) pieces++;
    enum { LONGEST_LANE = 6 }; /* in bytes, with any brackets; a label is longer */
    const bool is_short = strlen(word) <= LONGEST_LANE || is_lane_pairs(word);
    return pieces <= 1 && is_short && !tool_word_is_file(call, word);
}

bool entries_visit(ToolCall *call, EntryVisitor *visit, void *state, Error *error) {
    const Arguments *arguments = call->arguments;
    AUTO(buffer_free) Buffer text = {0};
    for (size_t i = 0; i < arguments->word_count; i++) {
        const char *word = arguments->words[i];
        if (tool_word_is_file(call, word)) {
            if (!visit_file(call, word, visit, state, error)) return false;
            continue;
        }
        buffer_separate(&text, " ");
        buffer_add_text(&text, word);
        const bool is_last = i + 1 == arguments->word_count;
        if (!is_last && is_one_lane(call, word) && is_one_lane(call, arguments->words[i + 1]))
            continue;
        if (!buffer_check(&text, error)) return false;
        Gathered board = {0};
        if (!read_typed(arguments, buffer_text(&text), &board, error))
            return tool_word_failed(call, word, error);
        if (!visit(call, &board.entry, state, error)) return false;
        text.length = 0;
    }
    return true;
}

static bool keep_single(ToolCall *call, const Entry *entry, void *state, Error *error) {
    (void)call;
    Entry *kept = state;
    if (kept->rules.dice.horses > 0)
        return FAIL(error, "that is more than one board; 'ludex horse rate' takes many");
    *kept = *entry;
    return true;
}

bool entry_single(ToolCall *call, Entry *entry, Error *error) {
    *entry = (Entry){0};
    return entries_visit(call, keep_single, entry, error);
}
