/* A clue is needed if some full grid has another digit there and keeps all the other clues. The
 * plain solver would take seconds to find such grids, so the fast one proposes them. It is not
 * trusted: a grid counts only once it has been checked here, cell by cell. */
#include "ludex/sudoku/verify_minimal.h"

#include "ludex/sudoku/solve_fast.h"

static bool is_solution_of(const Grid *grid, const Grid *puzzle) {
    unsigned rows[NINE] = {0}, columns[NINE] = {0}, boxes[NINE] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        if (puzzle->digit[cell] && puzzle->digit[cell] != grid->digit[cell]) return false;
        const unsigned digit = 1U << grid->digit[cell] >> 1;
        rows[cell / NINE] |= digit;
        columns[cell % NINE] |= digit;
        boxes[cell / BAND_CELLS * 3 + cell % NINE / 3] |= digit;
    }
    for (int i = 0; i < NINE; i++)
        if ((rows[i] & columns[i] & boxes[i]) != ALL_NINE) return false;
    return true;
}

/* The digits that no clue in the cell's row, column or box has, its own included. */
static unsigned other_digits(const Grid *puzzle, int cell) {
    const UnitMap *map = unit_map();
    unsigned taken = 0;
    for (int i = 0; i < 3; i++)
        for (int place = 0; place < NINE; place++)
            taken |= 1U << puzzle->digit[map->cell[map->address[cell].unit[i]][place]] >> 1;
    return ALL_NINE & ~taken;
}

/* In each round, every clue that is still in doubt tries one more digit. */
bool find_spare_clue(Context *context, const Grid *puzzle, int *spare, Error *error) {
    int doubted[CELLS];
    unsigned untried[CELLS] = {0};
    size_t count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!puzzle->digit[cell]) continue;
        doubted[count++] = cell;
        untried[cell] = other_digits(puzzle, cell);
    }
    while (count > 0) {
        Attempt trials[CELLS];
        for (size_t i = 0; i < count; i++) {
            const int cell = *spare = doubted[i];
            if (!untried[cell]) return true;
            trials[i] = (Attempt){.puzzle = *puzzle};
            trials[i].puzzle.digit[cell] = (uint8_t)(__builtin_ctz(untried[cell]) + 1);
            untried[cell] &= untried[cell] - 1;
        }
        if (!solve_many(context, vectors_available(), trials, count, 1, error)) return false;
        size_t left = 0;
        for (size_t i = 0; i < count; i++)
            if (!is_solution_of(&trials[i].solution, &trials[i].puzzle))
                doubted[left++] = doubted[i];
        count = left;
    }
    *spare = -1;
    return true;
}
