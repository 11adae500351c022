/* Solving as a person would. A puzzle's grade is the highest rung that it needs when the simplest
 * step is always taken. Here digits count from 0, and a set of digits or places is nine bits. */
#ifndef LUDEX_SUDOKU_LADDER_H
#define LUDEX_SUDOKU_LADDER_H

#include "ludex/sudoku/grid.h"

/* A grid with its candidates pencilled in. It has them two ways round: the digits of each cell,
 * and the places of each digit in a unit. */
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
    for (int i = 0; i < UNIT_KINDS; i++) {
        const int unit = pencil->map->address[cell].unit[i];
        for (unsigned left = pencil->places[unit][digit]; left; left &= left - 1)
            pencil_flip(pencil, pencil->map->cell[unit][__builtin_ctz(left)], digit);
    }
}

/* The kind of unit that crosses this one in all these places, if there is one. */
enum { NOT_CROSSED = -1 };
static inline int crossing_kind(int unit, unsigned places) {
    const int first = __builtin_ctz(places);
    const bool in_a_third = places >> first / 3 * 3 <= 7;
    if (unit >= FIRST_ROW) return in_a_third ? UNIT_BOX : NOT_CROSSED;
    if (in_a_third) return UNIT_ROW;
    return places & ~(0111U << first % 3) ? NOT_CROSSED : UNIT_COLUMN;
}

#define GRADE_NAMES                                                                                \
    "naked_single|hidden_single|locked_candidates|naked_pair|hidden_pair|naked_triple|"            \
    "hidden_triple|x_wing|naked_quad|hidden_quad|swordfish|xy_wing|jellyfish|xyz_wing|search"

typedef enum {
    IMPROPER,
    NAKED_SINGLE,
    HIDDEN_SINGLE,
    LOCKED_CANDIDATES,
    NAKED_PAIR,
    HIDDEN_PAIR,
    NAKED_TRIPLE,
    HIDDEN_TRIPLE,
    X_WING,
    NAKED_QUAD,
    HIDDEN_QUAD,
    SWORDFISH,
    XY_WING,
    JELLYFISH,
    XYZ_WING,
    SEARCH,
} Rung;

typedef enum {
    PATTERN_SINGLE,
    PATTERN_LOCKED,
    PATTERN_NAKED,
    PATTERN_HIDDEN,
    PATTERN_FISH,
    PATTERN_WING
} Pattern;

typedef struct {
    const char *name;
    Pattern pattern;
    int size;
} Technique;

extern const Technique techniques[SEARCH + 1];

typedef struct {
    Rung rung;
    int cell, digit; /* what a single or a guess writes in; the digit that a pattern is about */
    int unit, other_unit; /* for a fish, the first of the lines that it is in and that it clears */
    /* Of a subset or a fish: the n things, and the n that they are confined to. */
    unsigned members, span;
    int wing[3]; /* the pivot and the two pincers */
    int removals;
    struct {
        int cell;
        unsigned digits;
    } removed[CELLS / 3];
} Step;

/* Adds to its removals those of the digits that the cell has. */
void step_remove(const Pencil *pencil, int cell, unsigned digits, Step *step);

/* The simplest step. Where the ladder stalls it is a SEARCH: the solution's digit for a cell with
 * the fewest candidates. The puzzle is proper and has an open cell. */
void step_find(const Pencil *pencil, const Grid *solution, Step *step);
void step_take(Pencil *pencil, const Step *step);

/* Sets the grade of an attempt that has been solved. */
void attempt_grade(Attempt *attempt);

/* "no_solution" or "multiple" for an improper one. */
const char *grade_name(const Attempt *attempt);

#endif
