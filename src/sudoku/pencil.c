#include "ludex/sudoku/pencil.h"

#define SIZES_2(n) (n), (n) + 1, (n) + 1, (n) + 2
#define SIZES_4(n) SIZES_2(n), SIZES_2((n) + 1), SIZES_2((n) + 1), SIZES_2((n) + 2)
#define SIZES_6(n) SIZES_4(n), SIZES_4((n) + 1), SIZES_4((n) + 1), SIZES_4((n) + 2)
#define SIZES_8(n) SIZES_6(n), SIZES_6((n) + 1), SIZES_6((n) + 1), SIZES_6((n) + 2)

const uint8_t set_sizes[ALL_NINE + 1] = {SIZES_8(0), SIZES_8(1)};

void pencil_in(Pencil *pencil, const Grid *puzzle) {
    const UnitMap *map = unit_map();
    *pencil = (Pencil){.map = map, .grid = *puzzle, .open = CELLS - grid_clues(puzzle)};
    unsigned used[UNITS] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        for (int i = 0; i < 3; i++)
            used[map->address[cell].unit[i]] |= 1U << puzzle->digit[cell] >> 1;
    for (int cell = 0; cell < CELLS; cell++) {
        const CellPlace *at = &map->address[cell];
        const unsigned barred = used[at->unit[0]] | used[at->unit[1]] | used[at->unit[2]];
        for (unsigned left = puzzle->digit[cell] ? 0 : ALL_NINE & ~barred; left; left &= left - 1)
            pencil_flip(pencil, cell, __builtin_ctz(left));
    }
}
