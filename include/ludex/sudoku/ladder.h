/* Solving as a person would. A puzzle's grade is the highest rung that it needs when the simplest
 * step is always taken. Here digits count from 0. */
#ifndef LUDEX_SUDOKU_LADDER_H
#define LUDEX_SUDOKU_LADDER_H

#include "ludex/sudoku/attempt.h"
#include "ludex/sudoku/pencil.h"

#define GRADE_NAMES                                                                                \
    "naked_single|hidden_single|locked_candidates|naked_pair|hidden_pair|naked_triple|hidden_"     \
    "triple|x_wing|naked_quad|hidden_quad|swordfish|xy_wing|jellyfish|xyz_wing|search"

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
