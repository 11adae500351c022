/* New puzzles: proper, different, and with no clue (or symmetric pair) to spare. */
#ifndef LUDEX_SUDOKU_INVENT_H
#define LUDEX_SUDOKU_INVENT_H

#include "ludex/base/context.h"
#include "ludex/base/lexicon.h"
#include "ludex/rows/rows.h"
#include "ludex/sudoku/ladder.h"

enum {
    MAX_NEW = 1000000,
    ANY_GRADE = 0,
    FRUITLESS_TRIES = 400000 /* in a row: the search's budget */
};

typedef struct {
    int grade, count;
    bool symmetric;
    uint64_t seed;
    unsigned levels; /* a bit for each Level that will do; 0 for any */
    int clues;       /* if not 0, it has just so many, though some may be to spare */
} Commission;

/* Adds them as rows of sudoku_puzzles. `made` remembers the puzzles, across calls too. The result
 * does not depend on threads. */
bool invent_sudoku(Context *context, Commission commission, Lexicon *made, Sink *rows,
                   Error *error);

/* Adds a graded attempt as such a row. */
enum { PUZZLE_WIDTH = 6 };
extern const Column puzzle_columns[PUZZLE_WIDTH];
bool attempt_row(const Attempt *attempt, Sink *rows, Error *error);

#endif
