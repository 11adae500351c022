/* A grid with its candidates pencilled in. Here digits count from 0, and a set is nine bits. */
#ifndef LUDEX_SUDOKU_PENCIL_H
#define LUDEX_SUDOKU_PENCIL_H

#include "ludex/sudoku/grid.h"

/* It has them two ways round: the digits of each cell, and the places of each digit in a unit. */
typedef struct {
    const UnitMap *map;
    Grid grid;
    int open;
    uint16_t candidates[CELLS], places[UNITS][NINE];
} Pencil;

/* Every digit that the cell's units lack. */
void pencil_in(Pencil *pencil, const Grid *puzzle);

/* A table is faster than the library call that popcount may be. */
extern const uint8_t set_sizes[ALL_NINE + 1];
static inline int size_of(unsigned set) { return set_sizes[set]; }
static inline bool is_single(unsigned set) { return (set ^ (set - 1)) > set - 1; }

/* Pencils a candidate in, or rubs it out. */
static inline void pencil_flip(Pencil *pencil, int cell, int digit) {
    const CellPlace at = pencil->map->address[cell];
    pencil->candidates[cell] ^= (uint16_t)(1 << digit);
    pencil->places[at.unit[0]][digit] ^= (uint16_t)(1 << at.place[0]);
    pencil->places[at.unit[1]][digit] ^= (uint16_t)(1 << at.place[1]);
    pencil->places[at.unit[2]][digit] ^= (uint16_t)(1 << at.place[2]);
}

static inline void pencil_rub_out(Pencil *pencil, int cell, unsigned digits) {
    for (digits &= pencil->candidates[cell]; digits; digits &= digits - 1)
        pencil_flip(pencil, cell, __builtin_ctz(digits));
}

static inline void pencil_write_in(Pencil *pencil, int cell, int digit) {
    pencil_rub_out(pencil, cell, ALL_NINE);
    pencil->grid.digit[cell] = (uint8_t)(digit + 1);
    pencil->open--;
    for (int i = 0; i < 3; i++) {
        const int unit = pencil->map->address[cell].unit[i];
        for (unsigned left = pencil->places[unit][digit]; left; left &= left - 1)
            pencil_flip(pencil, pencil->map->cell[unit][__builtin_ctz(left)], digit);
    }
}

#endif
