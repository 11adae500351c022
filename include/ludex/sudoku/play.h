/* A puzzle in progress: its givens, the digits that the player has written in, and the pencil
 * marks. */
#ifndef LUDEX_SUDOKU_PLAY_H
#define LUDEX_SUDOKU_PLAY_H

#include "ludex/base/context.h"
#include "ludex/sudoku/ladder.h"

typedef struct {
    Grid givens, filled;   /* the second has the first too */
    uint16_t marks[CELLS]; /* a bit for each digit that has not been ruled out */
    /* It came as a list of the open cells, so the others are filled, though `filled` lacks them. */
    bool is_list;
    bool guessed_digits; /* play_complete had a choice of what those are */
} Play;

Play play_start(const Grid *givens);

/* Whether anything has been done beyond the givens. */
bool play_has_begun(const Play *play);

/* Works out the digits that a list leaves out. `givens` may be NULL. */
bool play_complete(Context *context, Play *play, const Grid *givens, Error *error);

void play_pencil(const Play *play, Pencil *pencil);

typedef enum { PLAY_SOUND, PLAY_MISTAKEN, PLAY_NO_SOLUTION, PLAY_MANY_SOLUTIONS } PlayVerdict;

/* It notes each mistake, by its cell. A sound play leads to one solution. */
bool play_judge(Context *context, const Play *play, Grid *solution, PlayVerdict *verdict,
                Error *error);

#endif
