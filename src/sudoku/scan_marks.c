/* The forms in which pencil marks are written. */
#include "ludex/sudoku/scan.h"

#include "ludex/base/number.h"

/* Digits in rising order; 0 for anything else. */
static unsigned digits_of(Span text) {
    unsigned digits = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] < '1' || text.start[i] > '9' ||
            (i > 0 && text.start[i] <= text.start[i - 1]))
            return 0;
        digits |= 1U << (text.start[i] - '1');
    }
    return digits;
}

/* Takes the next word, passing over spaces, delimiters and the frame of a grid. */
static bool next_word(Span *rest, Span *word) {
    while (span_next(rest, " \t,;|!:\"'", word))
        if (!(*word->start & 0x80) || word->length > LONGEST_CHARACTER - 1)
            return true; /* else it is │ or the like */
    return false;
}

/* Solvers flag the cells of a pattern, as in 578# or *12. */
static Span without_flags(Span word) {
    static const char flags[] = "#@*^%&";
    while (word.length > 0 && strchr(flags, *word.start)) word = span_after(word, 1);
    while (word.length > 0 && strchr(flags, word.start[word.length - 1])) word.length--;
    return word;
}

bool scan_marked_row(Span text, MarkedCell row[NINE], bool *plain) {
    int count = 0;
    *plain = true;
    for (Span word; next_word(&text, &word); count++) {
        *plain &= word.length == 1;
        word = without_flags(word);
        const bool players = word.length == 2 && *word.start == 'u';
        const bool bracketed = word.length == 3 && *word.start == '[' && word.start[2] == ']';
        const unsigned digits = digits_of(players || bracketed ? (Span){word.start + 1, 1} : word);
        if (!digits || count == NINE) return false;
        row[count] = (MarkedCell){.digits = (uint16_t)digits};
        if (players || bracketed) row[count].sign = *word.start;
    }
    return count == NINE;
}

Play play_of_cells(const MarkedCell cells[CELLS]) {
    Play play = play_start(&(Grid){{0}});
    bool has_brackets = false;
    for (int cell = 0; cell < CELLS; cell++) has_brackets |= cells[cell].sign == '[';
    for (int cell = 0; cell < CELLS; cell++) {
        const MarkedCell *one = &cells[cell];
        const bool filled = one->sign || (is_single(one->digits) && !has_brackets);
        if (filled) play.filled.digit[cell] = (uint8_t)(__builtin_ctz(one->digits) + 1);
        else play.marks[cell] = one->digits;
        if (one->sign != 'u') play.givens.digit[cell] = play.filled.digit[cell];
    }
    return play;
}

static MarksFound read_729(Span text, Play *play, Error *error) {
    MarkedCell cells[CELLS] = {{0}};
    for (int i = 0; i < CELLS * NINE; i++) {
        const char c = text.start[i];
        if (c == '1' + i % NINE) cells[i / NINE].digits |= (uint16_t)(1 << i % NINE);
        else if (c != '.' && c != '0') {
            error_set(error, "of these 729 pencil marks, number %d should be %d or a dot", i + 1,
                      i % NINE + 1);
            return MARKS_BAD;
        }
    }
    *play = play_of_cells(cells);
    return MARKS_READ;
}

static bool read_hodoku_cells(Span text, Play *play) {
    int cell = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.start[i];
        if (c == '+') continue;
        if (cell == CELLS || (c != '.' && !is_digit(c))) return false;
        play->filled.digit[cell] = (uint8_t)(c == '.' ? 0 : c - '0');
        if (i == 0 || text.start[i - 1] != '+') play->givens.digit[cell] = play->filled.digit[cell];
        cell++;
    }
    return cell == CELLS;
}

/* Takes a field, which may be empty, and the colon after it. */
static Span take_field(Span *rest) {
    const char *colon = memchr(rest->start, ':', rest->length);
    const Span field = {rest->start, colon ? (size_t)(colon - rest->start) : rest->length};
    *rest = span_after(*rest, field.length + (colon != NULL));
    return field;
}

static MarksFound read_hodoku(Span line, Play *play, Error *error) {
    Span fields[5];
    for (size_t i = 0; i < COUNT_OF(fields); i++) fields[i] = take_field(&line);
    *play = play_start(&(Grid){{0}});
    if (!read_hodoku_cells(fields[3], play)) return MARKS_ABSENT;
    for (Span removed; span_next(&fields[4], " ", &removed);) {
        if (removed.length != 3 || strspn(removed.start, "123456789") != 3) {
            error_set(error,
                      "HoDoKu writes a removed candidate as its digit, row and column, not '%.*s'",
                      SPAN_SHOWN(removed));
            return MARKS_BAD;
        }
        play->marks[NINE * (removed.start[1] - '1') + removed.start[2] - '1'] &=
            (uint16_t) ~(1U << (removed.start[0] - '1'));
    }
    return MARKS_READ;
}

MarksFound scan_marked_line(Span line, Play *play, Error *error) {
    if (strstr(line.start, "=S9B")) {
        error_set(error,
                  "this link has its puzzle in SudokuWiki's packed form; open it, and export "
                  "the puzzle as 81 cells or as a grid of candidates");
        return MARKS_BAD;
    }
    Span rest = line, word;
    while (span_next(&rest, " \t,;\"'", &word))
        if (word.length == CELLS * NINE) return read_729(word, play, error);
    line = span_trim(line);
    const bool quoted = line.length > 0 && *line.start == '"';
    return starts_with(line.start + quoted, ":") ? read_hodoku(line, play, error) : MARKS_ABSENT;
}

/* -1 if it is not a cell's name. */
static int cell_named(Span word) {
    const bool named = word.length == 4 && lower_case(word.start[0]) == 'r' &&
                       lower_case(word.start[2]) == 'c' && digits_of((Span){word.start + 1, 1}) &&
                       digits_of((Span){word.start + 3, 1});
    return named ? NINE * (word.start[1] - '1') + word.start[3] - '1' : -1;
}

static MarksFound list_cell(Play *play, int cell, int64_t number, Error *error) {
    char text[NUMBER_SIZE];
    const unsigned digits = digits_of((Span){text, integer_format(number, text)});
    if (play->marks[cell]) error_set(error, CELL_NAME " is listed twice", CELL_AT(cell));
    else if (!digits)
        error_set(error,
                  CELL_NAME " needs its candidates as one number, in rising order, such as 1389",
                  CELL_AT(cell));
    if (play->marks[cell] || !digits) return MARKS_BAD;
    play->marks[cell] = (uint16_t)digits;
    play->is_list = true;
    return MARKS_READ;
}

/* The cells and the numbers of a line go together in their order. Any other word is a key of JSON,
 * or a remark. */
MarksFound scan_listed_cells(Span line, Play *play, Error *error) {
    int cells[CELLS], cell_count = 0, number_count = 0, other_words = 0;
    int64_t numbers[CELLS];
    for (Span word;
         span_next(&line, " \t,;|:\"'{}[]", &word) && cell_count < CELLS && number_count < CELLS;) {
        if (cell_named(word) >= 0) cells[cell_count++] = cell_named(word);
        else if (whole_parse(word.start, word.length, &numbers[number_count])) number_count++;
        else other_words++;
    }
    const bool is_title = number_count == 0 && other_words > 1 && !play->is_list;
    if (cell_count == 0 || is_title) return MARKS_ABSENT;
    for (int i = 0; i < cell_count; i++)
        if (list_cell(play, cells[i], number_count == cell_count ? numbers[i] : 0, error) ==
            MARKS_BAD)
            return MARKS_BAD;
    return MARKS_READ;
}
