/* A file has a board on each row: a label, a list in one cell, or a lane in each cell, with perhaps
 * a name or a note beside it. Titles and a header may come first. */
#include "ludex/base/number.h"
#include "ludex/horse/entry.h"
#include "ludex/rows/reader.h"

#include <stdlib.h>

typedef struct {
    ToolCall *call;
    Reader reader;
    size_t columns[MAX_HORSES], lanes; /* those that the header names as lanes, in order of horse */
    bool past_header;
    Buffer text;
} BoardFile;

static bool is_numeral(const char *text) {
    text += strspn(text, "[({ +-");
    return is_digit(*text) && text[strspn(text, "0123456789.])} ")] == '\0' && !strchr(text, ' ');
}

/* Three numbers or more and hardly a letter: a board, or an attempt at one. */
static bool is_list(const char *text) {
    int groups = 0, letters = 0;
    for (const char *c = text; *c; c++) {
        groups += is_digit(*c) && !is_digit(c[1]);
        letters += is_letter(*c);
    }
    const bool date = groups == 3 && strpbrk(text + 1, "-/.:");
    return groups >= 3 && !date && (letters < groups || strchr(text, '_'));
}

/* The number in "lane 7", "steps_7" or "7"; 0 for another name. */
static long lane_named(const char *name) {
    const char *digits = name + strcspn(name, "0123456789");
    const bool lane = digits == name || starts_with(name, "step") || starts_with(name, "lane") ||
                      starts_with(name, "horse") || starts_with(name, "hole");
    return lane && strlen(digits) <= 2 ? strtol(digits, NULL, 10) : 0;
}

static void read_header(BoardFile *file, const Record *record) {
    enum { LAST_HORSE = 26 }; /* of 4d6, and more */
    file->lanes = 0;
    for (long horse = 1; horse <= LAST_HORSE; horse++)
        for (size_t i = 0; i < record->used && file->lanes < MAX_HORSES; i++)
            if (lane_named(record->fields[i].text.start) == horse) file->columns[file->lanes++] = i;
    if (file->lanes < 2) file->lanes = 0;
}

/* The row's first label, or else its first list; NULL if it has neither. */
static const char *whole_board_in(const Record *record, bool *is_label) {
    const char *list = NULL;
    for (size_t i = 0; i < record->used; i++) {
        const char *text = record->fields[i].text.start;
        *is_label = starts_with(text, "board_") && is_digit(text[6]) && strchr(text + 6, '_');
        if (*is_label) return text;
        if (!list && is_list(text)) list = text;
    }
    return list;
}

/* Leaves the row's board in `text`; false if nothing in the row looks like one. */
static bool find_board(BoardFile *file, const Record *record) {
    bool is_label = false;
    const char *whole = whole_board_in(record, &is_label);
    size_t first = 0, end = record->used;
    while (first < end && !is_numeral(record->fields[first].text.start)) first++;
    while (end > first && !is_numeral(record->fields[end - 1].text.start)) end--;
    file->text.length = 0;
    if (whole && (file->lanes == 0 || is_label)) buffer_add_text(&file->text, whole);
    else
        for (size_t i = 0; first < end && i < (file->lanes ? file->lanes : end - first); i++)
            buffer_printf(
                &file->text, "%s%s", i ? "," : "",
                record_field(record, file->lanes ? file->columns[i] : first + i).text.start);
    return file->text.length > 0;
}

/* 2, 3, ... 12 across the top is more likely the horses than a board. */
static bool could_be_header(const Entry *entry, const Arguments *arguments) {
    const Dice *dice = &entry->rules.dice;
    for (int lane = 0; lane < dice->horses; lane++)
        if (entry->board.steps[lane] != dice->count + lane + option_given(arguments, &holes_option))
            return false;
    return true;
}

static bool take_record(BoardFile *file, const Record *record, Entry *entry, bool *is_board,
                        Error *error) {
    const HeaderFlag flag = file->reader.header;
    const bool at_top = !file->past_header;
    *is_board = false;
    if (record->fields[0].text.start[0] == '#' && !is_digit(record->fields[0].text.start[1]) &&
        (!at_top || record->filled == 1))
        return true;
    if (!at_top && record_is_total(record)) {
        context_note(file->call->context, "%s, line %s: passed over a row of totals",
                     file->reader.input.name, with_commas(record->line).text);
        return true;
    }
    const bool found = find_board(file, record);
    if (at_top && (flag == HEADER_PRESENT ||
                   (flag == HEADER_UNKNOWN &&
                    (!found || (record->filled == 1 && is_numeral(buffer_text(&file->text))))))) {
        read_header(file, record);
        file->past_header = flag == HEADER_PRESENT;
        return true;
    }
    file->past_header = *is_board = true;
    if (!found)
        return FAIL(error, "there is no board in this row; start it with # to pass over it");
    return buffer_check(&file->text, error) &&
           entry_parse(file->call->arguments, buffer_text(&file->text), entry, error) &&
           (!at_top || flag != HEADER_UNKNOWN || file->lanes > 0 ||
            !could_be_header(entry, file->call->arguments) ||
            FAIL(error, "this row could be a board or the horses' numbers; say which with "
                        "--no-header or --header"));
}

bool entries_in_file(ToolCall *call, const char *path, EntryVisitor *visit, void *state,
                     Error *error) {
    BoardFile file = {.call = call};
    Record *record = NULL;
    bool ok = reader_open(&file.reader, call->context, path, call->arguments, error), any = false;
    while (ok && (ok = reader_next(&file.reader, &record, error)) && record) {
        Entry entry;
        bool is_board = false;
        ok = (take_record(&file, record, &entry, &is_board, error) ||
              reader_fail_at(&file.reader, record->line, error)) &&
             (!is_board || visit(call, &entry, state, error));
        any |= is_board;
    }
    ok = ok && (any || FAIL(error, "%s has no board in it", file.reader.input.name));
    reader_close(&file.reader);
    buffer_free(&file.text);
    return ok;
}
