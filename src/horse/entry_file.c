/* A file has a board on each row: a label, a list in one cell, or a lane in each cell, with perhaps
 * a name or a note beside it. Titles and a header may come first. */
#include "ludex/base/number_format.h"
#include "ludex/horse/entry.h"
#include "ludex/read/reader.h"

#include <stdlib.h>

enum { RULES = 3, MOST_HEADINGS = 30 };

static const Option *const rule_options[RULES] = {RULE_OPTIONS};
static const char *const rule_headings[RULES] = {"scratches", "scratch_by", "dice"};

typedef struct {
    ToolCall *call;
    Reader reader;
    size_t columns[MAX_HORSES], lanes; /* those that the header names as lanes, in order of horse */
    size_t rule_columns[RULES]; /* one more than where the header has each rule; 0 if nowhere */
    bool has_ids, counts_holes; /* it calls the first column an id; it calls the lanes holes */
    bool past_header;
    int headings; /* rows passed over at the top */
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
    const bool lane = digits == name || starts_with_any_case(name, "step") ||
                      starts_with_any_case(name, "lane") || starts_with_any_case(name, "horse") ||
                      starts_with_any_case(name, "hole");
    return lane && strlen(digits) <= 2 ? strtol(digits, NULL, 10) : 0;
}

static void read_header(BoardFile *file, const Record *record) {
    enum { LAST_HORSE = 26 }; /* of 4d6, and more */
    file->lanes = 0;
    for (long horse = 1; horse <= LAST_HORSE; horse++)
        for (size_t i = 0; i < record->used && file->lanes < MAX_HORSES; i++)
            if (lane_named(record->fields[i].text.start) == horse) file->columns[file->lanes++] = i;
    if (file->lanes < 2) file->lanes = 0;
    file->counts_holes = file->lanes > 0 &&
                         starts_with_any_case(record->fields[file->columns[0]].text.start, "hole");
    file->has_ids = is_one_of(record->fields[0].text.start, "id n no no. # number");
    for (size_t i = 0; i < RULES * record->used; i++)
        if (span_is(record->fields[i / RULES].text, rule_headings[i % RULES]))
            file->rule_columns[i % RULES] = 1 + i / RULES;
}

/* Passes over a name before a list: "Grandpa 3 6 8 ...", "Board 1: 3 6 8 ...". */
static const char *after_name(const char *text) {
    if (strrchr(text, ':')) text = strrchr(text, ':') + 1;
    while (strcspn(text, " ") < strcspn(text, "0123456789[(_")) text += strcspn(text, " ") + 1;
    return text;
}

/* The row's first label, or else its list; NULL if it has neither. */
static const char *whole_board_in(const Record *record, bool *is_label, int *lists) {
    const char *list = NULL;
    for (size_t i = 0; i < record->used; i++) {
        const char *text = after_name(record->fields[i].text.start);
        *is_label =
            starts_with_any_case(text, "board_") && is_digit(text[6]) && strchr(text + 6, '_');
        if (*is_label) {
            *lists = 0;
            return text;
        }
        if (is_list(text) && ++*lists == 1) list = text;
    }
    return list;
}

/* Leaves the row's board in `text`; false if nothing in the row looks like one. */
static bool find_board(BoardFile *file, const Record *record, int *lists) {
    bool is_label = false;
    const char *whole = whole_board_in(record, &is_label, lists);
    size_t first = file->has_ids, end = record->used;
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

/* The row's own rules hold unless the flags give others. */
static bool parse_row(const BoardFile *file, const Record *record, Entry *entry, Error *error) {
    const Arguments *flags = file->call->arguments;
    Arguments rules = {0};
    bool ok =
        !file->counts_holes || option_given(flags, &holes_option) ||
        FAIL(error, "the header says holes; add --holes, or head the columns steps_2 and so on");
    for (size_t i = 0; ok && i < flags->setting_count; i++)
        ok = arguments_set(&rules, flags->settings[i].option, span_of(flags->settings[i].text),
                           error);
    for (size_t i = 0; ok && i < RULES; i++) {
        const Span value = record_field(record, file->rule_columns[i] - 1).text;
        if (value.length > 0 && !option_given(flags, rule_options[i]))
            ok = arguments_set(&rules, rule_options[i], value, error);
    }
    ok = ok && buffer_check(&file->text, error) &&
         entry_parse(&rules, buffer_text(&file->text), entry, error);
    arguments_free(&rules);
    return ok;
}

static bool take_record(BoardFile *file, const Record *record, Entry *entry, bool *is_board,
                        Error *error) {
    const HeaderFlag flag = file->reader.header;
    const bool at_top = !file->past_header;
    const char *first = record->fields[0].text.start;
    *is_board = false;
    if (first[0] == '#' && !is_digit(first[1]) && (!at_top || record->filled == 1)) return true;
    if (!at_top && record_is_total(record)) {
        context_note(file->call->context, "%s, line %s: passed over a row of totals",
                     file->reader.input.name, with_commas(record->line).text);
        return true;
    }
    int lists = 0;
    const bool found = find_board(file, record, &lists);
    const bool heading = !found || (record->filled == 1 && is_numeral(buffer_text(&file->text))) ||
                         (record->filled > 2 && lists == 0 &&
                          is_one_of(first, "name board horse horses lane lanes id"));
    if (at_top && (flag == HEADER_PRESENT || (flag == HEADER_UNKNOWN && heading))) {
        if (++file->headings > MOST_HEADINGS)
            return FAIL(error,
                        "there is no board in the first %d rows; a board is a row such as "
                        "3,6,8,11,14,17, and --skip passes over more",
                        MOST_HEADINGS);
        read_header(file, record);
        file->past_header = flag == HEADER_PRESENT;
        if (record->filled == 1)
            context_note(file->call->context, "%s, line %s: passed over \"%.40s\"",
                         file->reader.input.name, with_commas(record->line).text, first);
        return true;
    }
    file->past_header = *is_board = true;
    if (!found)
        return FAIL(error, "there is no board in this row; start it with # to pass over it");
    if (lists > 1 && file->lanes == 0)
        return FAIL(error, "this row has %d boards; give each a row of its own", lists);
    return parse_row(file, record, entry, error) &&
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
