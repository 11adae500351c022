#include "ludex/horse/board_file.h"

#include "ludex/base/memory.h"
#include "ludex/horse/board_cells.h"
#include "ludex/horse/board_row.h"

/* A board whose lanes are on rows of their own, as far as they have come. */
typedef struct {
    Entry entry;
    uint32_t lanes; /* a bit for each that has come */
    bool labelled;
    int64_t line;
} Gathered;

typedef struct {
    DataFile file;
    BoardColumns columns;
    Lexicon keys; /* of the gathered boards: all that their rows say but the lane */
    Gathered *boards;
    size_t capacity;
} BoardFile;

static bool has_a_lane_a_row(BoardFile *self) {
    BoardColumns *columns = &self->columns;
    const DataFile *file = &self->file;
    if (columns->horse == NO_COLUMN || columns->lanes > 0 || file->first == file->top.count)
        return false;
    const Record *first = &file->top.at[file->first];
    int horses[2];
    if (columns->length == NO_COLUMN && file->header->used == 2)
        columns->length = 1 - columns->horse;
    const bool has_length = columns->length != NO_COLUMN;
    if (has_length && strpbrk(record_text(first, columns->length), " [_"))
        return false;                                        /* a list */
    const Record *last = &file->top.at[file->top.count - 1]; /* in case the first has a slip */
    const bool names_horses =
        horses_named(record_text(first, columns->horse), horses) > 0 ||
        (has_length && horses_named(record_text(last, columns->horse), horses) > 0);
    return names_horses && (has_length || columns->horse == 0) && (has_length || !row_label(first));
}

static Gathered *board_of_row(BoardFile *self, const Record *row, Error *error) {
    const char *label = row_label(row);
    Buffer key = {0};
    buffer_printf(&key, "%s\n%s", label ? label : "",
                  record_text(row, heading_column(self->file.header, "name board")));
    for (size_t i = 0; i < RULE_COLUMNS; i++)
        buffer_printf(&key, "\n%s", record_text(row, self->columns.rule[i]));
    const int before = self->keys.count;
    const int number =
        buffer_check(&key, error) ? lexicon_add(&self->keys, buffer_span(&key), error) : -1;
    buffer_free(&key);
    if (number < 0 ||
        !grow(&self->boards, &self->capacity, (size_t)number + 1, sizeof(Gathered), error))
        return NULL;
    Gathered *board = &self->boards[number];
    if (number < before) return board;
    *board = (Gathered){.labelled = label != NULL, .line = row->line};
    return board_row_rules(&self->columns, row, self->file.reader.arguments, &board->entry, error)
               ? board
               : NULL;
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
    const bool holes = cell_counts_holes(&self->columns, row, column, self->file.reader.arguments);
    return lane_parse(horse, holes, record_field(row, column).text, steps, error);
}

static bool gather_lane(BoardFile *self, const Record *row, Error *error) {
    const BoardColumns *columns = &self->columns;
    if (columns->length == NO_COLUMN)
        return FAIL(
            error,
            "the file has a lane on each row; head the column of their lengths steps or holes");
    int horses[2];
    const int count = horses_named(record_text(row, columns->horse), horses);
    if (count == 0)
        return FAIL(error, "'%.80s' is not a horse's number", record_text(row, columns->horse));
    Gathered *board = board_of_row(self, row, error);
    int steps = 0;
    bool ok = board && read_length(self, row, columns->length, horses[0], &steps, error);
    const size_t holes = heading_column(columns->header, "holes"),
                 also = holes == columns->length ? heading_column(columns->header, "steps") : holes;
    int again = steps;
    ok = ok &&
         (!*record_text(row, also) || read_length(self, row, also, horses[0], &again, error)) &&
         (again == steps ||
          FAIL(error,
               "the steps and the holes disagree; a lane has one step more than it has holes"));
    for (int i = 0; ok && i < count; i++) ok = set_lane(board, horses[i], steps, error);
    return ok;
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

bool entry_of_pairs(const Arguments *arguments, const char *text, Entry *entry, Error *error) {
    Gathered board = {0};
    if (!rules_parse(arguments, &board.entry.rules, error) ||
        !gather_pairs(&board, option_given(arguments, &holes_option), text, error) ||
        !finish_board(&board, error))
        return false;
    *entry = board.entry;
    return true;
}

static bool gather_row_of_pairs(BoardFile *self, const Record *row, Error *error) {
    AUTO(buffer_free) Buffer text = {0};
    if (!row_lane_pairs(row, &text))
        return FAIL(error, "this row is not a horse and its steps, such as 2: 3, as the first is");
    Gathered *board = self->keys.count > 0 ? self->boards : board_of_row(self, row, error);
    const bool holes = cell_counts_holes(&self->columns, row, 0, self->file.reader.arguments);
    return board && gather_pairs(board, holes, buffer_text(&text), error);
}

static bool starts_with_pairs(const DataFile *file) {
    AUTO(buffer_free) Buffer text = {0};
    return file->first < file->top.count && row_lane_pairs(&file->top.at[file->first], &text);
}

static bool visit_rows(BoardFile *self, ToolCall *call, EntryVisitor *visit, void *state,
                       Error *error) {
    Reader *reader = &self->file.reader;
    const bool by_pairs = starts_with_pairs(&self->file);
    const bool by_lanes = by_pairs || has_a_lane_a_row(self);
    int64_t rows = 0;
    for (const Record *row = NULL; data_next(&self->file, &row, error); rows++) {
        Entry entry;
        if (!row)
            return rows > 0 ||
                   FAIL(error, "%s has no board in it; a board is a row such as 3,6,8,11,14,17",
                        reader->name);
        if (rows > 0 && record_is_total(row) && !row_label(row)) {
            passed_add_record(&reader->passed, PASSED_TOTAL, row);
            continue;
        }
        bool ok = false;
        if (by_pairs) ok = gather_row_of_pairs(self, row, error);
        else if (by_lanes) ok = gather_lane(self, row, error);
        else ok = board_row_parse(&self->columns, row, call->arguments, &entry, error);
        if (!ok) return reader_fail_at(reader, row->line, error);
        if (!by_lanes && !visit(call, &entry, state, error)) return false;
    }
    return false;
}

bool board_file_visit(ToolCall *call, const char *path, EntryVisitor *visit, void *state,
                      Error *error) {
    BoardFile self = {.file = {.judge = board_row_judge, .comments = COMMENTS_ALL}};
    Reader *reader = &self.file.reader;
    bool ok = reader_open(reader, call->context, path, NULL, call->arguments, error);
    reader->takes_brackets = true;
    ok = ok && reader_find_dialect(reader, error) && heading_find(&self.file, error) &&
         board_columns_of(&self.file, &self.columns, error) &&
         visit_rows(&self, call, visit, state, error);
    for (int i = 0; ok && i < self.keys.count; i++)
        ok = (finish_board(&self.boards[i], error) ||
              reader_fail_at(reader, self.boards[i].line, error)) &&
             visit(call, &self.boards[i].entry, state, error);
    free(self.boards);
    lexicon_free(&self.keys);
    data_close(&self.file);
    return ok;
}
