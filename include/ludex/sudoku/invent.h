/* New puzzles: proper, different, and with no clue (or symmetric pair) to spare. */
#ifndef LUDEX_SUDOKU_INVENT_H
#define LUDEX_SUDOKU_INVENT_H

#include "ludex/base/context.h"
#include "ludex/base/lexicon.h"
#include "ludex/sudoku/ladder.h"

enum { MAX_NEW = 1000000, ANY_GRADE = 0 };

typedef struct {
    int grade, count;
    bool symmetric;
    uint64_t seed;
    unsigned levels; /* a bit for each Level that will do; 0 for any */
    int clues;       /* if not 0, it has just so many, though some may be to spare */

    /* Gets each puzzle, solved and graded, on the calling thread. */
    bool (*take)(void *taker, const Attempt *puzzle, Error *error);
    void *taker;
    const bool *enough; /* if not NULL, the search ends soon after this turns true */
} Commission;

/* `made` remembers the puzzles, across calls too. The result does not depend on threads. */
bool invent_sudoku(Context *context, Commission commission, Lexicon *made, Error *error);

#endif
