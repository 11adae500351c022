#include "ludex/sudoku/canonical.h"

#include "ludex/base/memory.h"

enum { ABOVE_ALL = NINE + 1 };

/* The new names of the digits. A blank stays 0. */
typedef struct {
    uint8_t of[1 + NINE];
    uint8_t count;
} Renaming;

/* The first row chooses the columns, a cell at a time, and then the other rows are chosen in turn.
 * An arrangement is given up as soon as it passes the least so far. */
typedef struct {
    uint8_t cells[NINE][NINE]; /* of the puzzle, or of its transpose */
    int rows[NINE], columns[NINE];
    bool first_row_only;
    Canonical least;
} Arranging;

static int rename_digit(Renaming *names, int digit) {
    if (digit && !names->of[digit]) names->of[digit] = ++names->count;
    return names->of[digit];
}

/* Whether a value is no higher than the least form has at this cell. A lower one starts a new
 * least form. */
static bool keeps_up(Arranging *search, int cell, int value) {
    uint8_t *least = search->least.grid.digit;
    if (value >= least[cell]) return value == least[cell];
    least[cell] = (uint8_t)value;
    memset(least + cell + 1, ABOVE_ALL, (size_t)(CELLS - cell - 1));
    search->least.symmetries = 0;
    return true;
}

/* The lines that may come at a place: the rest of the band before it, or those of a new band. */
static unsigned lines_for(const int *lines, int place, unsigned unused) {
    return place % 3 == 0 ? unused : unused & 7U << lines[place - 1] / 3 * 3;
}

// NOLINTBEGIN(misc-no-recursion): each goes nine deep
static void choose_row(Arranging *search, int place, unsigned unused, const Renaming *names) {
    search->least.symmetries += place == NINE;
    for (unsigned left = lines_for(search->rows, place, unused); left; left &= left - 1) {
        const int row = search->rows[place] = __builtin_ctz(left);
        Renaming more = *names;
        int at = 0;
        for (; at < NINE; at++) {
            const int value = rename_digit(&more, search->cells[row][search->columns[at]]);
            if (!keeps_up(search, NINE * place + at, value)) break;
        }
        if (at == NINE) choose_row(search, place + 1, unused & ~(1U << row), &more);
    }
}

static void choose_column(Arranging *search, int place, unsigned unused, const Renaming *names) {
    if (place == NINE && !search->first_row_only)
        choose_row(search, 1, ALL_NINE & ~(1U << search->rows[0]), names);
    for (unsigned left = lines_for(search->columns, place, unused); left; left &= left - 1) {
        const int column = search->columns[place] = __builtin_ctz(left);
        Renaming more = *names;
        if (keeps_up(search, place, rename_digit(&more, search->cells[search->rows[0]][column])))
            choose_column(search, place + 1, unused & ~(1U << column), &more);
    }
}
// NOLINTEND(misc-no-recursion)

Canonical grid_canonical(const Grid *puzzle) {
    Arranging search = {0};
    memset(search.least.grid.digit, ABOVE_ALL, CELLS);
    /* The least first row is settled first, so that no time goes on what would follow another. */
    for (int pass = 0; pass < 4; pass++) {
        const bool transposed = pass % 2;
        search.first_row_only = pass < 2;
        for (int row = 0; row < NINE; row++)
            for (int column = 0; column < NINE; column++)
                search.cells[row][column] =
                    puzzle->digit[transposed ? NINE * column + row : NINE * row + column];
        for (search.rows[0] = 0; search.rows[0] < NINE; search.rows[0]++)
            choose_column(&search, 0, ALL_NINE, &(Renaming){.count = 0});
    }
    return search.least;
}

bool repeats_add(Repeats *repeats, const Canonical *canonical, int64_t *same_as, Error *error) {
    uint8_t packed[(CELLS + 1) / 2] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        packed[cell / 2] |= (uint8_t)(canonical->grid.digit[cell] << cell % 2 * 4);
    const int known = repeats->forms.count;
    const int form = lexicon_add(&repeats->forms, (Span){(char *)packed, sizeof packed}, error);
    if (form < 0) return false;
    if (!grow(&repeats->firsts, &repeats->capacity, (size_t)form + 1, sizeof(int64_t), error))
        return false;
    repeats->puzzles++;
    if (form == known) repeats->firsts[form] = repeats->puzzles;
    *same_as = form == known ? 0 : repeats->firsts[form];
    return true;
}

void repeats_free(Repeats *repeats) {
    lexicon_free(&repeats->forms);
    free(repeats->firsts);
}
